core_sources += files(
  'entry.c',
  'row-parser.c',
  'source-join.c',
  'when.c',
  'rows/any-row.c',
  'rows/bookings.c',
  'rows/explain.c',
  'rows/filters.c',
  'rows/memo.c',
  'rows/moments.c',
  'rows/rooms.c',
  'rows/times.c',
)
