public_headers = files(
  'roomsort/check.h',
  'roomsort/error.h',
  'roomsort/key.h',
  'roomsort/result.h',
  'roomsort/rooms.h',
  'roomsort/roomsort.h',
  'roomsort/settings.h',
  'roomsort/sorter.h',
)
install_headers(public_headers, subdir: 'roomsort')

if is_windows
  # Optimised at link time, its functions would be exported as data.
  system_link_args = quick_link_args
else
  # GLib keeps pointers into the library, so it must never be unloaded. On Windows it pins itself.
  system_link_args = ['-Wl,-z,nodelete']
endif
libroomsort = shared_library(
  'roomsort', 'check.c', 'error.c', 'key.c', 'result.c', 'rooms.c', 'settings.c',
  'sorter.c', 'watch.c',
  dependencies: core_dep,
  link_args: [system_link_args, '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'],
  link_depends: 'exports.map',
  version: meson.project_version(),
  install: true,
)
libroomsort_dep = declare_dependency(
  link_with: libroomsort,
  dependencies: gio_dep,
  include_directories: '.',
)

# Outside /usr the dynamic linker may not look, so programs are told where the library is.
run_path = is_windows or get_option('prefix') == '/usr' ? [] : ['-Wl,-rpath,${libdir}']
import('pkgconfig').generate(
  name: 'Roomsort',
  filebase: 'roomsort',
  description: 'Sorts more records than fit in memory, and finds double bookings',
  libraries: [libroomsort, run_path],
  requires: 'gio-2.0 >= 2.74',
)
