core_tests += ['check/fetch', 'check/job', 'check/sweep']
