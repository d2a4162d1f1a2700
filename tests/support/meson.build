support_lib = static_library(
  'test-support',
  files(
    'all-pairs.c',
    'cli.c',
    'files.c',
    'jobs.c',
    'read-back.c', 'understand.c',
  ),
  dependencies: [core_dep, json_dep],
  include_directories: '..',
)
support_dep = declare_dependency(
  link_with: support_lib,
  link_args: quick_link_args,
  # Tests make their workbooks with a writer that is not ours.
  dependencies: [core_dep, json_dep, dependency('xlsxwriter', include_type: 'system')],
  include_directories: '..',
)
