core_tests += ['cli/check']
core_tests += ['cli/resolve']
core_tests += ['cli/sort']
