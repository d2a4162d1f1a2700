/* Resolve All, on a copy of where the bookings stand:
 *
 *   survey      what is in conflict is locked, or a series, or neither
 *   remove      duplicates go                                                       copies.c
 *   a round     each room names those that must leave            keep-most.c, keep-first.c
 *               and they move to free rooms, unless they are a series               placing.c
 *   again       with --keep most, those that found none are pinned, so that the next round names
 *               the bookings that they overlap
 *   again       from the start, for as long as moves leave space that others can use
 *   check       if a row cannot be written in its new room, all is done again, and this time every
 *               move is tested before it is made
 *   shuffle     series, tentative bookings, scarce rooms and a reshuffle need a search    tiling.c
 *   list        those that would still have to leave are unresolved                 reasons.c
 *
 * Each round takes a pass or two over the occupancy, so their number has a bound. */
#include "repair/plan/copies.h"
#include "repair/plan/losers.h"
#include "repair/plan/placing.h"
#include "repair/proposal-private.h"

#define MAX_ROUNDS 6
#define MAX_CYCLES 6
/* After a cycle with fewer moves than that, the next would hardly find one. */
#define BOOKINGS_PER_MOVE 20000
/* Of the progress. */
#define CYCLE_SHARE 1000
#define RESHUFFLE_SHARE 100000

typedef struct {
  RsPlanDraft draft;
  RsProposal *proposal;
  RsReview *review;
  RsKeepRule keep;
  RsProgress *progress;
  gboolean checks; /* not at the first try */
  RsMarks locked;  /* or decided */
  RsMarks series, pinned, accepted;
  gboolean needs_search;
  RsPlacing *placing;
  guint64 n_asked;
  gboolean is_later_round;
  GArray *members; /* of guint64: of the conflict at hand, those that were accepted */
  RsStore *losers; /* of RsSlot */
} Work;

