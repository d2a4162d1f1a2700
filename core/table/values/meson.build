core_sources += files(
  'cell-error.c',
  'clock-text.c',
  'duration.c',
  'ics-time.c',
  'moment-format.c',
  'moment-number.c',
  'moment-text.c',
  'moment.c',
  'natural.c',
  'number-affixes.c',
  'number.c',
  'pattern.c',
  'time-tokens.c',
  'time-words.c',
  'weekdays.c',
  'yearless.c',
  'zone.c',
)
core_sources += gnome.compile_resources(
  'time-words-resource', meson.project_source_root() / 'data/time-words.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'rs_time_words',
)
