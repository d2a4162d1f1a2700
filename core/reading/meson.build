core_sources += files(
  'choose-filters.c',
  'choose-rooms.c',
  'choose-times.c',
  'choose-weekdays.c',
  'describe.c',
  'draft.c',
  'exports.c',
  'facts.c',
  'forms.c',
  'header.c',
  'interpret.c',
  'joint-questions.c',
  'mapping.c',
  'other-times.c',
  'part-facts.c',
  'questions.c',
  'reading.c',
  'roles.c',
  'room-names.c',
  'rules.c',
  'series-rules.c',
  'sheets.c',
  'source.c',
  'vocabulary.c',
  'words.c',
)
foreach name : ['exports', 'vocabulary']
  core_sources += gnome.compile_resources(
    name + '-resource', meson.project_source_root() / 'data' / name + '.gresource.xml',
    source_dir: meson.project_source_root() / 'data',
    c_name: 'rs_' + name,
  )
endforeach
