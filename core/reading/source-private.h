#pragma once

#include "reading/source.h"

/* What the sources of one job share. */
typedef struct {
  guint n_sources;
  RsJointFacts facts;
  GPtrArray *doubts;
} RsCompany;

struct RsSource {
  RsFacts facts;
  RsReadOptions *options;
  RsCompany *company;
  /* Those who look at a result may hold its reading while the job gives the source the next. */
  const RsReading *_Atomic reading;
  GPtrArray *readings; /* all that it has had */
};

/* Takes a reference to `table` and to `sheets`, which may be NULL. */
RsSource *rs_source_new(RsTable *table, RsSheetFacts *sheets, const RsReadOptions *options);
