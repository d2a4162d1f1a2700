#include "check/result-private.h"

#include "booking/entry.h"
#include "booking/row-clock.h"
#include "sort/record-store.h"

#define ROOM_NUMBERS 11

struct RsResultReader {
  RsResult *result;
  RsStoreReader *lists[RS_N_LISTS];
  RsSorterReader *table;
  GString *open_room;
  /* The last stored room that was read: conflicts come room by room. */
  guint64 room_index;
  RsRoom room;
};

RsKindCounts rs_counts_sum_before(const RsCounts *counts, guint kind) {
  RsKindCounts sum = {0};
  for (const RsKindCounts *own = counts->of_kind; own < counts->of_kind + kind; own++) {
    sum.resources += own->resources;
    sum.bookings += own->bookings;
    sum.groups += own->groups;
    sum.bookings_in_conflict += own->bookings_in_conflict;
    sum.pairs += own->pairs;
    sum.distinct += own->distinct;
  }
  return sum;
}

void rs_counts_sum_kinds(RsCounts *counts) {
  RsKindCounts all = rs_counts_sum_before(counts, RS_MAX_KINDS);
  counts->rooms = counts->of_kind[RS_KIND_ROOMS].resources;
  counts->bookings = counts->of_kind[RS_KIND_ROOMS].bookings;
  counts->groups = all.groups;
  counts->bookings_in_conflict = all.bookings_in_conflict;
  counts->pairs = all.pairs;
  counts->distinct = all.distinct;
}

guint rs_counts_find_kind(const RsCounts *counts, guint64 index) {
  for (guint kind = 0; kind < RS_MAX_KINDS; index -= counts->of_kind[kind++].resources)
    if (index < counts->of_kind[kind].resources)
      return kind;
  return RS_KIND_ROOMS;
}

RsResult *rs_result_new(GPtrArray *sources, RsRules *rules, RsScratch *scratch, RsSorter *sorter,
                        gsize memory) {
  /* In sixteenths. */
  static const gsize shares[RS_N_LISTS] = {9, 1, 1, 1, 2, 2};
  RsResult *result = g_atomic_rc_box_new0(RsResult);
  result->sources = g_ptr_array_ref(sources);
  result->reading = rs_reading_ref(rs_source_get_reading(sources->pdata[0]));
  result->rules = rs_rules_ref(rules);
  result->scratch = rs_scratch_ref(scratch);
  result->arrays = rs_array_pool_new(scratch);
  result->sorter = sorter;
  result->time_shape.cycle = result->reading->series.cycle;
  if (result->reading->series.plan)
    result->time_shape.terms = result->reading->series.plan->places;
  for (RsList list = 0; list < RS_N_LISTS; list++)
    result->lists[list] = rs_store_new(scratch, memory / 16 * shares[list]);
  result->census = rs_census_new(rules);
  result->lone_rooms = rs_lone_rooms_new(sources, rules);
  rs_lock_init(&result->lock);
  result->open_room = g_string_new(NULL);
  return result;
}

RsResult *rs_result_ref(RsResult *result) {
  return g_atomic_rc_box_acquire(result);
}

static void clear(gpointer data) {
  RsResult *result = data;
  for (RsList list = 0; list < RS_N_LISTS; list++)
    rs_store_free(result->lists[list]);
  g_clear_pointer(&result->time_index, rs_time_index_free);
  g_clear_pointer(&result->occupancy, rs_occupancy_free);
  rs_census_free(result->census);
  g_clear_pointer(&result->lone_rooms, rs_lone_rooms_free);
  rs_sorter_free(result->sorter);
  g_ptr_array_unref(result->sources);
  rs_reading_unref(result->reading);
  rs_rules_unref(result->rules);
  rs_array_pool_free(result->arrays);
  rs_scratch_unref(result->scratch);
  g_string_free(result->open_room, TRUE);
  rs_lock_clear(&result->lock);
}

void rs_result_unref(RsResult *result) {
  g_atomic_rc_box_release_full(result, clear);
}

RsBooking rs_result_retime(const RsResult *result, const RsBooking *booking, RsPeriod time) {
  const RsZone *zone = booking->flags & RS_BOOKING_AT_HOME ? result->reading->times.home : NULL;
  return rs_booking_retime(*booking, zone, time);
}

GPtrArray *rs_result_get_sources(const RsResult *result) {
  return result->sources;
}

