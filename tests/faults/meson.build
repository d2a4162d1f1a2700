if is_windows
  sabotage = executable(
    'sabotaged-cli', 'sabotage-windows.c', '../support/intercept-windows.c',
    objects: cli.extract_objects(cli_sources),
    dependencies: [core_dep, json_dep],
    include_directories: '..',
    link_args: quick_link_args,
  )
else
  sabotage = shared_module('sabotage', 'sabotage-posix.c', dependencies: gio_dep, name_prefix: '')
endif
core_tests += ['faults/decisions', 'faults/injected', 'faults/real']
more_deps += {'faults/decisions': hooks_dep}
