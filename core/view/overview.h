/* Which rooms and which days have the most conflicts. A conflict counts on every day that it
 * touches, so a day's count is what filtering by that day shows. */
#pragma once

#include "timetable/shown.h"

#define RS_OVERVIEW_TOP 10

typedef struct {
  gint32 day; /* since 1970-01-01 */
  guint64 n_groups;
} RsDayCount;

typedef struct RsOverview RsOverview;

/* Reads every group of a complete timetable. `progress` may be NULL. */
RsOverview *rs_overview_count(RsViewReader *reader, RsProgress *progress, GError **error);
void rs_overview_free(RsOverview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOverview, rs_overview_free)

/* Of RsShownRoom and of RsDayCount: the most conflicts first, and ties in order. */
const GPtrArray *rs_overview_get_top_rooms(const RsOverview *overview);
const GArray *rs_overview_get_top_days(const RsOverview *overview);
guint64 rs_overview_count_rooms(const RsOverview *overview);
guint64 rs_overview_count_days(const RsOverview *overview);

guint64 rs_overview_get_day(const RsOverview *overview, gint32 day);
/* The nearest day with a conflict, going from `day` itself by `step` (1 or -1); FALSE if none. */
gboolean rs_overview_find_day(const RsOverview *overview, gint32 day, int step, gint32 *found);
