core_deps += [
  dependency('expat', version: '>= 2.5'),
  dependency('libgsf-1', version: '>= 1.14.50', include_type: 'system'),
  dependency('zlib'),
]
core_sources += files(
  'file-format.c',
  'file-kind.c',
  'text.c',
  'xlsx/cell-text.c',
  'xlsx/contents.c',
  'xlsx/number-format.c',
  'xlsx/number-label.c',
  'xlsx/part.c',
  'xlsx/relay.c',
  'xlsx/shared-strings.c',
  'xlsx/sheet.c',
  'xlsx/spill.c',
  'xlsx/styles.c',
  'xlsx/workbook.c',
  'xlsx/xml-tape.c',
  'xlsx/xml.c',
)
