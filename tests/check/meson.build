core_tests += ['check/job', 'check/sweep']
