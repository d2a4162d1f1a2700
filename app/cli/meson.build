cli_sources = files(
  'check.c',
  'config.c',
  'findings.c',
  'main.c',
  'options.c',
  'report.c',
  'terminal.c',
)
