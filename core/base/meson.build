core_deps += [dependency('liblz4'), dependency('libxxhash')]
core_sources += files(
  'error.c',
)
