/* How much of its open time each room is booked, as the timetable stands, over the days from the
 * first booking to the last. Time that is booked twice counts once, changeovers and closed days do
 * not count, and a room of several units has the time of each. It never changes, and any thread may
 * read it. */
#pragma once

#include "timetable/timetable.h"

#define RS_USAGE_MAX_COLUMNS 48
/* Of the rooms that are used most, and as many of those that are used least. */
#define RS_USAGE_RANKED 15

typedef enum { RS_USAGE_HOURS, RS_USAGE_NIGHTS, RS_USAGE_DAYS, RS_USAGE_PERIODS } RsUsageUnit;

typedef struct {
  double booked, open; /* in the usage's unit */
  /* Of the bookings whose size is known, in rooms whose seats are: each times its length. */
  double people, seats;
} RsUse;

typedef struct {
  char *name;
  RsUse use;
} RsRoomUse;

typedef struct {
  RsUsageUnit unit;
  guint64 n_rooms;
  RsUse total;
  double outside; /* booked time that is not open */
  char *basis;    /* translated: the days and the open hours that count */

  /* For each weekday from Monday, and each hour or period or else the whole day: the share of all
   * rooms that is booked, open or not. It is negative where there is no such day. */
  double heat[7][RS_USAGE_MAX_COLUMNS];
  double hottest;
  guint weekdays; /* worth showing, as are the next; bit 0 is Monday */
  guint first_column, n_columns;
  gboolean has_weekdays; /* else all is on one day, whose row is the last */

  GArray *ranked; /* of RsRoomUse, the most used first: all rooms, or those at the two ends */
  RsStore *rooms;
  RsResult *result;
} RsUsage;

/* Of a complete result that keeps its table. `progress` may be NULL. */
RsUsage *rs_usage_count(RsTimetable *timetable, RsProgress *progress, GError **error);
void rs_usage_free(RsUsage *usage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsUsage, rs_usage_free)

/* `reader` is one of `rooms`. The name lasts until its next call. */
gboolean rs_usage_read_room(RsStoreReader *reader, guint64 room, RsSpan *name, RsUse *use,
                            GError **error);

static inline double rs_use_get_share(const RsUse *use) {
  return use->open > 0 ? use->booked / use->open : 0;
}

#define RS_USAGE_SHADES 4

/* 0 for none, up to RS_USAGE_SHADES for the hottest cells. */
static inline guint rs_usage_get_shade(const RsUsage *usage, double share) {
  return share > 0 ? 1 + (guint)(share / usage->hottest * (RS_USAGE_SHADES - 0.001)) : 0;
}

/* Translated: "50%"; "5 of 10 hours", with the seats filled, if they are known. */
char *rs_usage_say_share(double share);
char *rs_usage_say_room(const RsUsage *usage, const RsUse *use);
/* Translated sentences on all rooms together. */
char *rs_usage_say_total(const RsUsage *usage);
/* Translated: which rooms `ranked` has. */
char *rs_usage_explain_ranked(const RsUsage *usage);
/* Translated: what the heat map shows, its short heads, and what one of its cells is about. */
const char *rs_usage_explain_heat(const RsUsage *usage);
char *rs_usage_name_weekday(const RsUsage *usage, guint weekday);
char *rs_usage_name_column(const RsUsage *usage, guint column);
char *rs_usage_name_cell(const RsUsage *usage, guint weekday, guint column);
