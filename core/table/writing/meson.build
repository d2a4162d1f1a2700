core_deps += dependency('xlsxwriter', include_type: 'system')
core_sources += files(
  'format.c',
  'sorted-file.c',
  'xlsx/column-types.c',
  'xlsx/pack.c',
  'xlsx/rows.c',
  'xlsx/sorted.c',
  'xlsx/value.c',
  'xlsx/values-sheet.c',
  'xlsx/workbook.c',
  'xlsx/zip-sink.c',
)