static void work_clear(Work *work) {
  RsPlanDraft *draft = &work->draft;
  RsMarks *all[] = {&draft->movable, &draft->troubled, &draft->stopgaps, &draft->unplaced,
                    &work->locked,   &work->series,    &work->pinned,    &work->accepted};
  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    rs_marks_clear(all[i]);
  rs_overlay_clear(&draft->overlay);
  g_clear_pointer(&draft->kinds, rs_store_discard);
  rs_permit_free(draft->permit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static void unpin_all(Work *work) {
  rs_marks_clear(&work->pinned);
  work->pinned = rs_marks_new(work->review->occupancy->n_bookings);
}

static void note_conflict(Work *work, const RsConflict *conflict) {
  RsPlanDraft *draft = &work->draft;
  const guint flags = conflict->booking.flags;
  const RsStanding standing = rs_permit_judge(draft->permit, &conflict->booking, conflict->room);
  if (standing.is_locked || (flags & RS_BOOKING_PART && !(flags & RS_BOOKING_MEETING) &&
                             !rs_permit_can_rewrite(draft->permit, conflict->position))) {
    rs_marks_set(&work->locked, conflict->position);
    return;
  }
  if (work->keep == RS_KEEP_MOST)
    rs_marks_set(&draft->movable, conflict->position);
  if (flags & RS_BOOKING_MEETING)
    rs_marks_set(&work->series, conflict->position);
  if (flags & RS_BOOKING_MEETING || (standing.is_tentative && work->keep == RS_KEEP_MOST)) {
    rs_marks_set(&draft->troubled, conflict->room);
    work->needs_search = TRUE;
  }
}

static gboolean survey(Work *work, GError **error) {
  const RsDecisionTable *decided = work->review->decided;
  for (guint i = 0; i < decided->list->len; i++) {
    guint64 position = RS_ARRAY_AT(decided->list, RsDecision, i)->position;
    rs_marks_set(&work->locked, position);
    if (rs_marks_get(&decided->overlay.gone, position))
      rs_marks_set(&work->draft.overlay.gone, position);
  }
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(work->review->timetable);
  const guint64 count = rs_view_get_counts(reader).of_kind[RS_KIND_ROOMS].bookings_in_conflict;
  for (guint64 i = 0; i < count; i++) {
    const RsConflict conflict = rs_view_conflict(reader, i);
    if (!rs_check_now_and_then(work->progress, i, error))
      return FALSE;
    if (!rs_marks_get(&work->locked, conflict.position))
      note_conflict(work, &conflict);
  }
  return rs_view_reader_check(reader, error) && rs_permit_check(work->draft.permit, error);
}

static gboolean hold_contest(Work *work, RsContest contest, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsSlots) slots = rs_slots_new(review->occupancy, &work->draft.overlay);
  contest.slots = slots;
  contest.scratch = rs_result_get_scratch(review->result);
  contest.memory = rs_resolve_get_memory(review->result) / 4;
  contest.n_rooms = MAX(contest.n_rooms, review->occupancy->n_rooms);
  contest.locked = &work->locked;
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
  if (work->is_later_round && work->draft.options->reshuffle) {
    rs_marks_set(&work->draft.stopgaps, slot->position);
    rs_marks_set(&work->draft.troubled, slot->room);
    work->needs_search = TRUE;
  }
  if (work->keep == RS_KEEP_FIRST)
    rs_marks_set(&work->draft.movable, slot->position);
  return rs_marks_get(&work->series, slot->position) || rs_placing_ask(work->placing, slot, error);
}

static gboolean run_round(Work *work, guint64 *n_moved, GError **error) {
  g_autoptr(RsPlacing) placing = rs_placing_new(&work->draft, work->checks);
  work->placing = placing;
  work->n_asked = 0;
  return hold_contest(work, (RsContest){.lose = ask_for_room}, error) &&
         rs_placing_run(placing, n_moved, error);
}

static gboolean move_losers(Work *work, GError **error) {
  const guint n_rounds = work->keep == RS_KEEP_MOST ? MAX_ROUNDS : 1;
  guint cycle = 0;
  while (cycle++ < MAX_CYCLES) {
    guint64 n_moved = 0;
    guint64 n_asked = 0;
    unpin_all(work);
    for (guint round = 0; round < n_rounds && (round == 0 || (work->n_asked && n_asked > n_moved));
         round++) {
      if (!run_round(work, &n_moved, error))
        return FALSE;
      n_asked += work->n_asked;
      work->is_later_round = TRUE;
    }
    rs_progress_advance(work->progress, n_moved, CYCLE_SHARE);
    if (n_moved <= work->review->occupancy->n_bookings / BOOKINGS_PER_MOVE)
      break;
  }
  rs_progress_advance(work->progress, 0,
                      (guint64)(MAX_CYCLES - MIN(cycle, MAX_CYCLES)) * CYCLE_SHARE);
  return TRUE;
}

static gboolean note_loser(gpointer data, const RsSlot *slot, gboolean stuck, GError **error) {
  Work *work = data;
  RsPlanDraft *draft = &work->draft;
  if (stuck)
    return TRUE;
  rs_marks_set(&draft->movable, slot->position);
  rs_marks_set(&draft->unplaced, slot->position);
  rs_marks_set(&draft->troubled, slot->room);
  work->needs_search |= draft->options->reshuffle || rs_permit_is_choosy(draft->permit);
  return TRUE;
}

static gboolean shuffle(Work *work, GError **error) {
  RsPlanDraft *draft = &work->draft;
  const gboolean reshuffles = draft->options->reshuffle;
  if (!work->needs_search && !reshuffles && !rs_permit_is_choosy(draft->permit))
    return TRUE;
  return hold_contest(work, (RsContest){.lose = note_loser}, error) &&
         (!work->needs_search ||
          rs_plan_draft_shuffle(draft, reshuffles ? RESHUFFLE_SHARE : CYCLE_SHARE, error));
}

static gboolean note_member(gpointer data, const RsSlot *slot, GError **error) {
  const Work *work = data;
  if (rs_plan_draft_is_decided(&work->draft, slot->position))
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
  g_auto(RsMarks) visited = rs_marks_new(review->occupancy->n_resources);
  g_autoptr(RsClashes) clashes =
      rs_clashes_new(review->result, review->occupancy, &work->draft.overlay, review->decided->list,
                     &(RsClashListener){note_member, note_clash, work});
  work->members = members;
  work->accepted = rs_marks_new(review->occupancy->n_bookings);
  for (guint i = 0; i < review->decided->list->len; i++) {
    const RsDecision *decision = RS_ARRAY_AT(review->decided->list, RsDecision, i);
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
  return rs_marks_get(&work->accepted, slot->position) ||
         rs_store_append(work->losers, slot, sizeof *slot, error);
}

static gboolean list_if_unplaced(gpointer data, const RsSlot *slot, GError **error) {
  const Work *work = data;
  return !rs_marks_get(&work->draft.unplaced, slot->position) ||
         list_loser(data, slot, FALSE, error);
}

/* A search has chosen them, and of a series only some meetings are in conflict. */
static gboolean list_unplaced(Work *work, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsClashes) clashes =
      rs_clashes_new(review->result, review->occupancy, &work->draft.overlay, review->decided->list,
                     &(RsClashListener){list_if_unplaced, NULL, work});
  for (guint64 room = 0; room < review->occupancy->n_rooms; room++)
    if (!rs_check_now_and_then(work->progress, room, error) ||
        !rs_clashes_visit(clashes, room, RS_ALL_TIME, error))
      return FALSE;
  return TRUE;
}

static gboolean list_unresolved(Work *work, GError **error) {
  RsReview *review = work->review;
  g_autoptr(RsPassingStore) losers = rs_resolve_store_new(review->result);
  work->losers = losers;
  const RsContest contest = {.n_rooms = review->occupancy->n_resources,
                             .absent = work->needs_search ? &work->draft.unplaced : NULL,
                             .lose = list_loser};
  if (!mark_accepted(work, error) || !hold_contest(work, contest, error) ||
      (work->needs_search && !list_unplaced(work, error)))
    return FALSE;
  g_autoptr(RsPassingStore) sorted = rs_sort_slots(review->result, losers, NULL, TRUE, error);
  return sorted && rs_plan_draft_explain(&work->draft, sorted, work->proposal, error);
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
  for (guint64 i = 0; *writable && !work->checks && i < rs_store_get_count(moves); i++) {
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
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(work->review->result, 0, 0);
  return push_changes(work, sort, moves, removed, error) &&
         rs_changes_finish(sort, work->proposal->changes, NULL, error);
}

static RsStore *list_moves(const Work *work, GError **error) {
  return rs_sort_slots(work->review->result, work->draft.overlay.arrivals, NULL, FALSE, error);
}

static gboolean try_plan(RsProposal *proposal, const RsRepairOptions *options, gboolean checks,
                         gboolean *writable, RsProgress *progress, GError **error) {
  RsReview *review = proposal->review;
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0,
                    MAX_CYCLES * CYCLE_SHARE +
                        (options->reshuffle ? RESHUFFLE_SHARE : CYCLE_SHARE));
  if (!review->counts.groups)
    return TRUE;
  const guint64 count = review->occupancy->n_bookings;
  g_auto(Work) work = {{review,
                        options,
                        rs_permit_new(review, options),
                        NULL,
                        progress,
                        {rs_marks_new(count)},
                        rs_marks_new(count),
                        rs_marks_new(review->occupancy->n_rooms),
                        rs_marks_new(count),
                        rs_marks_new(count)},
                       proposal,
                       review,
                       options->keep,
                       progress,
                       checks,
                       rs_marks_new(count),
                       rs_marks_new(count)};
  RsPlanDraft *draft = &work.draft;
  g_autoptr(RsPassingStore) removed = rs_resolve_store_new(review->result);
  if (!rs_permit_list_kinds(draft->permit, &draft->kinds, progress, error) ||
      !survey(&work, error) ||
      !rs_overlay_add_arrivals(&draft->overlay, review->result, review->decided->overlay.arrivals,
                               error) ||
      !rs_remove_copies(draft, removed, error) || !move_losers(&work, error))
    return FALSE;
  g_autoptr(RsPassingStore) moves = list_moves(&work, error);
  if (!moves || !check_moves(&work, moves, writable, error))
    return FALSE;
  if (!*writable)
    return TRUE;
  unpin_all(&work);
  if (!shuffle(&work, error))
    return FALSE;
  if (work.needs_search) {
    rs_store_discard(moves);
    moves = list_moves(&work, error);
  }
  return moves && list_unresolved(&work, error) && list_changes(&work, moves, removed, error);
}

gboolean rs_proposal_work_out(RsProposal *proposal, const RsRepairOptions *options,
                              RsProgress *progress, GError **error) {
  gboolean writable = TRUE;
  return try_plan(proposal, options, FALSE, &writable, progress, error) &&
         (writable || try_plan(proposal, options, TRUE, &(gboolean){TRUE}, progress, error));
}
