core_deps += [
  dependency('xlsxwriter', include_type: 'system'),
  dependency('libgsf-1', include_type: 'system'),
]
core_sources += files(
  'conflict-text.c',
  'csv-cell.c',
  'csv-list.c',
  'export.c',
  'facts.c',
  'format.c',
  'join.c',
  'lists.c',
  'pages.c',
  'report.c',
  'sorted-file.c',
  'source-join.c',
  'workbook-pack.c',
  'workbook-rows.c',
  'workbook-summary.c',
  'workbook-table.c',
  'workbook.c',
  'zip-sink.c',
)
