core_tests += [
  'export/calendar-copy',
  'export/column-types',
  'export/csv-cell',
  'export/export',
  'export/handouts',
  'export/several-copies',
  'export/lists',
  'export/notices',
  'export/report',
  'export/sorted-file',
  'export/workbook',
  'export/workbook-copy',
  'export/zip',
]
core_tests += ['export/style']
