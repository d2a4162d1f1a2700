core_sources += files(
  'census.c',
  'check.c',
  'distinct.c',
  'fetch.c',
  'last-day.c',
  'occupancy.c',
  'read.c',
  'result.c',
  'room-reader.c',
  'shared-events.c',
  'slot-block.c',
  'summary.c',
  'sweep.c',
  'time-index.c',
  'time-shape.c',
  'twin-finder.c',
)
core_sources += files('../export/copy/calendar-changes.c', '../export/copy/calendar-event.c', '../export/copy/calendar.c')
