core_sources += files('check.c', 'last-day.c', 'read.c', 'sweep.c')
