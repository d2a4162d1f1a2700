core_tests += ['repair/bound', 'repair/proposal', 'repair/rules']
