/* Passes over a timetable's groups on all cores, and hands on those that a filter takes. */
#pragma once

#include "timetable/timetable.h"
#include "view/filter.h"

/* Called for one group at a time, in the timetable's order. */
typedef gboolean (*RsSievedFunc)(gpointer data, guint64 index, const RsGroup *group,
                                 GError **error);

gboolean rs_sieve_groups(RsTimetable *timetable, const RsFilter *filter, RsSievedFunc func,
                         gpointer data, RsProgress *progress, GError **error);
