# These see only what a user of the shared library sees.
foreach name : ['check', 'key', 'memory', 'sorter']
  program = executable(
    'test-lib-' + name, 'test-' + name + '.c', basic_support,
    dependencies: [libroomsort_dep, cc.find_library('m')],
    include_directories: '..',
  )
  test(
    'lib/' + name, program, args: seed_args, suite: 'lib', protocol: 'tap', env: test_env, timeout: 300,
  )
endforeach

test(
  'lib/exports', find_program('test-exports'),
  args: [libroomsort.full_path(), files('../../docs/library.md'), public_headers],
  depends: libroomsort,
  suite: 'lib',
  protocol: 'tap',
)

foreach name : ['build-keys', 'find-conflicts', 'sort-records']
  program = executable(
    'example-' + name, '../../docs/examples' / name + '.c',
    dependencies: libroomsort_dep,
  )
  test('lib/example-' + name, program, suite: 'lib', env: test_env, timeout: 120)
endforeach
