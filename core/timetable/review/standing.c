/* One booking, as it stands after the decisions. */
#include "base/line.h"
#include "timetable/review/review-private.h"

RsDecision rs_review_look_up(RsReview *review, guint64 position) {
  const RsDecision *found = rs_decision_table_find(review->decided, position);
  if (found)
    return *found;
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(review->finder, position, &room);
  return rs_decision_none(position, room, &booking);
}

static gboolean is_removed(const RsReview *review, guint64 position) {
  const RsDecision *found = rs_decision_table_find(review->decided, position);
  return found && found->removed;
}

guint64 rs_review_choose_copy(RsReview *review, guint64 position) {
  if (is_removed(review, position))
    return RS_NONE;
  RsIdentity identity = rs_finder_identify_copy(review->finder, position);
  if (identity.copy > 1)
    return position;
  guint64 room = 0;
  gint64 start = rs_finder_fetch(review->finder, position, &room).start;
  for (identity.copy = identity.copies; identity.copy > 1; identity.copy--) {
    guint64 other = rs_finder_find_copy(review->finder, room, start, &identity);
    if (!is_removed(review, other))
      return other;
  }
  return RS_NONE;
}

gboolean rs_review_get_decision(RsReview *review, guint64 position, RsDecision *decision,
                                GError **error) {
  RS_LOCKED(&review->lock);
  *decision = rs_review_look_up(review, position);
  return rs_finder_check(review->finder, error);
}

gboolean rs_review_can_remove(RsReview *review, guint64 position, gboolean *can, GError **error) {
  RS_LOCKED(&review->lock);
  *can = rs_review_choose_copy(review, position) != RS_NONE;
  return rs_finder_check(review->finder, error);
}
