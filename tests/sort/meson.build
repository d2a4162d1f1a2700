core_tests += ['sort/delta', 'sort/sorter']
