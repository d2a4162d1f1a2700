ui_sources += files(
  'check.c',
  'document.c',
  'errand.c',
  'fetch.c',
  'glance.c',
  'inputs.c',
  'remembered.c',
  'sample.c',
  'settings.c',
  'stored.c',
)
