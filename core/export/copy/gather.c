#include "export/copy/gather.h"

#include "export/copy/twins.h"
#include "repair/proposal-private.h"
#include "timetable/review/review-private.h"

static gboolean push_decision(RsReview *review, RsSortStream *sort, const RsDecision *decision,
                              GError **error) {
  const gboolean applies[] = {
      decision->moved && !decision->removed,
      decision->retimed && !decision->removed && !(decision->flags & RS_BOOKING_PERSON),
      decision->removed && !(decision->flags & (RS_BOOKING_EXTRA | RS_BOOKING_PERSON)),
      decision->action == RS_ACTION_ACCEPT && !decision->removed};
  for (RsAction action = 0; action < G_N_ELEMENTS(applies); action++) {
    if (!applies[action])
      continue;
    RsDecidedRow change =
        rs_decided_row_fetch(review->finder, RS_ACTION_MOVE, decision->position, decision->room);
    change.decision = *decision;
    change.decision.action = action;
    if (!rs_changes_push(sort, &change, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean push_decided(RsReview *review, RsSortStream *sort, RsProgress *progress,
                             GError **error) {
  const RsArray *decided = review->decided->list;
  for (guint i = 0; i < decided->len; i++)
    if (!push_decision(review, sort, RS_ARRAY_AT(decided, RsDecision, i), error) ||
        !rs_check_now_and_then(progress, i, error))
      return FALSE;
  return rs_finder_check(review->finder, error);
}

/* Returns the proposal's own changes if there are no others; else `all`, filled. */
static RsStore *merge(RsReview *review, RsProposal *proposal, RsStore *all, RsProgress *progress,
                      GError **error) {
  RS_LOCKED(&review->lock);
  if (proposal && !rs_review_check_revision(review, proposal->revision, error))
    return NULL;
  if (!review->decided->list->len)
    return proposal ? proposal->changes : all;
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(review->result, 0, 0);
  gboolean gathered = push_decided(review, sort, progress, error) &&
                      (!proposal || rs_changes_push_all(sort, proposal->changes, error)) &&
                      rs_changes_finish(sort, all, NULL, error);
  return gathered ? all : NULL;
}

gboolean rs_gather_changes(RsGathered *gathered, RsReview *review, RsProposal *proposal,
                           gboolean with_twins, RsProgress *progress, GError **error) {
  gathered->merged = rs_resolve_store_new(review->result);
  gathered->with_twins = rs_resolve_store_new(review->result);
  gathered->changes = merge(review, proposal, gathered->merged, progress, error);
  if (gathered->changes && with_twins)
    gathered->changes = rs_changes_add_twins(review->result, gathered->changes,
                                             gathered->with_twins, progress, error);
  return gathered->changes != NULL;
}

void rs_gathered_clear(RsGathered *gathered) {
  g_clear_pointer(&gathered->merged, rs_store_discard);
  g_clear_pointer(&gathered->with_twins, rs_store_discard);
}
