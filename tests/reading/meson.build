core_tests += ['reading/columns', 'reading/doubts', 'reading/exports', 'reading/forms']
core_tests += ['reading/mapping', 'reading/names', 'reading/row-order', 'reading/sheets']
core_tests += ['reading/twins', 'reading/grids', 'reading/unpacking']
core_tests += ['reading/calendars']
