core_deps += dependency('pangocairo', include_type: 'system')
core_sources += files(
  'axis.c',
  'heat-map.c',
  'lanes.c',
  'palette.c',
  'pen.c',
  'scale.c',
  'timeline.c',
)
