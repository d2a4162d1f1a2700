/* One booking, as it stands after the decisions. */
#include "base/line.h"
#include "timetable/review-private.h"

RsFate rs_review_get_fate(RsReview *review, guint64 position) {
  const RsFate *fate = rs_fates_find(review->fates, position);
  if (fate)
    return *fate;
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(review->finder, position, &room);
  return (RsFate){position, room,    room,         {booking.start, booking.end},
                  RS_NONE,  RS_NONE, booking.flags};
}

static gboolean is_removed(const RsReview *review, guint64 position) {
  const RsFate *fate = rs_fates_find(review->fates, position);
  return fate && fate->removed;
}

guint64 rs_review_choose_copy(RsReview *review, guint64 position) {
  if (is_removed(review, position))
    return RS_NONE;
  RsIdentity identity = rs_finder_identify(review->finder, position);
  if (identity.copy > 1)
    return position;
  guint64 room = 0;
  gint64 start = rs_finder_fetch(review->finder, position, &room).start;
  for (identity.copy = identity.copies; identity.copy > 1; identity.copy--) {
    guint64 other = rs_finder_find(review->finder, room, start, &identity);
    if (!is_removed(review, other))
      return other;
  }
  return RS_NONE;
}

RsStanding *rs_review_describe(RsReview *review, guint64 position, GError **error) {
  RsFate fate = rs_review_get_fate(review, position);
  RsBooking booking = rs_finder_fetch(review->finder, position, NULL);
  g_autoptr(RsStanding) standing = g_new0(RsStanding, 1);
  *standing = (RsStanding){
      position,
      fate.room,
      rs_line_of(rs_finder_get_room(review->finder, fate.room).name, RS_MAX_NAME_CHARACTERS),
      {.start = fate.time.from,
       .end = fate.time.to,
       .start_offset = booking.start_offset,
       .end_offset = booking.end_offset,
       .flags = booking.flags,
       .row = {booking.row.file, booking.row.number}},
      rs_view_name_booking(rs_finder_get_reader(review->finder), &booking.row),
      fate.moved,
      fate.retimed,
      fate.removed,
      .step = fate.step,
      .can_change = !fate.removed && !(fate.flags & RS_BOOKING_PART),
  };
  standing->can_remove = rs_review_choose_copy(review, position) != RS_NONE;
  if (fate.accepted_in != RS_NONE)
    standing->note = g_strdup(rs_ledger_get_step(review->ledger, fate.accepted_in)->note);
  return rs_finder_check(review->finder, error) ? g_steal_pointer(&standing) : NULL;
}

RsStanding *rs_review_get_standing(RsReview *review, guint64 position, GError **error) {
  RS_LOCKED(&review->lock);
  return rs_review_describe(review, position, error);
}

void rs_standing_free(RsStanding *standing) {
  g_free(standing->room_name);
  g_free(standing->who);
  g_free(standing->note);
  g_free(standing);
}
