# 'preview' is built from test-preview.c, and runs on a screen of its own.
ui_tests = [
  'calendars',
  'conflicts',
  'export',
  'deciding',
  'free-rooms',
  'harness',
  'icons',
  'jobs',
  'looks',
  'people',
  'preview',
  'resolving',
  'rooms',
  'saving',
  'settings',
  'table',
  'table-saving',
  'timetables',
  'window',
  'views',
]

headless = find_program('headless')
ui_harness_dep = declare_dependency(
  link_with: static_library(
    'ui-harness', 'harness.c', 'harness-find.c', 'harness-wait.c', 'whole-window.c',
    dependencies: [ui_dep, support_dep],
  ),
  link_args: quick_link_args,
  dependencies: [ui_dep, support_dep],
)

foreach name : ui_tests
  program = executable('test-ui-' + name, 'test-' + name + '.c', dependencies: ui_harness_dep)
  test('ui/' + name, headless, args: program, suite: 'ui', protocol: 'tap', env: test_env, timeout: 300, priority: 1)
endforeach

screenshots = executable('screenshots', 'screenshots.c', dependencies: ui_harness_dep)
test('ui/screenshots', headless, args: screenshots, suite: 'ui', protocol: 'tap', env: test_env, timeout: 300, priority: 1)

test(
  'ui/end-to-end', headless,
  args: [python.full_path(), files('test-end-to-end.py'), roomsort],
  suite: 'ui', timeout: 300, priority: 1,
)
