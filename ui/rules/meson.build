ui_sources += files(
  'bell-table.c',
  'date-button.c',
  'rule-parts.c',
  'rule-row.c',
  'rules-dialog.c',
  'term-dialog.c',
)
ui_resources += gnome.compile_resources('rules-resources', 'rules.gresource.xml', c_name: 'rs_rules')
