
core_deps += dependency('icu-i18n', include_type: 'system')
core_sources += files(
  'clock-text.c',
  'duration.c',
  'moment-format.c',
  'moment-number.c',
  'moment-text.c',
  'moment.c',
  'time-tokens.c',
  'time-words.c',
  'visit.c',
  'weekdays.c',
)
core_sources += gnome.compile_resources(
  'time-words-resource', meson.project_source_root() / 'data/time-words.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'rs_time_words',
)
core_deps += [
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('icu-i18n', version: '>= 72'),
  dependency('icu-uc', version: '>= 72'),
]
core_sources += files(
  'cell-decoder.c',
  'cells.c',
  'charset-names.c',
  'charset.c',
  'dialect.c',
  'file-kind.c',
  'head.c',
  'header.c',
  'input.c',
  'natural.c',
  'number-affixes.c',
  'number.c',
  'quotes.c',
  'row-faults.c',
  'rows.c',
  'sample.c',
  'scanner.c',
  'table.c',
  'text-stream.c',
)
subdir('workbook')
