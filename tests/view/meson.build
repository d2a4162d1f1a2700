core_tests += ['view/finding', 'view/folding', 'view/locate', 'view/schedule', 'view/usage']
