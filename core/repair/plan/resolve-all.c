/* Resolve All, on a copy of where the bookings stand:
 *
 *   remove      duplicates go                                                       copies.c
 *   a round     each room names those that must leave            keep-most.c, keep-first.c
 *               and they move to free rooms                                         placing.c
 *   again       with --keep most, those that found none are pinned, so that the next round names
 *               the bookings that they overlap
 *   again       from the start, for as long as moves leave space that others can use
 *   list        those that would still have to leave are unresolved
 *   check       if a row cannot be written in its new room, all is done again, and this time every
 *               move is tested before it is made
 *
 * Each round takes a pass or two over the occupancy, so their number has a bound. */
#include "repair/plan/copies.h"
#include "repair/plan/losers.h"
#include "repair/plan/placing.h"
#include "repair/proposal-private.h"

#define MAX_ROUNDS 6
#define MAX_CYCLES 6

typedef struct {
  RsProposal *proposal;
  RsReview *review;
  RsKeepRule keep;
  RsProgress *progress;
  RsFinder *checker; /* NULL at the first try */
  RsOverlay overlay;
  RsMarks pinned, accepted;
  RsPlacing *placing;
  guint64 n_asked;
  GArray *members; /* of guint64: of the conflict at hand, those that were accepted */
} Work;

static void work_clear(Work *work) {
  rs_overlay_clear(&work->overlay);
  rs_marks_clear(&work->pinned);
  rs_marks_clear(&work->accepted);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static void pin_only_decided(Work *work) {
  const GArray *decided = work->review->decided->list;
  rs_marks_clear(&work->pinned);
  work->pinned = rs_marks_new(work->review->occupancy->n_bookings);
  for (guint i = 0; i < decided->len; i++) {
    const RsDecision *decision = &g_array_index(decided, RsDecision, i);
    rs_marks_set(&work->pinned, decision->position);
  }
}

static gboolean hold_contest(Work *work, RsContest contest, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsSlots) slots = rs_slots_new(review->occupancy, &work->overlay);
  contest.slots = slots;
  contest.scratch = rs_result_get_scratch(review->result);
  contest.memory = rs_resolve_get_memory(review->result) / 4;
  contest.pinned = &work->pinned;
  contest.data = work;
  contest.progress = work->progress;
  return work->keep == RS_KEEP_MOST ? rs_contest_keep_most(&contest, error)
                                    : rs_contest_keep_first(&contest, review->finder, error);
}

static gboolean ask_for_room(gpointer data, const RsSlot *slot, gboolean stuck, GError **error) {
  Work *work = data;
  if (stuck)
    return TRUE;
  work->n_asked++;
  rs_marks_set(&work->pinned, slot->position);
  return rs_placing_ask(work->placing, slot, error);
}

static gboolean run_round(Work *work, guint64 *n_moved, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsPlacing) placing =
      rs_placing_new(review->result, review->occupancy, &work->overlay, review->likeness.kinds,
                     work->checker, work->progress);
  work->placing = placing;
  work->n_asked = 0;
  return hold_contest(work, (RsContest){.lose = ask_for_room}, error) &&
         rs_placing_run(placing, n_moved, error);
}

static gboolean move_losers(Work *work, GError **error) {
  const guint n_rounds = work->keep == RS_KEEP_MOST ? MAX_ROUNDS : 1;
  for (guint cycle = 0; cycle < MAX_CYCLES; cycle++) {
    guint64 n_moved = 0;
    guint64 n_asked = 0;
    pin_only_decided(work);
    for (guint round = 0; round < n_rounds && (round == 0 || (work->n_asked && n_asked > n_moved));
         round++) {
      if (!run_round(work, &n_moved, error))
        return FALSE;
      n_asked += work->n_asked;
    }
    rs_progress_advance(work->progress, n_moved, 1);
    if (!n_moved)
      break;
  }
  return TRUE;
}

static gboolean note_member(gpointer data, const RsSlot *slot, GError **error) {
  const Work *work = data;
  if (rs_marks_get(&work->pinned, slot->position))
    g_array_append_vals(work->members, &slot->position, 1);
  return TRUE;
}

static gboolean note_clash(gpointer data, const RsGroup *clash, GError **error) {
  Work *work = data;
  for (guint i = 0; clash->accepted && i < work->members->len; i++)
    rs_marks_set(&work->accepted, g_array_index(work->members, guint64, i));
  g_array_set_size(work->members, 0);
  return TRUE;
}