guint rs_result_count_kinds(const RsResult *result) {
  return result->reading->people.n_kinds;
}

const char *rs_result_get_kind_name(const RsResult *result, guint kind) {
  return result->reading->people.kinds[kind];
}

RsRules *rs_result_get_rules(const RsResult *result) {
  return result->rules;
}

RsScratch *rs_result_get_scratch(const RsResult *result) {
  return result->scratch;
}

RsArrayPool *rs_result_get_array_pool(const RsResult *result) {
  return result->arrays;
}

RsSorter *rs_result_get_sorter(const RsResult *result) {
  return result->sorter;
}

RsTuning rs_result_get_spare_tuning(const RsResult *result) {
  return result->spare_tuning;
}

const RsTimeIndex *rs_result_get_time_index(const RsResult *result) {
  return result->time_index;
}

const RsTimeShape *rs_result_get_time_shape(const RsResult *result) {
  return &result->time_shape;
}

const RsOccupancy *rs_result_get_occupancy(const RsResult *result) {
  return result->occupancy;
}

gboolean rs_result_is_complete(RsResult *result) {
  RS_LOCKED(&result->lock);
  return result->complete;
}

RsCounts rs_result_get_counts(RsResult *result) {
  RS_LOCKED(&result->lock);
  return result->counts;
}

guint64 rs_result_count_settled(RsResult *result) {
  RS_LOCKED(&result->lock);
  return result->n_settled;
}

void rs_result_forget_conflicts(RsResult *result, guint64 end) {
  rs_store_forget(result->lists[RS_LIST_CONFLICTS], RS_RESULT_SAMPLE, end);
}

gboolean rs_result_add_conflict(RsResult *result, const RsRecord *record, guint64 position,
                                guint64 group, GError **error) {
  const guint64 numbers[] = {position, group, rs_store_get_count(result->lists[RS_LIST_ROOMS])};
  return rs_record_store(result->lists[RS_LIST_CONFLICTS], record, numbers, RS_CONFLICT_NUMBERS,
                         error);
}

gboolean rs_result_add_overlaps(RsResult *result, guint64 overlaps, GError **error) {
  char *to = rs_store_reserve(result->lists[RS_LIST_OVERLAPS], RS_VARINT_MAX, error);
  if (to)
    rs_store_commit(result->lists[RS_LIST_OVERLAPS], rs_put_varint(to, overlaps));
  return to != NULL;
}

static gsize room_bound(const RsRoom *room) {
  return ROOM_NUMBERS * RS_VARINT_MAX + room->key.length + room->name.length;
}

static char *put_room(char *to, const RsRoom *room) {
  const guint64 numbers[] = {room->first_position, room->n_bookings,     room->first_group,
                             room->n_groups,       room->first_conflict, room->n_conflicts,
                             room->n_pairs,        room->key.length,     room->name.length};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    to = rs_put_varint(to, numbers[i]);
  to = rs_put_signed_varint(rs_put_signed_varint(to, room->start), room->end - room->start);
  return rs_put_span(rs_put_span(to, room->key), room->name);
}

static void take_room(const char *from, RsRoom *room) {
  guint64 *numbers[] = {&room->first_position, &room->n_bookings,     &room->first_group,
                        &room->n_groups,       &room->first_conflict, &room->n_conflicts,
                        &room->n_pairs};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    *numbers[i] = rs_take_varint(&from);
  room->key.length = rs_take_varint(&from);
  room->name.length = rs_take_varint(&from);
  room->start = rs_take_signed_varint(&from);
  room->end = room->start + rs_take_signed_varint(&from);
  room->key.data = from;
  room->name.data = from + room->key.length;
}

gboolean rs_result_add_room(RsResult *result, const RsRoom *room, GError **error) {
  char *to = rs_store_reserve(result->lists[RS_LIST_ROOMS], room_bound(room), error);
  if (to)
    rs_store_commit(result->lists[RS_LIST_ROOMS], put_room(to, room));
  return to != NULL;
}

void rs_result_publish(RsResult *result, const RsCounts *counts, const RsRoom *open_room,
                       gboolean complete) {
  RS_LOCKED(&result->lock);
  result->counts = *counts;
  result->complete = complete;
  result->n_settled = open_room ? open_room->first_conflict : counts->bookings_in_conflict;
  if (open_room)
    put_room(g_string_set_size(result->open_room, room_bound(open_room))->str, open_room);
}

