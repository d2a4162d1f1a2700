/* The list of decisions, read from their file as it is needed. */
#include "base/line.h"
#include "booking/when.h"
#include "timetable/changes.h"
#include "timetable/review/review-private.h"
#include "timetable/shown.h"

static char *name_room(RsRoomName room) {
  g_autofree char *name = rs_room_name_join(room);
  return rs_line_of(rs_span_of(name), RS_MAX_NAME_CHARACTERS);
}

static guint64 count_step(const RsLedger *ledger, guint64 id) {
  guint64 count = 0;
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *part = rs_ledger_get_step(ledger, i);
    count += part->id == id && part->active ? part->n_decisions : 0;
  }
  return count;
}

static gboolean show(RsReview *review, const RsStep *step, const RsLedgerEntry *entry,
                     GPtrArray *list, GError **error) {
  const RsDecision *decision = &entry->decision;
  RsSavedDecision saved;
  if (!rs_ledger_read_decision(review->ledger, step->file, &(guint64){entry->offset}, &saved,
                               error))
    return FALSE;
  g_autofree char *new_name =
      decision->action == RS_ACTION_MOVE ? name_room(saved.new_room) : g_strdup("");
  const RsBooking booking = decision->position == RS_NONE
                                ? (RsBooking){0}
                                : rs_finder_fetch(review->finder, decision->position, NULL);
  saved.times.flags |= booking.flags & RS_BOOKING_AT_HOME;
  const RsBooking new_times = rs_result_retime(review->result, &saved.times, saved.decision.time);
  RsShownChange *shown = g_new0(RsShownChange, 1);
  *shown = (RsShownChange){
      decision->action,
      decision->position,
      step->id,
      count_step(review->ledger, step->id),
      rs_line_of(saved.who, RS_MAX_NAME_CHARACTERS),
      .room = name_room(saved.room),
      .when = rs_when_span(&saved.times),
      .what = rs_change_describe(decision->action, rs_span_of(new_name), &new_times),
      .note = *decision->note ? g_strdup(decision->note) : NULL,
      .state = entry->state};
  g_ptr_array_add(list, shown);
  if (decision->position != RS_NONE) {
    shown->where = rs_shown_name_row(rs_finder_get_reader(review->finder), &booking.row);
    return rs_finder_check(review->finder, error);
  }
  RsStepLine made;
  if (!rs_ledger_read_step(review->ledger, step->file, &(guint64){step->offset}, &made, error))
    return FALSE;
  shown->where = rs_line_of(made.file, RS_MAX_NAME_CHARACTERS);
  return TRUE;
}

GPtrArray *rs_review_list_decisions(RsReview *review, guint64 first, guint count, GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_change_free);
  g_autoptr(RsTurn) turn = rs_review_take_turn(review, FALSE, NULL, error);
  if (!turn)
    return NULL;
  guint64 n_passed = 0;
  for (RsDecisionState state = 0; state < RS_N_DECISION_STATES; state++) {
    for (guint index = turn->steps->len; index-- > 0;) {
      const RsStep *step = rs_ledger_get_step(turn, index);
      for (guint i = 0; step->counts[state] && i < step->entries->len && list->len < count; i++) {
        const RsLedgerEntry *entry = rs_step_get_entry(step, i);
        if (entry->state == state && entry->offset && n_passed++ >= first &&
            !show(review, step, entry, list, error))
          return NULL;
      }
    }
  }
  return g_steal_pointer(&list);
}
