<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/rooms">
    <file>style.css</file>
  </gresource>
</gresources>
