core_sources += files(
  'csv-cell.c',
  'csv-list.c',
  'export.c',
  'format.c',
  'join.c',
  'lists.c',
  'sorted-file.c',
  'source-join.c',
)
