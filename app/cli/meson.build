cli_sources = files(
  'check.c',
  'config.c',
  'findings.c',
  'free.c',
  'main.c',
  'options.c',
  'report.c',
  'resolve.c',
  'sort.c',
  'terminal.c',
  'timetables.c',
)
