/* One booking, and one room's timeline, as they stand after the decisions. */
#include "resolve/review-private.h"
#include "view/line.h"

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

static char *name_booking(RsReview *review, const RsBooking *booking) {
  char *guest = rs_view_guest(rs_finder_get_reader(review->finder), &booking->row);
  return guest ? guest : rs_line_of_row_number(booking->row.number);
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
      name_booking(review, &booking),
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

static int compare_bars(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsBar *)a)->start, ((const RsBar *)b)->start);
}

static void add_arrivals(RsReview *review, RsSchedule *schedule, guint max_bars) {
  for (guint i = 0; i < review->fates->list->len; i++) {
    const RsFate *fate = &g_array_index(review->fates->list, RsFate, i);
    if (fate->room != schedule->room || fate->removed || !(fate->moved || fate->retimed) ||
        fate->time.from >= schedule->period.to ||
        fate->time.to + review->occupancy->gap <= schedule->period.from)
      continue;
    if (max_bars-- == 0) {
      schedule->more_running = TRUE;
      return;
    }
    RsBooking booking = rs_finder_fetch(review->finder, fate->position, NULL);
    RsBar bar = {fate->position,       fate->time.from,    fate->time.to,
                 booking.start_offset, booking.end_offset, booking.flags};
    bar.label = name_booking(review, &booking);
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
      rs_clashes_new(review->result, review->occupancy, &review->fates->overlay, review->fates,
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
    if (rs_marks_get(&review->fates->overlay.gone,
                     g_array_index(schedule->bars, RsBar, i).position))
      g_array_remove_index(schedule->bars, i);
  add_arrivals(review, schedule, max_bars);
  g_array_sort(schedule->bars, compare_bars);
  if (!mark_conflicts(review, schedule, error))
    return NULL;
  rs_schedule_arrange(schedule, rs_finder_get_reader(review->finder));
  return rs_finder_check(review->finder, error) ? g_steal_pointer(&schedule) : NULL;
}
