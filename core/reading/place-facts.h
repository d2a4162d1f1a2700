/* What the rows say of the columns that may share in naming a room. The facts are the same in
 * whatever order the rows come. */
#pragma once

#include "reading/source-private.h"

/* Each of these leaves its findings in the `places` of every source. */
void rs_sources_guess_places(RsSource *const *sources, guint n_sources);
gboolean rs_sources_survey_places(RsSource *const *sources, guint n_sources, RsProgress *progress,
                                  GError **error);
