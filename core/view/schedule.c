#include "view/schedule.h"

#include "base/line.h"
#include "timetable/labels.h"
#include "timetable/locate.h"
#include "timetable/shown.h"
#include "view/density.h"

static void clear_bar(gpointer data) {
  g_free(((RsBar *)data)->label);
}

void rs_schedule_free(RsSchedule *schedule) {
  g_free(schedule->name);
  g_array_unref(schedule->bars);
  g_array_unref(schedule->overlaps);
  g_free(schedule);
}

typedef struct {
  RsViewReader *reader;
  RsSchedule *schedule;
  RsRoom room;
  guint64 near;
  guint bars_left;
} Fetch;

static gboolean is_accepted(RsViewReader *reader, guint64 position, guint64 conflict) {
  return rs_timetable_find_decision(rs_view_reader_get_timetable(reader), position) &&
         rs_view_group(reader, rs_view_conflict(reader, conflict).group).accepted;
}

static gboolean add_bar(gpointer data, guint64 position, const RsBooking *booking) {
  Fetch *fetch = data;
  if (fetch->bars_left == 0)
    return FALSE;
  fetch->bars_left--;
  RsBar bar = {
      position,      booking->start, booking->end, booking->start_offset, booking->end_offset,
      booking->flags};
  bar.label = rs_label_booking(fetch->reader, booking);
  if (!bar.label)
    bar.label = rs_line_of_row_number(booking->row.number);
  guint64 conflict = rs_locate_conflict_at(fetch->reader, &fetch->room, position, &fetch->near);
  bar.in_conflict = conflict != RS_NONE;
  bar.duplicate = bar.in_conflict && rs_view_is_duplicate(fetch->reader, conflict);
  bar.accepted = bar.in_conflict && is_accepted(fetch->reader, position, conflict);
  g_array_append_val(fetch->schedule->bars, bar);
  return TRUE;
}

static void assign_lanes(RsSchedule *schedule) {
  g_autofree gint64 *lane_ends = g_new0(gint64, schedule->bars->len);
  gint64 latest_end = G_MININT64;
  for (guint i = 0; i < schedule->bars->len; i++) {
    RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    bar->alone =
        bar->start >= latest_end && (i + 1 == schedule->bars->len || bar[1].start >= bar->end);
    latest_end = MAX(latest_end, bar->end);
    bar->lane = 0;
    while (bar->lane < schedule->n_lanes && lane_ends[bar->lane] > bar->start)
      bar->lane++;
    lane_ends[bar->lane] = bar->end;
    schedule->n_lanes = MAX(schedule->n_lanes, bar->lane + 1);
  }
}

typedef struct {
  gint64 time;
  int change;
} Event;

/* At one moment, bookings end before others start. */
static int compare_events(gconstpointer a, gconstpointer b) {
  const Event *first = a;
  const Event *second = b;
  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return first->change - second->change;
}

static void add_overlap(GArray *overlaps, RsPeriod overlap) {
  RsPeriod *last = overlaps->len ? &g_array_index(overlaps, RsPeriod, overlaps->len - 1) : NULL;
  if (last && last->to == overlap.from)
    last->to = overlap.to;
  else
    g_array_append_val(overlaps, overlap);
}

static void find_overlaps(RsSchedule *schedule, const RsResult *result, guint capacity) {
  g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
  for (guint i = 0; i < schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    const Event pair[] = {{bar->start, 1},
                          {bar->end + rs_period_get_gap(result, schedule->room, bar->flags), -1}};
    if (bar->in_conflict)
      g_array_append_vals(events, pair, G_N_ELEMENTS(pair));
  }
  g_array_sort(events, compare_events);

  gint64 running = 0;
  for (guint i = 0; i + 1 < events->len; i++) {
    const Event *event = &g_array_index(events, Event, i);
    running += event->change;
    if (running > capacity && event[1].time > event->time)
      add_overlap(schedule->overlaps, (RsPeriod){event->time, event[1].time});
  }
}

static void fetch_bars(RsViewReader *reader, RsSchedule *schedule, guint max_bars) {
  const RsResult *result = rs_view_reader_get_result(reader);
  RsRoom room = rs_view_room(reader, schedule->room);

  /* A booking that has just ended may still need its changeover time. */
  RsPeriod period = {schedule->period.from - rs_period_get_gap(result, schedule->room, 0),
                     schedule->period.to};
  Fetch fetch = {reader, schedule, room, RS_NONE, max_bars + (guint)schedule->n_starting};
  schedule->more_running = !rs_period_visit(reader, schedule->room, period, add_bar, &fetch);
  assign_lanes(schedule);
  RsSpan key = rs_view_room(reader, schedule->room).key;
  find_overlaps(schedule, result, rs_rules_get_capacity(rs_result_get_rules(result), key));
}

RsSchedule *rs_schedule_read(RsViewReader *reader, guint64 room, RsPeriod period, guint max_bars) {
  RsSchedule *schedule = g_new0(RsSchedule, 1);
  schedule->room = room;
  RsRoom found = rs_view_room(reader, room);
  schedule->name = rs_line_of(found.name, RS_MAX_NAME_CHARACTERS);
  schedule->first_rank = rs_view_find_start(reader, room, G_MININT64);
  schedule->n_bookings = rs_view_find_start(reader, room, G_MAXINT64) - schedule->first_rank;
  schedule->n_groups = rs_shown_count_conflicts(reader, room);
  schedule->period = period;
  schedule->bars = g_array_new(FALSE, FALSE, sizeof(RsBar));
  g_array_set_clear_func(schedule->bars, clear_bar);
  schedule->overlaps = g_array_new(FALSE, FALSE, sizeof(RsPeriod));

  guint64 end = rs_view_find_start(reader, room, period.to);
  guint64 first = rs_view_find_start(reader, room, period.from);
  if (rs_view_reader_has_failed(reader))
    return schedule;
  schedule->first_starting = first;
  schedule->n_starting = end - first;
  schedule->crowded = schedule->n_starting > max_bars;
  if (schedule->crowded)
    rs_density_count(reader, schedule);
  else
    fetch_bars(reader, schedule, max_bars);
  return schedule;
}

RsSchedule *rs_schedule_fetch(RsViewReader *reader, guint64 room, RsPeriod period, guint max_bars,
                              GError **error) {
  g_autoptr(RsSchedule) schedule = rs_schedule_read(reader, room, period, max_bars);
  return rs_view_reader_check(reader, error) ? g_steal_pointer(&schedule) : NULL;
}

const RsBar *rs_schedule_find_bar(const RsSchedule *schedule, guint64 position) {
  for (guint i = 0; i < schedule->bars->len; i++)
    if (g_array_index(schedule->bars, RsBar, i).position == position)
      return &g_array_index(schedule->bars, RsBar, i);
  return NULL;
}
