core_sources += files(
  'format.c',
  'sorted-file.c',
  'xlsx/cell-xml.c',
  'xlsx/column-types.c',
  'xlsx/sorted.c',
  'xlsx/styles-writer.c',
  'xlsx/table-writer.c',
  'xlsx/value.c',
  'xlsx/values-sheet.c',
  'xlsx/workbook-writer.c',
  'xlsx/zip.c',
)
