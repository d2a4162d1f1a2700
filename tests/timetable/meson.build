core_tests += ['timetable/review', 'timetable/saved']
