ui_sources += files(
  'name-list.c',
  'offer.c',
  'people-bar.c',
  'preview-page.c',
  'preview-table.c',
  'preview-words.c',
  'question-card.c',
  'reading-choices.c',
  'reading-panel.c',
  'role-head.c',
  'tuning-bar.c',
)
ui_resources += gnome.compile_resources('preview-resources', 'preview.gresource.xml', c_name: 'rs_preview')
