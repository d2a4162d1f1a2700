ui_sources += files(
  'export-dialog.c',
  'export-form.c',
  'export-name.c',
  'printing.c',
  is_windows ? 'reveal-windows.c' : 'reveal.c',
)
ui_resources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'rs_export')
