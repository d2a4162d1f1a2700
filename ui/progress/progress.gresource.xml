<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/progress">
    <file>phase-row.ui</file>
    <file>progress-panel.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
