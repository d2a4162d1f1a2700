/* Meetings laid over one another in a week's grid. Those that are alike on the same weekday are one
 * entry, which knows its days. */
#pragma once

#include "export/handouts/writers.h"

#define RS_WEEK_MAX_BREAKS 4

typedef struct {
  guint weekday;  /* 0 is Monday */
  RsPeriod hours; /* seconds of the day */
  gboolean is_all_day;
  char *title, *people, *place;
  GArray *days;        /* of gint32, rising */
  guint lane, n_lanes; /* among those that overlap it */
} RsWeekEntry;

typedef struct {
  GPtrArray *entries;
  GHashTable *by_look;
  gint32 first_day, last_day; /* if it has entries */
  /* Set by rs_week_arrange(). */
  guint most_lanes;
  guint n_weeks;                     /* from the first to the last, but for the breaks */
  gint32 breaks[RS_WEEK_MAX_BREAKS]; /* the Mondays of weeks with nothing, if they are so few */
  guint n_breaks;
  RsPeriod hours; /* of the entries that have times; empty if there are none */
} RsWeek;

RsWeek *rs_week_new(void);
void rs_week_free(RsWeek *week);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWeek, rs_week_free)

/* Adds the parts of it that lie on the days from `first` to `last`, in order of their starts. */
void rs_week_add(RsWeek *week, const RsAppointment *appointment, gint32 first, gint32 last);
void rs_week_arrange(RsWeek *week);
/* Translated: "Nothing in week 7."; NULL if it has no breaks. */
char *rs_week_describe_breaks(const RsWeek *week);
/* Translated: "Weeks 1–6, 8–12" or "11 Jan–8 Feb"; NULL if it meets in every week of the grid. */
char *rs_week_describe_days(const RsWeek *week, const RsWeekEntry *entry, RsCycle cycle);
