core_tests += ['base/bytes', 'base/journal', 'base/output', 'base/pipeline', 'base/queue', 'base/readers', 'base/store']
