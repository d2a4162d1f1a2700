core_sources += files(
  'chunk.c',
  'delta.c',
  'merge.c',
  'plan.c',
  'radix.c',
  'record-store.c',
  'round.c',
  'run-space.c',
  'run.c',
  'slice-index.c',
  'sorter.c',
  'stream.c',
)
