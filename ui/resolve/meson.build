ui_sources += files(
  'change-table.c',
  'decider.c',
  'decision-bar.c',
  'decisions-dialog.c',
  'dialog.c',
  'fix-panel.c',
  'like-picker.c',
  'offers.c',
  'plan-dialog.c',
  'request.c',
  'save-dialog.c',
  'tally.c',
  'time-editor.c',
  'work-panel.c',
)
ui_resources += gnome.compile_resources('resolve-resources', 'resolve.gresource.xml', c_name: 'rs_resolve')
