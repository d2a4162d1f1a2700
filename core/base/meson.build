core_deps += [dependency('liblz4'), dependency('libxxhash')]
core_sources += files(
  'error.c',
  'file-name.c',
  'frame.c',
  'journal.c',
  'line.c',
  'output.c',
  'pipeline.c',
  'platform/posix.c',
  'progress.c',
  'question.c',
  'queue.c',
  'scratch.c',
  'store.c',
  'translations.c',
  'words.c',
  'writer.c',
)
