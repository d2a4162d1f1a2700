core_tests += ['view/finding', 'view/locate', 'view/schedule']
