<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/window">
    <file>error-page.ui</file>
    <file>header.ui</file>
    <file>help.ui</file>
    <file>shortcuts.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
