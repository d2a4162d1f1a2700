ui_sources += files(
  'latest-phase.c', 'phase-list.c',
  'phase-row.c',
  'progress-panel.c',
)
ui_resources += gnome.compile_resources('progress-resources', 'progress.gresource.xml', c_name: 'rs_progress')
