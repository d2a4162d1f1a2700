programs = {'roomsort-cli': cli}
if get_option('window')
  programs += {'roomsort': roomsort}
endif

foreach name, program : programs
  custom_target(
    input: ['make-page.py', name + '.1.in'],
    output: name + '.1',
    command: [find_program('python3'), '@INPUT0@', meson.project_version(), '@INPUT1@', program],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
