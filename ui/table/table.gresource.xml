<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/table">
    <file>key-chip.ui</file>
    <file>style.css</file>
    <file>table-page.ui</file>
  </gresource>
</gresources>
