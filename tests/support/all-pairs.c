#include "support/all-pairs.h"

static gboolean overlap(const RsTestBooking *a, const RsTestBooking *b, gint64 gap) {
  gint64 needed = a->whole_days || b->whole_days ? 0 : gap;
  return a->start < b->end + needed && b->start < a->end + needed;
}

/* The changeover holds the room after a booking with times, but not against whole days. */
static gint64 held_from(const RsTestBooking *booking, gint64 gap) {
  return booking->start + (booking->whole_days ? gap : 0);
}

static gboolean holds_at(const RsTestBooking *booking, gint64 moment, gint64 gap) {
  return held_from(booking, gap) <= moment &&
         moment < booking->end + (booking->whole_days ? 0 : gap);
}

static void join(RsTestBooking *bookings, guint count, guint a, guint b) {
  guint kept = MIN(bookings[a].group, bookings[b].group);
  guint dropped = MAX(bookings[a].group, bookings[b].group);
  for (guint i = 0; kept != dropped && i < count; i++)
    if (bookings[i].group == dropped)
      bookings[i].group = kept;
}

guint64 rs_test_all_pairs(RsTestBooking *bookings, guint count, guint capacity, gint64 gap) {
  /* A room is fullest at some booking's start. */
  g_autoptr(GArray) crowded = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (guint i = 0; i < count; i++) {
    bookings[i].overlaps = 0;
    bookings[i].group = i;
    gint64 moment = held_from(&bookings[i], gap);
    guint holding = 0;
    for (guint k = 0; k < count; k++)
      holding += holds_at(&bookings[k], moment, gap);
    if (holding > capacity)
      g_array_append_val(crowded, moment);
  }
  guint64 pairs = 0;
  for (guint a = 0; a < count; a++) {
    for (guint b = 0; b < a; b++) {
      if (!overlap(&bookings[a], &bookings[b], gap))
        continue;
      gboolean conflict = capacity == 1;
      for (guint i = 0; !conflict && i < crowded->len; i++) {
        gint64 moment = g_array_index(crowded, gint64, i);
        conflict = holds_at(&bookings[a], moment, gap) && holds_at(&bookings[b], moment, gap);
      }
      if (!conflict)
        continue;
      pairs++;
      bookings[a].overlaps++;
      bookings[b].overlaps++;
      join(bookings, count, a, b);
    }
  }
  return pairs;
}
