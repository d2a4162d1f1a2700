#include "base/error.h"
#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"
#include "check/room-reader.h"
#include "repair/proposal-private.h"
#include "timetable/review/review-private.h"
#include "timetable/shown.h"

#include <glib/gi18n-lib.h>

/* The meetings of a series that moves are one line. Changes are by row, and then by old room. */
static gboolean count_changes(RsProposal *proposal, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(proposal->changes);
  g_autoptr(GString) last_room = g_string_new(NULL);
  RsProposalCounts *counts = &proposal->counts;
  RsRowId last_row = 0;
  for (guint64 i = 0; i < rs_store_get_count(proposal->changes); i++) {
    RsDecidedRow change;
    if (!rs_changes_read(reader, i, &change, error))
      return FALSE;
    const gboolean is_new_row = rs_row_get_id(&change.booking.row) != last_row;
    if (!is_new_row &&
        rs_span_equal(change.booking.room_key, (RsSpan){last_room->str, last_room->len}))
      continue;
    last_row = rs_row_get_id(&change.booking.row);
    rs_string_append_span(g_string_truncate(last_room, 0), change.booking.room_key);
    *(change.decision.action == RS_ACTION_MOVE ? &counts->moved : &counts->removed) +=
        is_new_row != 0;
    counts->changes++;
    if (!rs_store_append(proposal->lines, &i, sizeof i, error))
      return FALSE;
  }
  return rs_store_append(proposal->lines, &(guint64){rs_store_get_count(proposal->changes)},
                         sizeof(guint64), error);
}

RsProposal *rs_proposal_new(RsReview *review, const RsRepairOptions *options, RsProgress *progress,
                            GError **error) {
  const RsRepairOptions defaults = {0};
  options = options ? options : &defaults;
  if (!rs_repair_options_check(options, rs_result_get_sources(review->result), error) ||
      !rs_review_refresh(review, error))
    return NULL;
  RS_LOCKED(&review->lock);
  g_autoptr(RsProposal) proposal = g_atomic_rc_box_new0(RsProposal);
  proposal->review = rs_review_ref(review);
  proposal->revision = review->counts.revision;
  proposal->changes = rs_resolve_store_new(review->result);
  proposal->lines = rs_resolve_store_new(review->result);
  proposal->unresolved = rs_resolve_store_new(review->result);
  return rs_proposal_work_out(proposal, options, progress, error) && count_changes(proposal, error)
             ? g_steal_pointer(&proposal)
             : NULL;
}

RsProposal *rs_proposal_ref(RsProposal *proposal) {
  return g_atomic_rc_box_acquire(proposal);
}

static void clear(gpointer data) {
  RsProposal *proposal = data;
  rs_store_discard(proposal->changes);
  rs_store_discard(proposal->lines);
  rs_store_discard(proposal->unresolved);
  rs_review_unref(proposal->review);
}

void rs_proposal_unref(RsProposal *proposal) {
  g_atomic_rc_box_release_full(proposal, clear);
}

RsProposalCounts rs_proposal_get_counts(const RsProposal *proposal) {
  return proposal->counts;
}

gboolean rs_proposal_may_gain(const RsProposal *proposal) {
  return proposal->may_gain;
}

char *rs_proposal_describe_gain(const RsProposal *plain, const RsProposal *reshuffled) {
  const RsProposalCounts before = plain->counts, after = reshuffled->counts;
  if (after.unresolved >= before.unresolved)
    return NULL;
  g_autofree char *left = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s is left.", "%s are left.", before.unresolved),
      before.unresolved);
  guint64 more = after.moved - MIN(after.moved, before.moved);
  g_autofree char *cost =
      more ? rs_words_counted(
                 /* Translators: the subject of a sentence that goes on with "clears them". */
                 g_dngettext(GETTEXT_PACKAGE, "Moving %s more booking", "Moving %s more bookings",
                             more),
                 more)
           : g_strdup(_("Moving other bookings"));
  g_autofree char *cleared = rs_words_count(before.unresolved - after.unresolved);
  if (after.unresolved)
    /* Translators: "26 are left.", "Moving 47 more bookings", and a number. */
    return g_strdup_printf(_("%1$s %2$s clears %3$s of them."), left, cost, cleared);
  return g_strdup_printf(
      /* Translators: "26 are left." and "Moving 47 more bookings". */
      g_dngettext(GETTEXT_PACKAGE, "%1$s %2$s clears it.", "%1$s %2$s clears them.",
                  before.unresolved),
      left, cost);
}

