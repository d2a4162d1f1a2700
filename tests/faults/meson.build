sabotage = shared_module('sabotage', 'sabotage.c', dependencies: gio_dep, name_prefix: '')
core_tests += ['faults/decisions', 'faults/injected', 'faults/real']
