gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')

core_deps = [gio_dep, dependency('threads'), cc.find_library('m')]
core_sources = []

# Each folder includes only those before it.
subdir('base')
subdir('sort')
subdir('table')
subdir('order')
subdir('reading')
subdir('booking')
subdir('check')
subdir('timetable')
subdir('repair')
subdir('view')
subdir('draw')
subdir('export')
subdir('job')

core_lib = static_library(
  'roomsort-core', core_sources,
  dependencies: core_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
core_dep = declare_dependency(
  link_with: core_lib,
  dependencies: core_deps,
  include_directories: '.',
)
