core_deps += [
  dependency('expat', version: '>= 2.5'),
  dependency('libgsf-1', version: '>= 1.14.50', include_type: 'system'),
  dependency('zlib'),
]
core_sources += files(
  'cell-text.c',
  'contents.c',
  'number-format.c',
  'part.c',
  'relay.c',
  'shared-strings.c',
  'sheet.c',
  'spill.c',
  'styles.c',
  'workbook.c',
  'xml-tape.c',
  'xml.c',
)
