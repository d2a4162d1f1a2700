core_tests += ['view/finding', 'view/schedule']
