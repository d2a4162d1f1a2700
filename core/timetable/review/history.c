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

static gboolean show(RsReview *review, guint64 step, RsListed listed, GPtrArray *list,
                     GError **error) {
  RsDecisionLine line;
  if (!rs_ledger_read_decision(review->ledger, &listed.offset, &line, error))
    return FALSE;
  g_autofree char *new_name = line.action == RS_ACTION_MOVE ? name_room(line.new_room) : NULL;
  RsShownChange *shown = g_new0(RsShownChange, 1);
  *shown = (RsShownChange){line.action,
                           listed.position,
                           step,
                           rs_ledger_get_step(review->ledger, step)->n_decisions,
                           rs_line_of(line.who, RS_MAX_NAME_CHARACTERS),
                           .room = name_room(line.room),
                           .when = rs_when_span(&line.times),
                           .what = rs_change_describe(line.action, &line.times,
                                                      rs_span_of(new_name ? new_name : ""),
                                                      line.new_time)};
  g_ptr_array_add(list, shown);
  RsStepLine made;
  if (!rs_ledger_read_step(review->ledger, step, &made, error))
    return FALSE;
  shown->note = made.note.length ? rs_span_dup(made.note) : NULL;
  if (listed.position == RS_NONE) {
    shown->where = rs_line_of(made.file, RS_MAX_NAME_CHARACTERS);
    return TRUE;
  }
  RsRow row = rs_finder_fetch(review->finder, listed.position, NULL).row;
  shown->where = rs_shown_name_row(rs_finder_get_reader(review->finder), &row);
  return rs_finder_check(review->finder, error);
}

static gboolean fill(RsReview *review, guint64 first, guint count, GPtrArray *list,
                     GError **error) {
  for (guint out_of_date = 0; out_of_date < 2; out_of_date++) {
    for (guint step = review->ledger->steps->len; step-- > 0;) {
      const GArray *listed = rs_ledger_get_step(review->ledger, step)->listed[out_of_date];
      guint length = listed ? listed->len : 0;
      for (guint64 i = first; i < length && list->len < count; i++)
        if (!show(review, step, g_array_index(listed, RsListed, i), list, error))
          return FALSE;
      first -= MIN(first, length);
    }
  }
  return TRUE;
}

GPtrArray *rs_review_list_decisions(RsReview *review, guint64 first, guint count, GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_change_free);
  if (!rs_journal_begin(review->ledger->journal, FALSE, NULL, error))
    return NULL;
  gboolean filled = fill(review, first, count, list, error);
  rs_journal_end(review->ledger->journal);
  return filled ? g_steal_pointer(&list) : NULL;
}
