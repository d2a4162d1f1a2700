<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/roomsort">
    <file>vocabulary/de.ini</file>
    <file>vocabulary/en.ini</file>
    <file>vocabulary/es.ini</file>
    <file>vocabulary/fr.ini</file>
    <file>vocabulary/it.ini</file>
    <file>vocabulary/nl.ini</file>
    <file>vocabulary/pl.ini</file>
    <file>vocabulary/pt.ini</file>
    <file>vocabulary/sv.ini</file>
  </gresource>
</gresources>
