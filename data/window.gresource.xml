<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort/Roomsort">
    <file>sample.csv</file>
  </gresource>
  <gresource prefix="/org/roomsort/Roomsort/icons/scalable/apps">
    <file alias="org.roomsort.Roomsort.svg">icons/org.roomsort.Roomsort.svg</file>
  </gresource>
  <!-- Icons that GTK does not carry, for a theme that lacks them. -->
  <gresource prefix="/org/roomsort/Roomsort/icons/scalable">
    <file alias="actions/edit-redo-symbolic.svg">icons/actions/edit-redo-symbolic.svg</file>
    <file alias="actions/edit-undo-symbolic.svg">icons/actions/edit-undo-symbolic.svg</file>
    <file alias="actions/emblem-ok-symbolic.svg">icons/actions/emblem-ok-symbolic.svg</file>
    <file alias="actions/help-about-symbolic.svg">icons/actions/help-about-symbolic.svg</file>
    <file alias="actions/preferences-system-time-symbolic.svg">icons/actions/preferences-system-time-symbolic.svg</file>
    <file alias="actions/roomsort-door-symbolic.svg">icons/actions/roomsort-door-symbolic.svg</file>
    <file alias="actions/view-grid-symbolic.svg">icons/actions/view-grid-symbolic.svg</file>
    <file alias="actions/x-office-calendar-symbolic.svg">icons/actions/x-office-calendar-symbolic.svg</file>
    <file alias="actions/x-office-spreadsheet-symbolic.svg">icons/actions/x-office-spreadsheet-symbolic.svg</file>
    <file alias="actions/zoom-fit-best-symbolic.svg">icons/actions/zoom-fit-best-symbolic.svg</file>
    <file alias="actions/zoom-in-symbolic.svg">icons/actions/zoom-in-symbolic.svg</file>
    <file alias="actions/zoom-out-symbolic.svg">icons/actions/zoom-out-symbolic.svg</file>
  </gresource>
</gresources>
