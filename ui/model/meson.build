ui_sources += files(
  'browser.c',
  'document.c',
  'glance.c',
  'inputs.c',
  'remembered.c',
  'running-job.c',
  'sample.c',
  'settings.c',
  'stored.c',
  'task.c',
)
