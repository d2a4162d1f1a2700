core_tests += ['timetable/following', 'timetable/migration', 'timetable/review', 'timetable/saved', 'timetable/timetable']
