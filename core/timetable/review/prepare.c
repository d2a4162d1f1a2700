/* How one booking stands, and from what a user asks for it to the decisions that are saved, or the
 * reason why there are none. */
#include "base/error.h"
#include "timetable/review/review-private.h"

#include <glib/gi18n-lib.h>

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

typedef struct {
  RsReview *review;
  const RsDecision *decision;
  GArray *decisions;
  guint n_kept; /* those after them are of the conflict at hand */
  guint64 n_members;
  gboolean meant;
} Acceptance;

static gboolean add_member(gpointer data, const RsSlot *slot, GError **error) {
  Acceptance *acceptance = data;
  const RsDecision *decision = acceptance->decision;
  acceptance->meant |= slot->position == decision->position;
  RsDecision member = {RS_ACTION_ACCEPT, slot->position};
  if (rs_ledger_check_space(acceptance->review->ledger, ++acceptance->n_members, NULL))
    g_array_append_val(acceptance->decisions, member);
  return TRUE;
}

static gboolean keep_if_meant(gpointer data, const RsGroup *clash, GError **error) {
  Acceptance *acceptance = data;
  if (acceptance->meant) {
    if (!rs_ledger_check_space(acceptance->review->ledger, acceptance->n_members, error))
      return FALSE;
    acceptance->n_kept = acceptance->decisions->len;
  }
  acceptance->n_members = g_array_set_size(acceptance->decisions, acceptance->n_kept)->len;
  acceptance->meant = FALSE;
  return TRUE;
}

static gboolean add_acceptance(RsReview *review, const RsDecision *decision, GArray *decisions,
                               GError **error) {
  guint64 room = rs_review_look_up(review, decision->position).room;
  Acceptance acceptance = {review, decision, decisions};
  g_autoptr(RsClashes) clashes = rs_clashes_new(
      review->result, review->occupancy, &review->decided->overlay, review->decided->list,
      &(RsClashListener){add_member, keep_if_meant, &acceptance});
  return rs_clashes_visit(clashes, room, RS_ALL_TIME, error) &&
         (decisions->len ||
          rs_fail(error, RS_ERROR_OPTION, _("There is no overlap left to accept here.")));
}

static gboolean add_removal(RsReview *review, const RsDecision *decision, GArray *decisions,
                            GError **error) {
  RsDecision removal = {RS_ACTION_REMOVE, rs_review_choose_copy(review, decision->position)};
  if (removal.position == RS_NONE)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Only a duplicate can be removed, and no other row is the same as this one."));
  g_array_append_val(decisions, removal);
  return TRUE;
}

static gboolean add_change(RsReview *review, const RsDecision *decision, GArray *decisions,
                           GError **error) {
  RsDecision now = rs_review_look_up(review, decision->position);
  if (now.removed)
    return rs_fail(error, RS_ERROR_OPTION, _("This booking has been removed."));
  if (now.flags & RS_BOOKING_PART)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("This row stands for several meetings or rooms, so one of them cannot be "
                     "changed alone. Change the other booking, or accept the overlap."));
  gboolean moves = decision->action == RS_ACTION_MOVE;
  guint64 index = moves ? decision->room : now.room;
  RsPeriod time = moves ? now.time : decision->time;
  if (time.to <= time.from)
    return rs_fail(error, RS_ERROR_OPTION, _("The end must be after the start."));
  if (index == now.room && time.from == now.time.from && time.to == now.time.to)
    return TRUE;
  g_array_append_vals(decisions, decision, 1);
  return rs_finder_check_change(review->finder, decision->position, index, time, error);
}

GArray *rs_review_prepare(RsReview *review, const RsDecision *decision, GError **error) {
  RsCounts counts = rs_result_get_counts(review->result);
  gboolean accepts = decision->action == RS_ACTION_ACCEPT;
  g_assert(decision->position < counts.bookings);
  g_assert(decision->action == RS_ACTION_MOVE ? decision->room < counts.rooms
                                              : decision->action != RS_ACTION_NONE);
  g_autoptr(GArray) decisions = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  g_autoptr(GError) refusal = NULL;
  if (accepts)
    add_acceptance(review, decision, decisions, &refusal);
  else if (decision->action == RS_ACTION_REMOVE)
    add_removal(review, decision, decisions, &refusal);
  else
    add_change(review, decision, decisions, &refusal);
  /* A read that failed may be the true cause of a refusal. */
  if (!rs_finder_check(review->finder, error))
    return NULL;
  return rs_error_pass_on(&refusal, error) ? g_steal_pointer(&decisions) : NULL;
}
