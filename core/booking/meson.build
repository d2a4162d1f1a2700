core_sources += files('when.c')
core_deps += dependency('icu-i18n', version: '>= 72', include_type: 'system')
core_sources += files('time-index.c')
core_sources += files('entry.c', 'result.c', 'summary.c')
