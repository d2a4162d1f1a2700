core_deps += dependency('pangocairo', include_type: 'system')
core_sources += files(
  'axis.c',
  'lanes.c',
  'palette.c',
  'pen.c',
  'scale.c',
  'timeline.c',
)
