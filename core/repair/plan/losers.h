/* Chooses the bookings that must leave a room, so that it never holds more than it takes. */
#pragma once

#include "timetable/finder.h"
#include "timetable/slots.h"

typedef struct {
  RsSlots *slots;
  RsScratch *scratch;
  gsize memory;
  guint64 n_rooms; /* it may take in the people after them */
  /* These stay, as do arrivals. */
  const RsMarks *locked, *pinned;
  const RsMarks *absent; /* may be NULL */
  /* A loser that is `stuck` cannot be moved, though others that cannot fill its room. */
  gboolean (*lose)(gpointer data, const RsSlot *slot, gboolean stuck, GError **error);
  gpointer data;
  RsProgress *progress;
} RsContest;

static inline gboolean rs_contest_pins(const RsContest *contest, const RsSlot *slot) {
  return slot->flags & RS_SLOT_ARRIVED || rs_marks_get(contest->locked, slot->position) ||
         rs_marks_get(contest->pinned, slot->position);
}

static inline gboolean rs_contest_includes(const RsContest *contest, const RsSlot *slot) {
  return !(slot->flags & RS_SLOT_UNCHECKED) &&
         !(contest->absent && rs_marks_get(contest->absent, slot->position));
}

/* Both go through every room. */

/* As few as possible leave. */
gboolean rs_contest_keep_most(const RsContest *contest, GError **error);
/* A booking stays if it fits beside those of earlier rows that stay. */
gboolean rs_contest_keep_first(const RsContest *contest, RsFinder *finder, GError **error);
