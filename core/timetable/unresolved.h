/* A booking that a plan leaves in its conflict, and why. */
#pragma once

#include "booking/booking.h"
#include "check/result.h"

typedef enum {
  RS_LEFT_NO_ROOM_FREE,
  RS_LEFT_NO_ROOM_FOR_SERIES, /* none is free for all of its meetings */
  RS_LEFT_NO_ROOM_FITS,
  RS_LEFT_OVERBOOKED,
  RS_LEFT_PERSON, /* a clash of people, which only another time solves */
  /* It is locked, as is what it overlaps. */
  RS_LEFT_CHECKED_IN,
  RS_LEFT_BEGUN,
  RS_LEFT_LOCKED,
  RS_LEFT_PINNED,
  RS_LEFT_DECIDED,
  RS_LEFT_FIXED, /* the corrected copy could not hold a move */
} RsLeftReason;

typedef struct {
  guint64 position;
  RsLeftReason reason;
  /* If it is overbooked: so many bookings run at that moment, in the rooms that could take it. */
  gint64 moment;
  guint64 n_bookings, n_rooms;
} RsUnresolved;

/* Translated: "Tue, 3 Mar: 41 bookings for 40 rooms". */
char *rs_unresolved_explain(const RsResult *result, const RsUnresolved *unresolved,
                            const RsBooking *booking);
