#include "check/check.h"

#include "booking/entry.h"
#include "check/distinct.h"
#include "check/result-private.h"
#include "check/sweep.h"
#include "reading/twins.h"
#include "sort/record-store.h"

struct RsCheck {
  RsResult *result;
  RsKeep keep;
  RsLookout *lookout;
  RsSweep *sweep;
  RsCounts counts; /* of closed groups and rooms, and of the unchecked rows met so far */

  guint64 n_positions; /* of closed rooms */

  guint kind;  /* of `room` */
  RsRoom room; /* open if it has bookings; its spans are those of `first_spelt` */
  RsRecord first_spelt;
  RsBuffer first_spelt_bytes;
  RsRow first_row;
  guint64 pairs_before_room;

  guint next_unbooked;

  RsGroup group; /* open if it has conflicts */
  RsRowSet group_rows;
  RsDistinct *distinct;
  guint64 n_counted;

  RsRecord last; /* the booking before this one */
  RsBuffer last_bytes;
  gint64 last_start;
};

static gboolean keeps_conflict(const RsCheck *check, guint64 index) {
  return check->keep & RS_KEEP_CONFLICTS || index < RS_RESULT_SAMPLE;
}

static gboolean close_group(RsCheck *check, GError **error) {
  RsGroup group = check->group;
  if (!group.n_conflicts)
    return TRUE;
  check->group.n_conflicts = 0;
  group.digest = rs_row_set_take_digest(&check->group_rows, check->kind);
  if (!rs_distinct_add(check->distinct, group.digest, (guint8)check->kind, error))
    return FALSE;
  check->counts.groups++;
  check->counts.bookings_in_conflict += group.n_conflicts;
  check->counts.of_kind[check->kind].groups++;
  check->counts.of_kind[check->kind].bookings_in_conflict += group.n_conflicts;
  check->room.n_groups++;
  check->room.n_conflicts += group.n_conflicts;
  return !keeps_conflict(check, group.first_conflict) ||
         rs_store_append(check->result->lists[RS_LIST_GROUPS], &group, sizeof group, error);
}

static gboolean admit(gpointer data, const RsSweepItem *item, gboolean starts_group,
                      GError **error) {
  RsCheck *check = data;
  RsGroup *group = &check->group;
  RsBooking booking;
  rs_entry_get_booking(&item->record, &booking);
  guint64 mixed = rs_row_get_id(&booking.row) * 0x9E3779B97F4A7C15;
  check->lookout->digest += mixed ^ mixed >> 29;
  if (starts_group) {
    if (!close_group(check, error))
      return FALSE;
    /* Zeroed whole, since its padding is stored too. */
    memset(group, 0, sizeof *group);
    group->room = rs_store_get_count(check->result->lists[RS_LIST_ROOMS]);
    group->first_conflict = check->counts.bookings_in_conflict;
    group->start = group->end = item->start;
    group->start_offset = booking.start_offset;
  }
  check->group_rows.is_unique |= !(booking.flags & RS_BOOKING_PART);
  if (!check->group_rows.is_unique)
    rs_row_set_add(&check->group_rows, &booking.row);
  group->start = MIN(group->start, item->start);
  group->end = MAX(group->end, item->end);
  return !keeps_conflict(check, group->first_conflict + group->n_conflicts++) ||
         rs_result_add_conflict(check->result, &item->record, item->position, check->counts.groups,
                                error);
}

static gboolean count(gpointer data, guint64 overlaps, GError **error) {
  RsCheck *check = data;
  return !keeps_conflict(check, check->n_counted++) ||
         rs_result_add_overlaps(check->result, overlaps, error);
}

RsCheck *rs_check_new(RsResult *result, RsKeep keep, const RsCounts *rows, RsLookout *lookout,
                      gsize memory) {
  RsCheck *check = g_new0(RsCheck, 1);
  check->result = result;
  check->keep = keep;
  check->lookout = lookout;
  check->distinct = rs_distinct_new(result->scratch);
  check->counts = (RsCounts){.rows = rows->rows, .checked = rows->checked};
  if (keep & RS_KEEP_TABLE)
    result->time_index = rs_time_index_new(rs_sorter_get_stats(result->sorter).records);
  RsSweepListener listener = {admit, count, check};
  check->sweep = rs_sweep_new(&listener, 0, result->scratch, memory);
  return check;
}

