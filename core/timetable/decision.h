/* What can be decided about a booking. A booking is always named by its position in the result,
 * and a room by its index there, whatever has been decided since. */
#pragma once

#include "booking/booking.h"
#include "reading/twins.h"
#include "table/values/calendar.h"

/* In place of an index or a position. */
#define RS_NONE G_MAXUINT64

typedef enum {
  RS_ACTION_MOVE,
  RS_ACTION_RETIME,
  RS_ACTION_REMOVE,
  RS_ACTION_ACCEPT,
  RS_ACTION_NONE, /* in a proposal, the booking is left unresolved */
} RsAction;

/* Whoever decides fills in the action, the position, and the one of the next three that the action
 * needs. One that a review hands out is whole: it says how the booking stands after all that has
 * been decided about it, and its action is the last of those. */
typedef struct {
  RsAction action;
  guint64 position;
  guint64 room;
  RsPeriod time;
  const char *note; /* of an acceptance, or NULL; a review's lasts as long as the review */

  guint64 step; /* RS_NONE if nothing has been decided */
  /* As in the result. */
  guint64 home;
  RsPeriod booked;
  guint flags; /* RsBookingFlags */
  guint moved : 1, retimed : 1, removed : 1;
  RsRowId row;

  /* For whoever decides. A new room or time is for all meetings of a series that stand as this one
   * does, unless it is for this one alone, or they are before it and before the first day. */
  guint is_alone : 1, has_first_day : 1;
  /* The time was typed or dragged to, and so is reckoned with the offsets that the booking has now.
   */
  guint is_on_the_clock : 1;
  gint32 first_day;
} RsDecision;

/* The step that accepted the whole conflict that the booking was in, or RS_NONE. */
static inline guint64 rs_decision_get_acceptance(const RsDecision *decision) {
  return decision->action == RS_ACTION_ACCEPT ? decision->step : RS_NONE;
}

static inline gboolean rs_decision_can_change(const RsDecision *decision) {
  return !decision->removed && !(decision->flags & (RS_BOOKING_FIXED | RS_BOOKING_PERSON));
}

/* Whether the booking is now somewhere else. */
static inline gboolean rs_decision_arrives(const RsDecision *decision) {
  return (decision->moved || decision->retimed) && !decision->removed;
}

/* Of a booking that nothing has been decided about. */
static inline RsDecision rs_decision_none(guint64 position, guint64 room,
                                          const RsBooking *booking) {
  RsPeriod time = {booking->start, booking->end};
  return (RsDecision){
      RS_ACTION_NONE, position, room, time,           NULL,
      RS_NONE,        room,     time, booking->flags, .row = rs_row_get_id(&booking->row)};
}

/* What a saved decision comes to in the export at hand. */
typedef enum {
  RS_DECISION_APPLIED,
  RS_DECISION_DONE,        /* the export holds the change already */
  RS_DECISION_OUT_OF_DATE, /* its booking has changed or gone, or cannot be told from another */
  RS_N_DECISION_STATES,
} RsDecisionState;

/* A decision, or a line of a proposal, in translated words that any thread may keep. */
typedef struct {
  RsAction action;
  guint64 position; /* RS_NONE if its booking is not here */
  guint64 step;     /* of a decision, for rs_review_withdraw() */
  guint64 step_size;
  char *who;         /* the guest; may be "" */
  char *where;       /* "Row 12" or, with no position, the file that it was made in */
  char *room, *when; /* as the file has them */
  char *what;        /* "Move to Room 2" */
  char *note;        /* may be NULL */
  RsDecisionState state;
  /* Only in a proposal. */
  guint64 new_room;   /* of a move */
  guint64 n_meetings; /* that the line stands for; `position` is the first */
  guint size, seats;  /* how many come, and the new room's seats; 0 if that is not known */
  gboolean of_people; /* an unresolved clash of people: `room` names the person */
} RsShownChange;

void rs_shown_change_free(RsShownChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShownChange, rs_shown_change_free)
