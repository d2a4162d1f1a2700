core_deps += [dependency('liblz4'), dependency('libxxhash')]
if is_windows
  core_deps += [cc.find_library('intl'), cc.find_library('ntdll')]
  core_sources += files(
    'platform/windows-access.c',
    'platform/windows-drafts.c',
    'platform/windows-files.c',
    'platform/windows-locks.c',
    'platform/windows-memory.c',
    'platform/windows-paths.c',
    'platform/windows-process.c',
    'platform/windows-shell.c',
    'platform/windows-text.c',
  )
else
  core_sources += files('platform/posix.c')
endif
core_sources += files(
  'array.c',
  'error.c',
  'file-name.c',
  'frame.c',
  'installed.c',
  'journal.c',
  'line.c',
  'output.c',
  'pipeline.c',
  'progress.c',
  'question.c',
  'queue.c',
  'scratch.c',
  'store.c',
  'translations.c',
  'words.c',
  'writer.c',
)
