ui_sources += files(
  'booking-rows.c',
  'conflict-row.c',
  'conflicts-tab.c',
  'day-field.c',
  'details-grid.c',
  'details.c',
  'filter-bar.c',
  'jump-buttons.c',
  'month-map.c',
  'overview-tab.c',
  'planner-tab.c',
  'results-page.c',
  'rows-tab.c',
  'summary-bar.c',
  'tab.c',
  'timeline-pane.c',
)
ui_resources += gnome.compile_resources('results-resources', 'results.gresource.xml', c_name: 'rs_results')
