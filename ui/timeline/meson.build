ui_sources += files(
  'bar-drag.c',
  'timeline-view-draw.c',
  'timeline-view-input.c',
  'timeline-view-names.c',
  'timeline-view-period.c',
  'timeline-view.c',
)
