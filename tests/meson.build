# Each folder adds the names of its programs: 'sort/sorter' is built from sort/test-sorter.c.
core_tests = []
# What some of them are linked with besides.
more_deps = {}
subdir('support')
subdir('base')
subdir('table')
subdir('sort')
subdir('reading')
subdir('booking')
subdir('check')
subdir('timetable')
subdir('repair')
subdir('view')
subdir('export')
subdir('order')
subdir('cli')
subdir('faults')

test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LANGUAGE': 'en',
}
# The same in every run. To try others, run a test's program by itself.
seed_args = ['--seed', 'R02S20b7d763919262c0527d8087bb84e0ee']
if is_windows
  # Only an installed copy has the libraries and the zone rules beside it.
  library_folders = [gio_dep.get_variable('prefix') / 'bin']
  foreach name : ['libstdc++-6.dll', 'libwinpthread-1.dll']
    found = run_command(cc.cmd_array(), '-print-file-name=' + name, check: true)
    library_folders += import('fs').parent(found.stdout().strip())
  endforeach
  test_env += {'WINEPATH': 'Z:' + ';Z:'.join(library_folders), 'TZDIR': '/usr/share/zoneinfo'}
endif

foreach name : core_tests
  folder = name.split('/')[0]
  program = executable(
    'test-' + name.replace('/', '-'), folder / 'test-' + name.split('/')[1] + '.c',
    dependencies: [support_dep, more_deps.get(name, [])],
  )
  test(
    name, program, args: seed_args, suite: folder, protocol: 'tap', env: test_env, timeout: 300,
    depends: [cli, sabotage, catalogs],
    # The longest start first, so that no core is idle at the end.
    priority: folder == 'faults' ? 2 : 0,
  )
endforeach

# Debian's own Python is the one that sees Debian's modules.
python = find_program('/usr/bin/python3', 'python3')
test('layers', python, args: ['-B', files('test-layers.py')], suite: 'lint')

subdir('lib')
# Under Wine, windows/ drives the installed window instead.
if get_option('window') and not is_windows
  subdir('ui')
endif
