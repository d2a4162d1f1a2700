# The icon, version details and manifest of each program.
program_icon = custom_target(
  input: '../../data/icons' / app_id + '.svg',
  output: 'roomsort.ico',
  command: [find_program('../../packaging/windows/program-icon.sh'), '@INPUT@', '@OUTPUT@'],
)
foreach name, description : {'roomsort': 'Roomsort', 'roomsort-cli': 'Roomsort command line'}
  script = configure_file(
    input: 'program.rc.in',
    output: name + '.rc',
    configuration: {
      'name': name,
      'description': description,
      'version': meson.project_version(),
      'numbers': ','.join(meson.project_version().split('.'), '0'),
    },
  )
  program_resources += {
    name: import('windows').compile_resources(
      script,
      depends: program_icon,
      depend_files: 'program.manifest',
      include_directories: include_directories('.'),
    ),
  }
endforeach
