/* What can be decided about a booking. A booking is always named by its position in the result,
 * and a room by its index there, whatever has been decided since. */
#pragma once

#include "timetable/reader.h"

typedef enum {
  RS_ACTION_MOVE,
  RS_ACTION_RETIME,
  RS_ACTION_REMOVE,
  RS_ACTION_ACCEPT,
  RS_ACTION_UNRESOLVED, /* never decided: what a proposal has to leave as it is */
} RsAction;

typedef struct {
  RsAction action;
  guint64 position;
  guint64 room;      /* to move to */
  gint64 start, end; /* the new time, as in RsBooking */
  /* An acceptance covers the whole conflict that the booking is in now. With RS_NONE for a position
   * it covers all that is left of `group`. */
  guint64 group;
  const char *note; /* may be NULL */
} RsDecision;

/* A decision, or a line of a proposal, in translated words that any thread may keep. */
typedef struct {
  RsAction action;
  guint64 position; /* RS_NONE if it is out of date: its booking has changed or gone */
  guint64 step;     /* of a decision, for rs_review_withdraw() */
  guint64 step_size;
  char *who;         /* the guest; may be "" */
  char *where;       /* "Row 12" or, if it is out of date, the file that it was made in */
  char *room, *when; /* as the file has them */
  char *what;        /* "Move to Room 2" */
  char *note;        /* may be NULL */
} RsShownChange;

void rs_shown_change_free(RsShownChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownChange, rs_shown_change_free)
