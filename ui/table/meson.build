ui_sources += files(
  'key-chip.c',
  'sort-choice.c',
  'sort-head.c',
  'table-page.c',
  'table-rows.c',
)
ui_resources += gnome.compile_resources('table-resources', 'table.gresource.xml', c_name: 'rs_table')
