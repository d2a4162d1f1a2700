<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/rules">
    <file>rule-row.ui</file>
    <file>rules-dialog.ui</file>
    <file>term-dialog.ui</file>
  </gresource>
</gresources>
