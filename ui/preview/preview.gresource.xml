<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/preview">
    <file>offer.ui</file>
    <file>preview-page.ui</file>
    <file>question-card.ui</file>
    <file>reading-panel.ui</file>
    <file>style.css</file>
    <file>tuning-bar.ui</file>
  </gresource>
</gresources>
