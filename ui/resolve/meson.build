ui_sources += files(
  'advice.c',
  'change-table.c',
  'decision-bar.c',
  'decisions-dialog.c',
  'desk.c',
  'dialog.c',
  'fix-panel.c',
  'like-picker.c',
  'offers.c',
  'plan-dialog.c',
  'save-dialog.c',
  'step.c',
  'tally.c',
  'time-editor.c',
  'work-panel.c',
)
ui_resources += gnome.compile_resources('resolve-resources', 'resolve.gresource.xml', c_name: 'rs_resolve')
