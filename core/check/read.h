/* The first phase of a check: every row of every source goes into the sorter. */
#pragma once

#include "booking/entry.h"
#include "check/result.h"

/* Sets `rows`, `checked`, `ignored` and `problems` in `counts`, and adds to `shapes` and to the
 * facts of the sources. For `bare`, see check/fetch.h. */
gboolean rs_read_sources(GPtrArray *sources, const RsRules *rules, RsBareness bare,
                         RsSorter *sorter, RsCounts *counts, RsRoomNames *shapes,
                         RsProgress *progress, GError **error);

/* Estimates for all of the sources together. */
void rs_estimate_sources(GPtrArray *sources, guint64 *rows, guint64 *bytes);
/* The same with each meeting of a series as a row, as the sorter gets them. `rules` may be NULL. */
void rs_estimate_bookings(GPtrArray *sources, const RsRules *rules, guint64 *count, guint64 *bytes);
