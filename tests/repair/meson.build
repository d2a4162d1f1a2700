core_tests += ['repair/proposal']
