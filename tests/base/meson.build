core_tests += ['base/array', 'base/bytes', 'base/journal', 'base/output', 'base/pipeline', 'base/platform', 'base/queue', 'base/store']
core_tests += is_windows ? ['base/files-windows', 'base/readers-windows'] : ['base/readers']
more_deps += {'base/journal': hooks_dep}
