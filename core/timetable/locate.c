#include "timetable/locate.h"

typedef struct {
  RsViewReader *reader;
  guint64 position, rank;
  gint64 time;
  RsSpan key;
} Sought;

guint64 rs_locate(guint64 low, guint64 high, guint64 near, RsIsBeforeFunc is_before,
                  gpointer data) {
  /* Steps double away from `near` until they pass the answer; then the range is halved. */
  for (guint64 step = 1; near >= low && near < high; step *= 2) {
    if (is_before(data, near)) {
      low = near + 1;
      near += step;
    } else {
      high = near;
      near -= step; /* wrapping round ends the loop */
    }
  }
  while (low < high) {
    guint64 middle = low + (high - low) / 2;
    if (is_before(data, middle))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static guint64 count_resources(const RsViewReader *reader) {
  RsCounts counts = rs_view_get_counts(reader);
  return rs_counts_sum_before(&counts, RS_MAX_KINDS).resources;
}

static gboolean room_ends_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  RsRoom room = rs_view_room(sought->reader, index);
  return room.first_position + room.n_bookings <= sought->position;
}

guint64 rs_locate_room_of(RsViewReader *reader, guint64 position, guint64 near) {
  Sought sought = {reader, .position = position};
  return rs_locate(0, count_resources(reader) - 1, near, room_ends_before, &sought);
}

static gboolean room_sorts_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return rs_span_compare(rs_view_room(sought->reader, index).key, sought->key) < 0;
}

static guint64 locate_room_near(RsViewReader *reader, const char *key, guint64 near) {
  Sought sought = {reader, .key = rs_span_of(key)};
  return rs_locate(0, count_resources(reader), near, room_sorts_before, &sought);
}

guint64 rs_locate_room(RsViewReader *reader, const char *key) {
  return locate_room_near(reader, key, RS_NONE);
}

guint64 rs_locate_exact_room(RsViewReader *reader, const char *key, guint64 near) {
  guint64 index = locate_room_near(reader, key, near);
  gboolean found = index < count_resources(reader) &&
                   rs_span_equal(rs_view_room(reader, index).key, rs_span_of(key));
  return found ? index : RS_NONE;
}

static gboolean conflict_is_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return rs_timetable_get_rank(rs_view_reader_get_timetable(sought->reader),
                               rs_view_conflict_position(sought->reader, index)) < sought->rank;
}

guint64 rs_locate_guess_conflict(const RsRoom *room, guint64 position) {
  double share = (double)(position - room->first_position) / (double)MAX(room->n_bookings, 1);
  return room->first_conflict + (guint64)(MIN(share, 1) * (double)room->n_conflicts);
}

guint64 rs_locate_conflict(RsViewReader *reader, const RsRoom *room, guint64 rank, guint64 near) {
  Sought sought = {reader, .rank = rank};
  return rs_locate(room->first_conflict, room->first_conflict + room->n_conflicts, near,
                   conflict_is_before, &sought);
}

/* With a changeover gap, a booking of whole days may be listed after timed ones that start within
 * the gap; see check/sweep.c. Looks from `index` in the direction of `step`, as far as that goes.
 */
static guint64 find_out_of_order(RsViewReader *reader, const RsRoom *room, guint64 position,
                                 guint64 index, int step) {
  gint64 gap = rs_rules_get_longest_gap(rs_result_get_rules(rs_view_reader_get_result(reader)));
  gint64 start = 0;
  for (guint64 at = index; gap && at - room->first_conflict < room->n_conflicts; at += step) {
    RsConflict conflict = rs_view_conflict(reader, at);
    start = at == index ? conflict.booking.start : start;
    if (conflict.position == position)
      return at;
    if (ABS(conflict.booking.start - start) > gap)
      break;
  }
  return RS_NONE;
}

guint64 rs_locate_conflict_at(RsViewReader *reader, const RsRoom *room, guint64 position,
                              guint64 *near) {
  *near = rs_locate_conflict(
      reader, room, rs_timetable_get_rank(rs_view_reader_get_timetable(reader), position), *near);
  if (*near < room->first_conflict + room->n_conflicts &&
      rs_view_conflict_position(reader, *near) == position)
    return *near;
  guint64 later = find_out_of_order(reader, room, position, *near, 1);
  return later != RS_NONE ? later : find_out_of_order(reader, room, position, *near - 1, -1);
}

static gboolean group_ends_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return rs_view_group(sought->reader, index).end <= sought->time;
}

guint64 rs_locate_group(RsViewReader *reader, const char *key, gint64 time) {
  guint64 index = rs_locate_room(reader, key);
  if (index == count_resources(reader))
    return rs_view_get_counts(reader).groups;
  RsRoom room = rs_view_room(reader, index);
  if (!rs_span_equal(room.key, rs_span_of(key)))
    return room.first_group;
  Sought sought = {reader, .time = time};
  return rs_locate(room.first_group, room.first_group + room.n_groups, RS_NONE, group_ends_before,
                   &sought);
}
