ui_sources += files(
  'application.c',
  'desktop.c',
  'error-page.c',
  'header.c',
  'opening.c',
  'window.c',
  'window-actions.c',
  'window-document.c',
)
ui_resources += gnome.compile_resources('window-resources', 'window.gresource.xml', c_name: 'rs_window')
