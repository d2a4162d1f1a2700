<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort/results">
    <file>conflicts-tab.ui</file>
    <file>details.ui</file>
    <file>filter-bar.ui</file>
    <file>free-room-dialog.ui</file>
    <file>jump-buttons.ui</file>
    <file>month-map.ui</file>
    <file>overview-tab.ui</file>
    <file>planner-tab.ui</file>
    <file>results-page.ui</file>
    <file>rooms-tab.ui</file>
    <file>rows-tab.ui</file>
    <file>usage-panel.ui</file>
    <file>style.css</file>
    <file>summary-bar.ui</file>
    <file>timeline-pane.ui</file>
  </gresource>
</gresources>
