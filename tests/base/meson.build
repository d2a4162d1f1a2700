core_tests += ['base/output', 'base/pipeline', 'base/store']
