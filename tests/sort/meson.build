core_tests += ['sort/sorter']
