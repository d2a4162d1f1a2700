# The system's own Python is the one that sees the system's modules.
custom_target(
  'manual',
  input: 'make-pages.py',
  output: 'html',
  command: [find_program('/usr/bin/python3', 'python3'), '@INPUT@', meson.project_source_root(), '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: doc_dir,
)
