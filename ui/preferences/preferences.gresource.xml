<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/preferences">
    <file>preferences.ui</file>
  </gresource>
</gresources>
