<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort">
    <file>exports/agoda.ini</file>
    <file>exports/airbnb.ini</file>
    <file>exports/booking-com.ini</file>
    <file>exports/librebooking.ini</file>
    <file>exports/icalendar.ini</file>
    <file>exports/mrbs.ini</file>
    <file>exports/outlook.ini</file>
    <file>exports/timeedit.ini</file>
    <file>exports/untis.ini</file>
    <file>exports/workday.ini</file>
  </gresource>
</gresources>
