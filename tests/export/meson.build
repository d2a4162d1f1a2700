core_tests += [
  'export/column-types',
  'export/csv-cell',
  'export/export',
  'export/lists',
  'export/report',
  'export/sorted-file',
  'export/workbook',
]
core_tests += ['export/style']
