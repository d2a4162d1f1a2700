make_bookings = executable(
  'make-bookings', 'make-bookings.c',
  dependencies: gio_dep,
  include_directories: '../../core',
)
executable('suggest', 'suggest.c', dependencies: core_dep)
executable('free-rooms', 'free-rooms.c', dependencies: core_dep)
executable('parse-calendar', 'parse-calendar.c', dependencies: [gio_dep, dependency('libical')])
executable(
  'write-workbook', 'write-workbook.c',
  dependencies: [gio_dep, dependency('xlsxwriter', include_type: 'system')],
)
executable('make-table', 'make-table.c', dependencies: gio_dep)

if get_option('window')
  executable(
    'empty-window', 'empty-window.c',
    dependencies: dependency('libadwaita-1', include_type: 'system'),
  )
  executable('views', 'views.c', dependencies: ui_dep)
endif

foreach name : ['check-bookings', 'sort-records']
  executable(name, name + '.c', dependencies: libroomsort_dep)
endforeach
