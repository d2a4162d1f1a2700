/* What a suggestion or a plan may touch. All zeros is the default: only guests who have checked in
 * or out are locked. */
#pragma once

#include "timetable/review/review.h"

typedef enum { RS_KEEP_MOST, RS_KEEP_FIRST } RsKeepRule;

typedef struct {
  guint64 position, room;
} RsRefusedMove;

typedef struct {
  RsKeepRule keep;
  gboolean reshuffle; /* bookings that are in no conflict may move too */

  /* A booking that starts before this day, on its own clock, is locked. */
  gboolean has_first_day;
  gint32 first_day;
  /* No time is suggested that starts before this, in seconds since 1970 on the wall clock. */
  gboolean has_now;
  gint64 now;

  /* Each may be NULL. A meeting stands for its whole series. */
  GStrv locks;     /* "COLUMN=VALUE" */
  GArray *pinned;  /* of guint64: positions */
  GArray *refused; /* of RsRefusedMove */
} RsRepairOptions;

/* Shares nothing with `options`, which may be NULL. */
RsRepairOptions rs_repair_options_copy(const RsRepairOptions *options);
void rs_repair_options_clear(RsRepairOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsRepairOptions, rs_repair_options_clear)

void rs_repair_options_pin(RsRepairOptions *options, guint64 position);
void rs_repair_options_refuse(RsRepairOptions *options, guint64 position, guint64 room);
/* Refuses a lock that has no "=", or whose column none of the RsSource has. */
gboolean rs_repair_options_check(const RsRepairOptions *options, GPtrArray *sources,
                                 GError **error);

/* Whether `today` makes sense as the first day: it does not if every booking is past or has no
 * date. It never waits. */
gboolean rs_repair_can_start_on(RsReview *review, gint32 today);