static gboolean mark_accepted(Work *work, GError **error) {
  RsReview *review = work->review;
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_auto(RsMarks) visited = rs_marks_new(review->occupancy->n_rooms);
  g_autoptr(RsClashes) clashes =
      rs_clashes_new(review->result, review->occupancy, &work->overlay, review->decided->list,
                     &(RsClashListener){note_member, note_clash, work});
  work->members = members;
  work->accepted = rs_marks_new(review->occupancy->n_bookings);
  for (guint i = 0; i < review->decided->list->len; i++) {
    const RsDecision *decision = &g_array_index(review->decided->list, RsDecision, i);
    if (decision->action != RS_ACTION_ACCEPT || rs_marks_get(&visited, decision->room))
      continue;
    rs_marks_set(&visited, decision->room);
    if (!rs_clashes_visit(clashes, decision->room, RS_ALL_TIME, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean list_loser(gpointer data, const RsSlot *slot, gboolean stuck, GError **error) {
  const Work *work = data;
  RsUnresolved left = {slot->position,
                       slot->flags & RS_SLOT_PART ? RS_LEFT_FIXED : RS_LEFT_NO_ROOM_FREE};
  return rs_marks_get(&work->accepted, slot->position) ||
         rs_store_append(work->proposal->unresolved, &left, sizeof left, error);
}

static gboolean push_changes(Work *work, RsSortStream *sort, RsStore *moves, RsStore *removed,
                             GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsStoreReader) move_reader = rs_store_reader_new(moves);
  g_autoptr(RsStoreReader) removed_reader = rs_store_reader_new(removed);
  guint64 n_moves = rs_store_get_count(moves);
  for (guint64 i = 0; i < n_moves + rs_store_get_count(removed); i++) {
    RsSlot slot = {0};
    if (i < n_moves ? !rs_store_read_into(move_reader, i, &slot, sizeof slot, error)
                    : !rs_store_read_into(removed_reader, i - n_moves, &slot.position,
                                          sizeof slot.position, error))
      return FALSE;
    if (rs_decision_table_find(review->decided, slot.position))
      continue;
    RsDecidedRow change = rs_decided_row_fetch(
        review->finder, i < n_moves ? RS_ACTION_MOVE : RS_ACTION_REMOVE, slot.position, slot.room);
    if (!rs_changes_push(sort, &change, error) || !rs_check_now_and_then(work->progress, i, error))
      return FALSE;
  }
  return rs_finder_check(review->finder, error);
}

static gboolean check_moves(Work *work, RsStore *moves, gboolean *writable, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(moves);
  for (guint64 i = 0; *writable && !work->checker && i < rs_store_get_count(moves); i++) {
    RsSlot slot;
    if (!rs_store_read_into(reader, i, &slot, sizeof slot, error) ||
        !rs_check_now_and_then(work->progress, i, error))
      return FALSE;
    RsPeriod time = rs_occupancy_narrow(review->occupancy, slot.room,
                                        (RsPeriod){slot.from, slot.to}, slot.flags);
    *writable = rs_finder_check_change(review->finder, slot.position, slot.room, time, NULL);
  }
  return rs_finder_check(review->finder, error);
}

static gboolean list_changes(Work *work, RsStore *moves, RsStore *removed, GError **error) {
  RsResult *result = work->review->result;
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(result, 0, 0);
  guint64 counts[RS_ACTION_NONE] = {0};
  if (!push_changes(work, sort, moves, removed, error) ||
      !rs_changes_finish(sort, work->proposal->changes, counts, error))
    return FALSE;
  work->proposal->counts = (RsProposalCounts){counts[RS_ACTION_MOVE], counts[RS_ACTION_REMOVE],
                                              rs_store_get_count(work->proposal->unresolved), 0,
                                              rs_store_get_count(work->proposal->changes)};
  return TRUE;
}

static gboolean try_plan(RsProposal *proposal, RsKeepRule keep, RsFinder *checker,
                         gboolean *writable, RsProgress *progress, GError **error) {
  RsReview *review = proposal->review;
  const RsDecisionTable *decided = review->decided;
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, MAX_CYCLES);
  if (!rs_timetable_get_counts(review->timetable).of_kind[RS_KIND_ROOMS].groups)
    return TRUE;
  g_auto(Work) work = {proposal, review,
                       keep,     progress,
                       checker,  .overlay.gone = rs_marks_new(review->occupancy->n_bookings)};
  for (guint i = 0; i < decided->list->len; i++) {
    guint64 position = g_array_index(decided->list, RsDecision, i).position;
    if (rs_marks_get(&decided->overlay.gone, position))
      rs_marks_set(&work.overlay.gone, position);
  }
  g_autoptr(RsPassingStore) removed = rs_resolve_store_new(review->result);
  if (!rs_overlay_add_arrivals(&work.overlay, review->result, decided->overlay.arrivals, error) ||
      !rs_remove_copies(review, &work.overlay, removed, progress, error) ||
      !move_losers(&work, error))
    return FALSE;
  g_autoptr(RsPassingStore) moves =
      rs_sort_slots(review->result, work.overlay.arrivals, NULL, FALSE, error);
  if (!moves || !check_moves(&work, moves, writable, error))
    return FALSE;
  if (!*writable)
    return TRUE;
  pin_only_decided(&work);
  return mark_accepted(&work, error) &&
         hold_contest(&work, (RsContest){.lose = list_loser}, error) &&
         list_changes(&work, moves, removed, error);
}

gboolean rs_proposal_work_out(RsProposal *proposal, const RsRepairOptions *options,
                              RsProgress *progress, GError **error) {
  const RsKeepRule keep = options->keep;
  gboolean writable = TRUE;
  return try_plan(proposal, keep, NULL, &writable, progress, error) &&
         (writable ||
          try_plan(proposal, keep, proposal->review->finder, &(gboolean){TRUE}, progress, error));
}
