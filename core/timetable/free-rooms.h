/* Which rooms fit and are free at some time, as the timetable stands. A room is free if one more
 * booking there would cause no conflict, and no problem row might hold it. With no dates it must be
 * so in every week. */
#pragma once

#include "timetable/clock.h"
#include "timetable/review/review.h"

#define RS_MAX_FREE_ROOMS 100000
#define RS_MAX_OTHER_TIMES 5

typedef struct {
  const char *from, *to; /* see rs_clock_parse() */
  guint seats;           /* 0 for any */
  const char *features;  /* "projector; sink", or NULL */
  guint max_rooms;       /* that are listed */
  gint64 now;            /* on the wall clock, or 0: if the time is later, so are all others */
} RsFreeQuery;

typedef struct {
  char *name;
  char *features;     /* may be "" */
  guint seats;        /* 0 if not known */
  gboolean is_unsure; /* the seats or features that were asked for are not known of it */
  guint64 order;      /* among rooms of the same size */
} RsOfferedRoom;

typedef struct {
  RsAskedTime time;
  char *from, *to;    /* as a query would have them */
  RsOfferedRoom room; /* the smallest that is free then */
} RsOtherTime;

typedef struct {
  RsAskedTime time;
  guint64 n_free;
  GArray *rooms;     /* of RsOfferedRoom, the smallest first, and those of unknown size last */
  gboolean any_fits; /* free or not */
  /* Of RsOtherTime, if no room is free: the nearest first, within a year. If the time is within
   * the open hours, so are these. */
  GArray *other_times;
  GPtrArray *notes; /* translated sentences on what the answer cannot tell; ends with NULL */
} RsFreeRooms;

/* `clock` is that of the review's result. */
RsFreeRooms *rs_free_rooms_find(RsReview *review, const RsClock *clock, const RsFreeQuery *query,
                                RsProgress *progress, GError **error);
void rs_free_rooms_free(RsFreeRooms *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFreeRooms, rs_free_rooms_free)

/* Translated: "3 rooms are free", and "12 seats; projector". The second may be "". */
char *rs_free_rooms_headline(const RsResult *result, const RsFreeRooms *found);
char *rs_offered_room_describe(const RsOfferedRoom *room);
