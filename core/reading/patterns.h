/* The cells that say when a row meets: its weeks, its periods, how it repeats, and lists of dates.
 * They take trimmed UTF-8, in the languages of data/vocabulary. Any thread may call them. */
#pragma once

#include "table/values/repeat.h"

/* "1-6,8-12", "odd", "1-15 even", "Week B", "110110". An empty cell is every week. */
gboolean rs_weeks_parse(RsSpan cell, RsWeeks *weeks);

/* From `first` to `last`, which may be in the next year; 0 if they make no range. */
guint64 rs_weeks_between(guint first, guint last);

/* "6", "6 7", "1-2", "P3": bit n is period n. 0 if the cell is no such list. */
guint64 rs_periods_parse(RsSpan cell);

static inline guint64 rs_bits_between(guint first, guint last) {
  return (G_MAXUINT64 >> (63 - last)) & (G_MAXUINT64 << first);
}

/* For these three, `bits` must not be 0. */
static inline guint rs_bits_get_lowest(guint64 bits) {
  return (guint)__builtin_ctzll(bits);
}

static inline guint rs_bits_get_highest(guint64 bits) {
  return 63 - (guint)__builtin_clzll(bits);
}

/* Takes the lowest run of set bits out of them. */
static inline void rs_bits_take_run(guint64 *bits, guint *first, guint *last) {
  guint64 rest = *bits & (*bits + (*bits & -*bits));
  *first = rs_bits_get_lowest(*bits);
  *last = rs_bits_get_highest(*bits ^ rest);
  *bits = rest;
}

/* "Weekly", "Every 2 weeks until 2024-11-19", "First Monday of the month", "FREQ=DAILY;COUNT=3".
 * An empty cell, or one such as "Never", is RS_ONCE. */
gboolean rs_repeat_parse(RsSpan cell, RsDateOrder order, RsRepeat *repeat);
/* A last date, or a count such as "12" or "12 times": sets that one in `repeat`. */
gboolean rs_repeat_parse_end(RsSpan cell, RsDateOrder order, RsRepeat *repeat);

/* One item of a list of dates. `last` has no flags unless the item is a range. */
typedef struct {
  RsMoment first, last;
} RsListedDate;

/* Dates, with or without times, and ranges of them: "2024-09-17; 2024-10-21..2024-10-25". Appends
 * each as an RsListedDate. */
gboolean rs_date_list_parse(RsSpan cell, RsDateOrder order, GArray *dates);
