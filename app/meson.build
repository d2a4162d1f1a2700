if get_option('window')
  roomsort = executable('roomsort', 'roomsort.c', dependencies: ui_dep, install: true)
endif
subdir('cli')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
cli = executable('roomsort-cli', cli_sources, dependencies: [core_dep, json_dep], install: true)
