ui_deps = [
  core_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

# Each folder adds its code to ui_sources, and its FOLDER.gresource.xml, compiled, to ui_resources.
# Resources stand under /org/roomsort/Roomsort/FOLDER; a style.css there is loaded at start.
ui_sources = files('accessible.c', 'clock.c', 'style.c', 'widgets.c')
ui_resources = [window_data]
subdir('model')
subdir('lists')
subdir('timeline')
subdir('window')
subdir('start')
subdir('preview')
subdir('rules')
subdir('rooms')
subdir('preferences')
subdir('progress')
subdir('results')
subdir('export')
subdir('resolve')
subdir('table')

ui_lib = static_library(
  'roomsort-ui', ui_sources,
  c_args: ui_args + ['-DRS_MANUAL="@0@"'.format(doc_dir / 'html/index.html')],
  dependencies: ui_deps,
)
ui_dep = declare_dependency(
  link_with: ui_lib,
  # Resources register themselves, so no symbol would draw them in.
  link_whole: static_library('roomsort-resources', ui_resources, dependencies: gio_dep),
  compile_args: ui_args,
  dependencies: ui_deps,
  include_directories: '.',
)
