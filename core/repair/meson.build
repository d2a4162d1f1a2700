core_sources += files(
  'forecast.c',
  'likeness.c',
  'options.c',
  'proposal.c',
  'suggest.c',
  'plan/copies.c',
  'plan/keep-first.c',
  'plan/keep-most.c',
  'plan/placing.c',
  'plan/resolve-all.c',
  'plan/vacancies.c',
)
