/* A room's timeline, as it stands after the decisions. */
#include "timetable/review/review-private.h"

static int compare_bars(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsBar *)a)->start, ((const RsBar *)b)->start);
}

static void add_arrivals(RsReview *review, RsSchedule *schedule, guint max_bars) {
  for (guint i = 0; i < review->decided->list->len; i++) {
    const RsDecision *decision = &g_array_index(review->decided->list, RsDecision, i);
    if (decision->room != schedule->room || decision->removed ||
        !(decision->moved || decision->retimed) || decision->time.from >= schedule->period.to ||
        decision->time.to + review->occupancy->gap <= schedule->period.from)
      continue;
    if (max_bars-- == 0) {
      schedule->more_running = TRUE;
      return;
    }
    RsBooking booking = rs_finder_fetch(review->finder, decision->position, NULL);
    RsBar bar = {decision->position,   decision->time.from, decision->time.to,
                 booking.start_offset, booking.end_offset,  booking.flags};
    bar.label = rs_view_name_booking(rs_finder_get_reader(review->finder), &booking.row);
    g_array_append_val(schedule->bars, bar);
  }
}

typedef struct {
  GHashTable *bars;
  GPtrArray *met; /* of the conflict at hand */
} Marking;

static gboolean meet_bar(gpointer data, const RsSlot *slot, GError **error) {
  const Marking *marking = data;
  RsBar *bar = g_hash_table_lookup(marking->bars, &slot->position);
  if (bar)
    g_ptr_array_add(marking->met, bar);
  return TRUE;
}

static gboolean mark_bars(gpointer data, const RsCaused *clash, gboolean caused, GError **error) {
  const Marking *marking = data;
  while (marking->met->len) {
    RsBar *bar = g_ptr_array_steal_index(marking->met, marking->met->len - 1);
    bar->in_conflict = TRUE;
    bar->accepted = clash->accepted;
  }
  return TRUE;
}

static gboolean mark_conflicts(RsReview *review, RsSchedule *schedule, GError **error) {
  g_autoptr(GHashTable) bars = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_autoptr(GPtrArray) met = g_ptr_array_new();
  RsPeriod span = schedule->period;
  for (guint i = 0; i < schedule->bars->len; i++) {
    RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    span = (RsPeriod){MIN(span.from, bar->start),
                      MAX(span.to, bar->end + review->occupancy->gap + RS_DAY)};
    bar->in_conflict = FALSE;
    g_hash_table_insert(bars, &bar->position, bar);
  }
  g_autoptr(RsClashes) clashes =
      rs_clashes_new(review->result, review->occupancy, &review->decided->overlay, review->decided,
                     &(RsClashListener){meet_bar, mark_bars, &(Marking){bars, met}});
  if (!rs_clashes_visit(clashes, schedule->room, span, error))
    return FALSE;
  for (guint i = 0; i < schedule->bars->len; i++) {
    RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    bar->duplicate = bar->duplicate && bar->in_conflict &&
                     rs_review_choose_copy(review, bar->position) != RS_NONE;
  }
  return rs_finder_check(review->finder, error);
}

RsSchedule *rs_review_fetch_schedule(RsReview *review, guint64 room, RsPeriod period,
                                     guint max_bars, GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsSchedule) schedule =
      rs_schedule_fetch(rs_finder_get_reader(review->finder), room, period, max_bars, error);
  if (!schedule || schedule->crowded)
    return g_steal_pointer(&schedule);
  for (guint i = schedule->bars->len; i-- > 0;)
    if (rs_marks_get(&review->decided->overlay.gone,
                     g_array_index(schedule->bars, RsBar, i).position))
      g_array_remove_index(schedule->bars, i);
  add_arrivals(review, schedule, max_bars);
  g_array_sort(schedule->bars, compare_bars);
  if (!mark_conflicts(review, schedule, error))
    return NULL;
  rs_schedule_arrange(schedule, rs_finder_get_reader(review->finder));
  return rs_finder_check(review->finder, error) ? g_steal_pointer(&schedule) : NULL;
}
