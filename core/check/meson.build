core_sources += files('check.c', 'fetch.c', 'last-day.c', 'read.c', 'sweep.c')
