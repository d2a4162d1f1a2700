<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/resolve">
    <file>decision-bar.ui</file>
    <file>decisions-dialog.ui</file>
    <file>fix-panel.ui</file>
    <file>line-bar.ui</file>
    <file>notices-dialog.ui</file>
    <file>plan-dialog.ui</file>
    <file>reshuffle-offer.ui</file>
    <file>save-dialog.ui</file>
    <file>time-editor.ui</file>
    <file>work-panel.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
