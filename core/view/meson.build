core_sources += files(
  'clip.c',
  'comparison.c',
  'density.c',
  'filter.c',
  'matcher.c',
  'overview.c',
  'room-search.c',
  'row-list.c',
  'schedule.c',
  'selection.c',
  'sieve.c',
)
