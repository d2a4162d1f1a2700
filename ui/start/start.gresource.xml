<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/start">
    <file>start-page.ui</file>
  </gresource>
</gresources>
