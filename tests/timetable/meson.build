core_tests += ['timetable/review', 'timetable/saved', 'timetable/timetable']
