core_sources += files(
  'check.c',
  'distinct.c',
  'fetch.c',
  'last-day.c',
  'occupancy.c',
  'read.c',
  'result.c',
  'slot-block.c',
  'summary.c',
  'sweep.c',
  'time-index.c',
  'twin-finder.c',
)
