core_tests += ['base/array', 'base/bytes', 'base/journal', 'base/output', 'base/pipeline', 'base/queue', 'base/readers', 'base/store']
