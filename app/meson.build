program_resources = {}
if is_windows
  subdir('windows')
endif

if get_option('window')
  roomsort = executable(
    'roomsort', 'roomsort.c', program_resources.get('roomsort', []),
    dependencies: ui_dep,
    win_subsystem: 'windows',
    install: true,
  )
endif
subdir('cli')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
cli = executable(
  'roomsort-cli', cli_sources, program_resources.get('roomsort-cli', []),
  dependencies: [core_dep, json_dep],
  install: true,
)
