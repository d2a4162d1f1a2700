core_tests += ['resolve/proposal', 'resolve/review', 'resolve/saved', 'resolve/style']