void rs_check_free(RsCheck *check) {
  rs_sweep_free(check->sweep);
  rs_row_set_clear(&check->group_rows);
  rs_distinct_free(check->distinct);
  rs_buffer_clear(&check->first_spelt_bytes);
  rs_buffer_clear(&check->last_bytes);
  g_free(check);
}

static void spell_room(RsCheck *check, const RsRecord *record, const RsBooking *booking) {
  check->first_spelt = *record;
  check->first_row = booking->row;
  check->room.name = booking->room;
  check->room.key = booking->room_key;
}

G_GNUC_NO_INLINE static gboolean close_room(RsCheck *check, GError **error) {
  RsRoom *room = &check->room;
  if (!room->n_bookings)
    return TRUE;
  if (!rs_sweep_end_room(check->sweep, error) || !close_group(check, error))
    return FALSE;
  room->n_pairs = rs_sweep_get_totals(check->sweep)->pairs - check->pairs_before_room;
  check->pairs_before_room += room->n_pairs;
  gboolean kept = check->keep & RS_KEEP_TABLE ||
                  (room->n_groups && keeps_conflict(check, room->first_conflict));
  if (kept && !rs_result_add_room(check->result, room, error))
    return FALSE;
  if (check->lookout->names && check->kind == RS_KIND_ROOMS)
    rs_room_names_add(
        check->lookout->names, room->name, room->key,
        rs_source_get_name_origin(check->result->sources->pdata[check->first_row.file]));
  if (check->result->lone_rooms)
    rs_lone_rooms_close_room(check->result->lone_rooms, room->name);
  RsKindCounts *own = &check->counts.of_kind[check->kind];
  own->resources++;
  own->bookings += room->n_bookings;
  own->pairs += room->n_pairs;
  check->n_positions += room->n_bookings;
  room->n_bookings = 0;
  return TRUE;
}

/* Those that sort before `key`, or all that are left. */
G_GNUC_NO_INLINE static gboolean add_unbooked(RsCheck *check, const RsSpan *key, GError **error) {
  for (const RsUnbookedRoom *listed;
       (listed = rs_census_next_unbooked(check->result->census, &check->next_unbooked, key));) {
    RsRoom room = {rs_span_of(listed->name), rs_span_of(listed->key), check->n_positions,
                   .first_group = check->counts.groups,
                   .first_conflict = check->counts.bookings_in_conflict};
    if (!rs_result_add_room(check->result, &room, error))
      return FALSE;
    check->counts.of_kind[RS_KIND_ROOMS].resources++;
    check->counts.unbooked_rooms++;
  }
  return TRUE;
}

static void open_room(RsCheck *check, const RsRecord *record, const RsBooking *booking) {
  check->room = (RsRoom){.first_position = check->n_positions,
                         .first_group = check->counts.groups,
                         .first_conflict = check->counts.bookings_in_conflict,
                         .start = booking->start,
                         .end = booking->end};
  spell_room(check, record, booking);
  check->kind = rs_key_get_kind(booking->room_key);
  rs_sweep_set_gap(check->sweep, rs_rules_get_room_gap(check->result->rules, booking->room_key));
  rs_sweep_begin_room(check->sweep, rs_rules_get_capacity(check->result->rules, booking->room_key));
}

static gboolean comes_before(const RsRow *a, const RsRow *b) {
  return a->file != b->file ? a->file < b->file : a->number < b->number;
}

