core_deps += [
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('icu-i18n', version: '>= 72', include_type: 'system'),
  dependency('icu-uc', version: '>= 72', include_type: 'system'),
  dependency('libical', version: '>= 3.0.16', include_type: 'system'),
]
core_sources += files(
  'bundle.c',
  'cell-decoder.c',
  'cells.c',
  'charset-names.c',
  'charset.c',
  'csv-cell.c',
  'derived.c',
  'dialect.c',
  'feed.c',
  'filled.c',
  'head.c',
  'header.c',
  'input.c',
  'join.c',
  'questions.c',
  'quotes.c',
  'read-options.c',
  'row-faults.c',
  'rows.c',
  'sample.c',
  'scanner.c',
  'table.c',
  'text-stream.c',
  'unpack.c',
  'visit.c',
)
subdir('values')
subdir('formats')
subdir('writing')
