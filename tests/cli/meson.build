core_tests += ['cli/check']
core_tests += ['cli/resolve']
core_tests += ['cli/sort']
core_tests += ['cli/languages']