static gboolean add_booking(RsCheck *check, const RsRecord *record, GError **error) {
  RsRoom *room = &check->room;
  RsBooking booking;
  rs_entry_get_booking(record, &booking);
  if (!room->n_bookings || !rs_padded_equal(booking.room_key, room->key)) {
    RsSpan key = booking.room_key; /* so that the booking can stay in registers */
    if (!close_room(check, error) || !add_unbooked(check, &key, error))
      return FALSE;
    open_room(check, record, &booking);
  } else {
    if (comes_before(&booking.row, &check->first_row))
      spell_room(check, record, &booking);
    if (G_UNLIKELY(booking.start == check->last_start) && check->lookout->twins &&
        !rs_twin_finder_add(check->lookout->twins, &check->last, record,
                            room->first_position + room->n_bookings, error))
      return FALSE;
  }
  if (G_UNLIKELY(check->result->lone_rooms) && check->kind == RS_KIND_ROOMS)
    rs_lone_rooms_add_booking(check->result->lone_rooms, booking.row.file);
  check->last = *record;
  check->last_start = booking.start;
  room->end = MAX(room->end, booking.end);
  RsSweepItem item = {booking.start, booking.end, (booking.flags & RS_BOOKING_WHOLE_DAYS) != 0,
                      room->first_position + room->n_bookings++, *record};
  if (check->result->time_index)
    rs_time_index_add(check->result->time_index, item.position, item.start, item.end);
  return rs_sweep_add(check->sweep, &item, error);
}

G_GNUC_NO_INLINE static gboolean add_unchecked(RsCheck *check, const RsRecord *record,
                                               GError **error) {
  RsUnchecked unchecked;
  rs_entry_get_unchecked(record, &unchecked);
  gboolean problem = unchecked.kind == RS_ROW_PROBLEM;
  guint64 index = problem ? check->counts.problems++ : check->counts.ignored++;
  if (!(check->keep & (problem ? RS_KEEP_PROBLEMS : RS_KEEP_TABLE)) && index >= RS_RESULT_SAMPLE)
    return TRUE;
  return rs_record_store(check->result->lists[problem ? RS_LIST_PROBLEMS : RS_LIST_IGNORED], record,
                         NULL, 0, error);
}

G_GNUC_NO_INLINE static void publish(RsCheck *check, gboolean complete) {
  for (guint kind = 0; kind <= check->kind; kind++)
    check->counts.of_kind[kind].distinct = rs_distinct_count(check->distinct, (guint8)kind);
  rs_counts_sum_kinds(&check->counts);
  check->counts.pairs = rs_sweep_get_totals(check->sweep)->pairs;
  const RsRoom *open = check->room.n_bookings ? &check->room : NULL;
  rs_result_publish(check->result, &check->counts, open, complete);
}

__attribute__((flatten)) static gboolean check_slice(gpointer data, guint worker,
                                                     const RsSlice *slice, GError **error) {
  RsCheck *check = data;
  for (gsize i = 0; i < slice->n_records; i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    const RsRecord *record = &slice->records[i];
    if (!(rs_entry_is_booking(record) ? add_booking(check, record, error)
                                      : add_unchecked(check, record, error)))
      return FALSE;
  }
  rs_sweep_keep_records(check->sweep);
  if (check->room.n_bookings) {
    RsBooking booking;
    rs_record_keep(&check->last, &check->last_bytes);
    rs_record_keep(&check->first_spelt, &check->first_spelt_bytes);
    rs_entry_get_booking(&check->first_spelt, &booking);
    spell_room(check, &check->first_spelt, &booking);
  }
  publish(check, FALSE);
  return TRUE;
}

/* Compressing the lists is the slow part of storing them, and need not be done in order. */
static gboolean trim_lists(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const RsCheck *check = data;
  for (RsList list = 0; list < RS_N_LISTS; list++)
    if (!rs_store_trim(check->result->lists[list], error))
      return FALSE;
  return TRUE;
}

RsSliceStage rs_check_get_sweep_stage(RsCheck *check) {
  return (RsSliceStage){check_slice, check, TRUE};
}

RsSliceStage rs_check_get_storing_stage(RsCheck *check) {
  return (RsSliceStage){trim_lists, check, FALSE};
}

gboolean rs_check_finish(RsCheck *check, GError **error) {
  /* The merge has given its memory back. */
  const RsPlan *plan = rs_sorter_get_plan(check->result->sorter);
  RsTuning tuning = {.memory = plan->merge_bytes / 2 + 1, .threads = 1, .nothing_spare = TRUE};
  if (!close_room(check, error) || !add_unbooked(check, NULL, error) ||
      !rs_distinct_finish(check->distinct, &tuning, error))
    return FALSE;
  publish(check, TRUE);
  return TRUE;
}
