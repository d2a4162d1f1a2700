core_tests += ['cli/check']
