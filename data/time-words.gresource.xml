<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort">
    <file>time-words.ini</file>
  </gresource>
</gresources>
