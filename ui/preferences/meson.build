ui_sources += files(
  'number-field.c',
  'preferences.c',
)
ui_resources += gnome.compile_resources('preferences-resources', 'preferences.gresource.xml', c_name: 'rs_preferences')
