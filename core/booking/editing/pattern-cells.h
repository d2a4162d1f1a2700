/* Writes the cells that say how a row meets, in the row that a rewriter has in hand. Each leaves
 * alone a row that has no such cell. */
#pragma once

#include "booking/editing/rewriter-private.h"

/* Bit 0 is Monday. */
void rs_pattern_set_weekdays(RsRewriter *rewriter, guint weekdays);
/* The number of a day's week, or 0 if it has none. */
guint rs_pattern_number_week(const RsRewriter *rewriter, gint32 day);
/* Bit n is week n. */
void rs_pattern_set_weeks(RsRewriter *rewriter, guint64 weeks);
/* For an empty start or end, as other rows write theirs. */
void rs_pattern_fill_day(RsRewriter *rewriter, RsRole role, gint32 day);
/* Its last meeting is to be on the day `last`, and the `count`-th. */
void rs_pattern_set_end(RsRewriter *rewriter, gint32 last, guint count);
/* For a series that begins so many meetings later, and still ends on `last`. */
void rs_pattern_keep_end(RsRewriter *rewriter, gint32 last, guint n_dropped);
/* `moments` is of RsMoment. */
void rs_pattern_skip(RsRewriter *rewriter, const GArray *moments);
void rs_pattern_set_once(RsRewriter *rewriter);

/* For a meeting that goes from the day `from` to the wall-clock time `local`, and takes the others
 * along. Unless the series `keeps_dates`, its last day and those that it skips move too. */
void rs_pattern_shift(RsRewriter *rewriter, gint32 from, RsPeriod local, gboolean keeps_dates);
