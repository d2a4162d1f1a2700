ui_sources += files(
  'check.c',
  'document.c',
  'errand.c',
  'glance.c',
  'inputs.c',
  'remembered.c',
  'sample.c',
  'settings.c',
  'stored.c',
)
