if get_option('window')
  roomsort = executable('roomsort', 'roomsort.c', dependencies: ui_dep, build_by_default: false)
endif