RsResultReader *rs_result_reader_new(RsResult *result) {
  RsResultReader *reader = g_new0(RsResultReader, 1);
  reader->result = rs_result_ref(result);
  for (RsList list = 0; list < RS_N_LISTS; list++)
    reader->lists[list] = rs_store_reader_new(result->lists[list]);
  reader->open_room = g_string_new(NULL);
  reader->room_index = G_MAXUINT64;
  return reader;
}

void rs_result_reader_free(RsResultReader *reader) {
  for (RsList list = 0; list < RS_N_LISTS; list++)
    rs_store_reader_free(reader->lists[list]);
  g_clear_pointer(&reader->table, rs_sorter_reader_free);
  g_string_free(reader->open_room, TRUE);
  rs_result_unref(reader->result);
  g_free(reader);
}

static gboolean read_open_room(RsResultReader *reader, guint64 index, RsRoom *room) {
  RsResult *result = reader->result;
  RS_LOCKED(&result->lock);
  if (index < rs_store_get_count(result->lists[RS_LIST_ROOMS]))
    return FALSE;
  g_string_append_len(g_string_truncate(reader->open_room, 0), result->open_room->str,
                      (gssize)result->open_room->len);
  take_room(reader->open_room->str, room);
  return TRUE;
}

gboolean rs_result_read_room(RsResultReader *reader, guint64 index, RsRoom *room, GError **error) {
  if (index != reader->room_index) {
    if (index >= rs_store_get_count(reader->result->lists[RS_LIST_ROOMS]) &&
        read_open_room(reader, index, room))
      return TRUE;
    RsSpan item;
    reader->room_index = G_MAXUINT64;
    if (!rs_store_read(reader->lists[RS_LIST_ROOMS], index, &item, error))
      return FALSE;
    take_room(item.data, &reader->room);
    reader->room_index = index;
  }
  *room = reader->room;
  return TRUE;
}

gboolean rs_result_read_conflict(RsResultReader *reader, guint64 index, RsConflict *conflict,
                                 GError **error) {
  RsRecord record;
  guint64 numbers[RS_CONFLICT_NUMBERS];
  RsSpan overlaps;
  RsRoom room;
  if (!rs_record_load(reader->lists[RS_LIST_CONFLICTS], index, &record, numbers,
                      RS_CONFLICT_NUMBERS, error) ||
      !rs_store_read(reader->lists[RS_LIST_OVERLAPS], index, &overlaps, error) ||
      !rs_result_read_room(reader, numbers[2], &room, error))
    return FALSE;
  rs_entry_get_booking(&record, &conflict->booking);
  conflict->booking.room = room.name;
  conflict->position = numbers[0];
  conflict->group = numbers[1];
  conflict->room = numbers[2];
  conflict->overlaps = rs_take_varint(&overlaps.data);
  return TRUE;
}

gboolean rs_result_read_group(RsResultReader *reader, guint64 index, RsGroup *group,
                              GError **error) {
  return rs_store_read_into(reader->lists[RS_LIST_GROUPS], index, group, sizeof *group, error);
}

gboolean rs_result_read_unchecked(RsResultReader *reader, RsRowKind kind, guint64 index,
                                  RsUnchecked *unchecked, GError **error) {
  RsRecord record;
  RsList list = kind == RS_ROW_PROBLEM ? RS_LIST_PROBLEMS : RS_LIST_IGNORED;
  if (!rs_record_load(reader->lists[list], index, &record, NULL, 0, error))
    return FALSE;
  rs_entry_get_unchecked(&record, unchecked);
  return TRUE;
}

static RsSorterReader *get_table(RsResultReader *reader) {
  if (!reader->table)
    reader->table = rs_sorter_reader_new(reader->result->sorter);
  return reader->table;
}

gboolean rs_result_read_booking(RsResultReader *reader, guint64 position, RsBooking *booking,
                                GError **error) {
  const RsRecord *record = rs_sorter_read(get_table(reader), position, error);
  if (record)
    rs_entry_get_booking(record, booking);
  return record != NULL;
}

gboolean rs_result_find_booking(RsResultReader *reader, RsSpan room_key, gint64 start,
                                guint64 *position, GError **error) {
  g_autofree char *key = g_malloc(room_key.length + RS_PADDING);
  const char *end = rs_entry_put_key(key, room_key, start);
  return rs_sorter_find(get_table(reader), (RsSpan){key, (gsize)(end - key)}, position, error);
}
