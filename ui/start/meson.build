ui_sources += files(
  'start-page.c',
)
ui_resources += gnome.compile_resources('start-resources', 'start.gresource.xml', c_name: 'rs_start')