static char *describe(const RsResult *result, const RsDecidedRow *change) {
  const RsBooking new_times = rs_result_retime(result, &change->booking, change->decision.time);
  if (change->decision.action != RS_ACTION_NONE)
    return rs_change_describe(change->decision.action, change->room_name, &new_times);
  g_autofree char *why = rs_unresolved_explain(result, &change->unresolved, &change->booking);
  /* Translators: %s says why. */
  return g_strdup_printf(_("Unresolved. %s"), why);
}

static RsShownChange *show(RsFinder *finder, const RsDecidedRow *change, guint64 n_meetings) {
  const RsBooking *booking = &change->booking;
  char *guest = rs_view_guest(rs_finder_get_reader(finder), &booking->row);
  RsShownChange *shown = g_new(RsShownChange, 1);
  *shown = (RsShownChange){
      change->decision.action,
      change->decision.position,
      RS_NONE,
      .who = guest ? guest : g_strdup(""),
      .where = rs_shown_name_row(rs_finder_get_reader(finder), &booking->row),
      .room = rs_line_of(booking->room, RS_MAX_NAME_CHARACTERS),
      .when = rs_when_span(booking),
      .what = describe(rs_view_reader_get_result(rs_finder_get_reader(finder)), change),
      .new_room = change->decision.room,
      .n_meetings = n_meetings,
      .of_people = (booking->flags & RS_BOOKING_PERSON) != 0};
  return shown;
}

static gboolean add_numbers(RsRoomReader *rooms, const RsDecidedRow *change, RsShownChange *shown,
                            GError **error) {
  RsRoomFacts facts = {0};
  shown->size = rs_room_reader_get_wishes(rooms, &change->booking.row, NULL).seats;
  if (shown->action == RS_ACTION_MOVE &&
      !rs_room_reader_read(rooms, shown->new_room, &facts, error))
    return FALSE;
  shown->seats = facts.fit.seats;
  return TRUE;
}

GPtrArray *rs_proposal_list(RsProposal *proposal, guint64 first, guint count, GError **error) {
  g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_change_free);
  g_autoptr(RsChangeReader) reader =
      rs_change_reader_new(proposal->review->result, proposal->changes, proposal->unresolved);
  g_autoptr(RsStoreReader) lines = rs_store_reader_new(proposal->lines);
  g_autoptr(RsRoomReader) rooms = rs_room_reader_new(proposal->review->result);
  for (guint64 i = first; i < rs_proposal_count_lines(proposal->counts) && list->len < count; i++) {
    guint64 start = reader->n_changes + i - proposal->counts.changes, end = start + 1;
    RsDecidedRow change;
    if ((i < proposal->counts.changes &&
         (!rs_store_read_into(lines, i, &start, sizeof start, error) ||
          !rs_store_read_into(lines, i + 1, &end, sizeof end, error))) ||
        !rs_change_reader_read(reader, start, &change, error))
      return NULL;
    RsShownChange *shown = show(reader->finder, &change, end - start);
    g_ptr_array_add(list, shown);
    if (!add_numbers(rooms, &change, shown, error))
      return NULL;
  }
  return g_steal_pointer(&list);
}

gboolean rs_proposal_apply(RsProposal *proposal, RsProgress *progress, GError **error) {
  RsReview *review = proposal->review;
  RS_LOCKED(&review->lock);
  guint64 count = rs_store_get_count(proposal->changes);
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, count);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(proposal->changes);
  g_autoptr(RsArray) decisions = rs_resolve_array_new(review->result, sizeof(RsDecision));
  for (guint64 i = 0; i < count; i++) {
    RsDecidedRow change;
    if (!rs_changes_read(reader, i, &change, error) ||
        !rs_array_append(decisions, &change.decision, error) ||
        !rs_check_now_and_then(progress, i, error))
      return FALSE;
  }
  return rs_resolve_array_sort(review->result, decisions, rs_decision_key_by_position, error) &&
         rs_review_add_step(review, decisions, proposal->revision, progress, error);
}
