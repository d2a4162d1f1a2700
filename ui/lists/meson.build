ui_sources += files(
  'column-heads.c',
  'copying.c',
  'day-field.c',
  'kind-list.c',
  'lazy-list-input.c',
  'lazy-list-rows.c',
  'lazy-list.c',
  'pager.c',
  'room-picker.c',
  'row-table.c',
  'table-columns.c',
)
ui_resources += gnome.compile_resources('lists-resources', 'lists.gresource.xml', c_name: 'rs_lists')
