<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort">
    <file>sample.csv</file>
  </gresource>
  <gresource prefix="/org/roomsort/Roomsort/icons/scalable/apps">
    <file alias="org.roomsort.Roomsort.svg">icons/org.roomsort.Roomsort.svg</file>
  </gresource>
</gresources>
