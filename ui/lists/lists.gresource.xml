<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/lists">
    <file>day-field.ui</file>
    <file>room-picker.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
