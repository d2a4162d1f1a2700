<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort">
    <file alias="samples/month/Sample office.csv">sample.csv</file>
    <file alias="samples/hotel/Airbnb.csv">samples/hotel/airbnb.csv</file>
    <file alias="samples/hotel/Booking.com.csv">samples/hotel/booking-com.csv</file>
    <file alias="samples/hotel/Orchard House 2031.xlsx">samples/hotel/orchard-house-2031.xlsx</file>
    <file alias="samples/office/Boardroom.ics">samples/office/boardroom.ics</file>
    <file alias="samples/office/Maple Room.ics">samples/office/maple-room.ics</file>
    <file alias="samples/office/Oak Room.ics">samples/office/oak-room.ics</file>
    <file alias="samples/office/Studio.ics">samples/office/studio.ics</file>
    <file alias="samples/office/Training Suite.ics">samples/office/training-suite.ics</file>
    <file alias="samples/school/Rooms.csv">samples/school/rooms.csv</file>
    <file alias="samples/school/Timetable.csv">samples/school/timetable.csv</file>
  </gresource>
  <!-- Beside GTK's own icons, since a path of ours would make it load the theme twice. -->
  <gresource prefix="/org/gtk/libgtk/icons/scalable/apps">
    <file alias="org.roomsort.Roomsort.svg">icons/org.roomsort.Roomsort.svg</file>
  </gresource>
  <!-- Icons that GTK does not carry, for a theme that lacks them. -->
  <gresource prefix="/org/gtk/libgtk/icons/scalable">
    <file alias="actions/edit-redo-symbolic.svg">icons/actions/edit-redo-symbolic.svg</file>
    <file alias="actions/edit-undo-symbolic.svg">icons/actions/edit-undo-symbolic.svg</file>
    <file alias="actions/emblem-ok-symbolic.svg">icons/actions/emblem-ok-symbolic.svg</file>
    <file alias="actions/help-about-symbolic.svg">icons/actions/help-about-symbolic.svg</file>
    <file alias="actions/preferences-system-time-symbolic.svg">icons/actions/preferences-system-time-symbolic.svg</file>
    <file alias="actions/roomsort-door-symbolic.svg">icons/actions/roomsort-door-symbolic.svg</file>
    <file alias="actions/view-grid-symbolic.svg">icons/actions/view-grid-symbolic.svg</file>
    <file alias="actions/x-office-calendar-symbolic.svg">icons/actions/x-office-calendar-symbolic.svg</file>
    <file alias="actions/x-office-spreadsheet-symbolic.svg">icons/actions/x-office-spreadsheet-symbolic.svg</file>
    <file alias="actions/zoom-fit-best-symbolic.svg">icons/actions/zoom-fit-best-symbolic.svg</file>
    <file alias="actions/zoom-in-symbolic.svg">icons/actions/zoom-in-symbolic.svg</file>
    <file alias="actions/zoom-out-symbolic.svg">icons/actions/zoom-out-symbolic.svg</file>
  </gresource>
</gresources>
