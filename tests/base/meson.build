core_tests += ['base/journal', 'base/output', 'base/pipeline', 'base/queue', 'base/readers', 'base/store']
