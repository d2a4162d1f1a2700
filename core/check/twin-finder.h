/* Finds the rows of reading/twins.h. They start together in one room, so the sort has brought them
 * side by side. */
#pragma once

#include "booking/entry.h"
#include "reading/source.h"
#include "sort/record.h"

typedef struct RsTwinFinder RsTwinFinder;

/* NULL if the sources can have no twins. For `bare`, see check/fetch.h. */
RsTwinFinder *rs_twin_finder_new(GPtrArray *sources, const RsRules *rules, RsBareness bare);
void rs_twin_finder_free(RsTwinFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTwinFinder, rs_twin_finder_free)

/* Whether the first rows give cause to expect some. */
gboolean rs_twins_are_likely(GPtrArray *sources);

/* `record`, at `position` among all bookings, has the room and the start of the one `before` it. */
gboolean rs_twin_finder_add(RsTwinFinder *finder, const RsRecord *before, const RsRecord *record,
                            guint64 position, GError **error);
/* Adds what it found to the sources' facts. */
gboolean rs_twin_finder_finish(RsTwinFinder *finder, GError **error);
