# What a system adds to each program.
system_sources = {'roomsort': [], 'roomsort-cli': []}
if is_windows
  subdir('windows')
endif

if get_option('window')
  roomsort = executable(
    'roomsort', 'roomsort.c', system_sources['roomsort'],
    dependencies: ui_dep,
    win_subsystem: 'windows',
    install: true,
  )
endif
subdir('cli')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
cli = executable(
  'roomsort-cli', cli_sources, system_sources['roomsort-cli'],
  dependencies: [core_dep, json_dep],
  install: true,
)
