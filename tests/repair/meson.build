core_tests += ['repair/proposal', 'repair/rules']
