core_tests += ['cli/check']
core_tests += ['cli/resolve']
