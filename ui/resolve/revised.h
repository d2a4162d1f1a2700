/* What the views show, brought into line with the decisions. All of it may wait for the disk, and
 * takes a NULL `review` as one with no decisions. */
#pragma once

#include "timetable/review/review.h"
#include "view/comparison.h"
#include "view/overview.h"

gboolean rs_has_decisions(RsReview *review);

/* Says what has become of an RsShownGroup and its bookings, which keep their rooms and times. */
gboolean rs_revise_group(gpointer group, RsReview *review, GError **error);
/* After that: the booking to choose in it, which is still in the conflict if that is known. */
const RsShownRow *rs_revised_get_first(const RsShownGroup *group);

/* The same for an RsShownRow in a table, and whether it is in conflict now. */
gboolean rs_revise_listed_row(gpointer item, RsReview *review, GError **error);

/* Each is as the function of view/ that it stands in for. */
RsSchedule *rs_revised_schedule(RsReview *review, RsViewReader *reader, guint64 room,
                                RsPeriod period, guint max_bars, GError **error);
RsComparison *rs_revised_comparison(RsReview *review, RsViewReader *reader, guint64 position,
                                    guint64 skip, guint max_others, GError **error);
RsOverview *rs_revised_overview(RsReview *review, RsViewReader *reader, RsProgress *progress,
                                GError **error);
