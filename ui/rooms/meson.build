ui_sources += files(
  'room-checklist.c',
  'room-grid.c',
)
ui_resources += gnome.compile_resources('rooms-resources', 'rooms.gresource.xml', c_name: 'rs_rooms')
