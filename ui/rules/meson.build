ui_sources += files(
  'rule-row.c',
  'rules-dialog.c',
)
ui_resources += gnome.compile_resources('rules-resources', 'rules.gresource.xml', c_name: 'rs_rules')
