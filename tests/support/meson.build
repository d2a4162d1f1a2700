# These need nothing of the core.
basic_support = files('files.c')
basic_support += is_windows ? files('intercept-windows.c', 'system-windows.c') : files('system-posix.c')
# Tests make their workbooks and archives with writers that are not ours.
gsf_dep = dependency('libgsf-1', version: '>= 1.14.50', include_type: 'system')
support_lib = static_library(
  'test-support',
  basic_support,
  files(
    'all-pairs.c',
    'cli.c',
    'jobs.c',
    'read-back.c', 'understand.c',
  ),
  dependencies: [core_dep, json_dep],
  include_directories: '..',
)
support_dep = declare_dependency(
  link_with: support_lib,
  link_args: quick_link_args,
  dependencies: [core_dep, json_dep, gsf_dep, dependency('xlsxwriter', include_type: 'system')],
  include_directories: '..',
)
hooks_dep = declare_dependency(
  sources: is_windows ? files('hooks.c') : files('hooks.c', 'nfs-locks.c'),
  link_args: '-Wl,--wrap=rs_file_flush,--wrap=rs_path_flush_name,--wrap=rs_file_try_lock',
)
