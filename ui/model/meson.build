ui_sources += files(
  'answer-samples.c',
  'browser.c',
  'document.c',
  'inputs.c',
  'preview.c',
  'remembered-rooms.c',
  'remembered.c',
  'running-job.c',
  'sample.c',
  'settings.c',
  'stored.c',
  'task.c',
)
