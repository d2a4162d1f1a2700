core_tests += ['timetable/following', 'timetable/migration', 'timetable/people', 'timetable/review', 'timetable/saved', 'timetable/series', 'timetable/timetable']
