<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/export">
    <file>export-dialog.ui</file>
    <file>export-form.ui</file>
  </gresource>
</gresources>
