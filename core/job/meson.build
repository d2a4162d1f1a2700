core_sources += files(
  'job.c',
  'merge.c',
  'trials.c',
)
