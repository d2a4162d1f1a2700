core_tests += ['table/moment', 'table/duration', 'table/weekdays']
