#include "check/census.h"

#include "base/line.h"
#include "booking/entry.h"
#include "booking/room-name.h"
#include "booking/wishes.h"
#include "sort/record-store.h"
#include "table/values/natural.h"

#define MAX_BUILDINGS 1000
/* Of one detail. A longer one is no fact about a room. */
#define MAX_DETAIL_BYTES (4 * RS_KIB)

static void clear_unbooked(gpointer data) {
  g_free(((RsUnbookedRoom *)data)->name);
  g_free(((RsUnbookedRoom *)data)->key);
}

RsCensus *rs_census_new(const RsRules *rules) {
  RsCensus *census = g_new0(RsCensus, 1);
  census->unbooked = g_array_new(FALSE, FALSE, sizeof(RsUnbookedRoom));
  g_array_set_clear_func(census->unbooked, clear_unbooked);
  census->unlisted.names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  census->is_booked = g_malloc0(rs_inventory_get_rooms(rs_rules_get_inventory(rules))->len + 1);
  return census;
}

void rs_census_free(RsCensus *census) {
  g_array_unref(census->unbooked);
  g_clear_pointer(&census->details, rs_store_free);
  g_clear_pointer(&census->misfits, rs_store_free);
  g_ptr_array_unref(census->unlisted.names);
  g_free(census->is_booked);
  g_free(census);
}

gboolean rs_census_needs_rows(GPtrArray *sources, const RsRules *rules) {
  return rs_sources_may_misfit(sources, rules);
}

/* Returns what the list has for it, or NULL. */
static const RsKnownRoom *mark_booked(RsCensus *census, const RsInventory *inventory, RsSpan key) {
  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES], *listed = NULL;
  for (guint i = rs_inventory_match(inventory, key, matches); i--;) {
    census->is_booked[matches[i]->index] = TRUE;
    listed = matches[i]->is_listed ? matches[i] : listed;
  }
  return listed;
}

/* Whether the record is the first of a room, whose key it then keeps. */
static inline gboolean opens_room(GString *room_key, const RsBooking *booking) {
  if (G_LIKELY(rs_span_equal(booking->room_key, (RsSpan){room_key->str, room_key->len})))
    return FALSE;
  rs_string_append_span(g_string_truncate(room_key, 0), booking->room_key);
  return TRUE;
}

/* Unbooked rooms */

typedef struct {
  RsCensus *census;
  const RsInventory *inventory;
  GString *room_key;
  GHashTable *buildings; /* of the bookings: from a key to its spelling */
} Search;

static gboolean mark_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Search *search = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!opens_room(search->room_key, &booking))
      continue;
    mark_booked(search->census, search->inventory, booking.room_key);
    const char *key = search->room_key->str, *join = strchr(key, RS_NATURAL_JOIN);
    g_autofree char *building = join ? g_strndup(key, (gsize)(join - key)) : NULL;
    if (building && g_hash_table_size(search->buildings) < MAX_BUILDINGS &&
        !g_hash_table_contains(search->buildings, building))
      g_hash_table_insert(search->buildings, g_steal_pointer(&building),
                          rs_span_dup(rs_room_name_split(booking.room, booking.room_key).building));
  }
  return TRUE;
}

/* Only under a name by which a booking would find it. */
static gboolean try_name(const Search *search, const RsKnownRoom *room, const char *building,
                         const char *name) {
  RsRoomName parts = {rs_span_of(building), rs_span_of(name)};
  g_autofree char *key = rs_room_name_get_key(parts);
  if (rs_inventory_find_listed(search->inventory, rs_span_of(key)) != room)
    return FALSE;
  RsUnbookedRoom unbooked = {rs_room_name_join(parts), g_steal_pointer(&key)};
  g_array_append_val(search->census->unbooked, unbooked);
  return TRUE;
}

static gboolean try_booked_building(const Search *search, const RsKnownRoom *room,
                                    const char *building, const char *name) {
  g_autofree char *key = rs_natural_key(building);
  const char *spelling = g_hash_table_lookup(search->buildings, key);
  return spelling && try_name(search, room, spelling, name);
}

/* In the form of the bookings' names, as far as the list tells: only then can a row name it. */
static void add_unbooked(const Search *search, const RsSource *source, const RsKnownRoom *room) {
  const char *name = room->row.cells[RS_ROOM_NAME];
  g_autofree char *place = rs_source_spell_place(source, &room->row);
  /* One list's site is another's building. */
  if ((place && try_name(search, room, place, name)) ||
      try_booked_building(search, room, room->row.cells[RS_ROOM_BUILDING], name) ||
      try_booked_building(search, room, room->row.cells[RS_ROOM_SITE], name))
    return;
  for (const char *blank = name; (blank = strchr(blank, ' ')); blank++) {
    g_autofree char *start = g_strndup(name, (gsize)(blank - name));
    if (try_booked_building(search, room, start, blank + strspn(blank, " ")))
      return;
  }
  GHashTableIter buildings;
  gpointer only;
  g_hash_table_iter_init(&buildings, search->buildings);
  if (g_hash_table_size(search->buildings) == 1 &&
      g_hash_table_iter_next(&buildings, NULL, &only) && try_name(search, room, only, name))
    return;
  g_autofree char *alone = rs_inventory_name_room(search->inventory, room);
  try_name(search, room, "", alone);
}

static int compare_unbooked(gconstpointer a, gconstpointer b) {
  return strcmp(((const RsUnbookedRoom *)a)->key, ((const RsUnbookedRoom *)b)->key);
}

gboolean rs_census_find_unbooked(RsCensus *census, RsSorter *sorter, GPtrArray *sources,
                                 const RsRules *rules, RsProgress *progress, GError **error) {
  g_autoptr(GString) room_key = g_string_new(NULL);
  g_autoptr(GHashTable) buildings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Search search = {census, rs_rules_get_inventory(rules), room_key, buildings};
  const RsSliceStage stage = {mark_slice, &search, TRUE};
  if (!rs_sorter_merge(sorter, &stage, 1, progress, error))
    return FALSE;
  const GPtrArray *rooms = rs_inventory_get_rooms(search.inventory);
  for (guint i = 0; i < rooms->len; i++) {
    const RsKnownRoom *room = rooms->pdata[i];
    if (room->is_listed && !room->same && !room->parts && !census->is_booked[i])
      add_unbooked(&search, sources->pdata[0], room);
  }
  g_array_sort(census->unbooked, compare_unbooked);
  return TRUE;
}

const RsUnbookedRoom *rs_census_next_unbooked(const RsCensus *census, guint *next,
                                              const RsSpan *key) {
  if (*next == census->unbooked->len)
    return NULL;
  const RsUnbookedRoom *room = &g_array_index(census->unbooked, RsUnbookedRoom, *next);
  if (key && rs_span_compare(rs_span_of(room->key), *key) > 0)
    return NULL;
  ++*next;
  return room;
}

/* The final merge */

struct RsCensusTaker {
  RsCensus *census;
  GPtrArray *sources;
  const RsInventory *inventory;
  RsWishReader *wishes;
  guint wanted; /* a bit for each detail that is collected */
  RsKeep keep;
  guint next_unbooked;

  /* Of the room at hand. */
  GString *room_key;
  const RsKnownRoom *listed;
  guint missing; /* of `wanted` */
  GString *details[RS_N_ROOM_DETAILS];
  RsFit fit;
};

RsCensusTaker *rs_census_taker_new(RsCensus *census, GPtrArray *sources, const RsRules *rules,
                                   RsKeep keep, RsScratch *scratch, gsize memory) {
  const RsInventory *inventory = rs_rules_get_inventory(rules);
  gboolean keeps_table = (keep & RS_KEEP_TABLE) != 0,
           judges = rs_sources_may_misfit(sources, rules);
  guint wanted = 0;
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    if ((keeps_table || (judges && (field == RS_ROOM_SEATS || field == RS_ROOM_FEATURES))) &&
        rs_sources_have_detail(sources, field))
      wanted |= 1U << field;
  if (!wanted && !rs_inventory_get_rooms(inventory)->len)
    return NULL;
  census->details = keeps_table && wanted ? rs_store_new(scratch, memory / 2) : NULL;
  census->misfits = judges ? rs_store_new(scratch, memory / 2) : NULL;
  RsCensusTaker *taker = g_new(RsCensusTaker, 1);
  *taker = (RsCensusTaker){census, sources, inventory, rs_wish_reader_new(sources, rules),
                           wanted, keep,    0,         g_string_new(NULL)};
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    taker->details[field] = g_string_new(NULL);
  return taker;
}

void rs_census_taker_free(RsCensusTaker *taker) {
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    g_string_free(taker->details[field], TRUE);
  g_string_free(taker->room_key, TRUE);
  rs_wish_reader_free(taker->wishes);
  g_free(taker);
}

/* A bit for each that is filled, and then those, each with its length. */
static gboolean store_details(RsCensusTaker *taker, guint filled, GError **error) {
  RsStore *store = taker->census->details;
  gsize size = RS_VARINT_MAX;
  for (guint rest = filled; rest; rest &= rest - 1)
    size += RS_VARINT_MAX + taker->details[__builtin_ctz(rest)]->len;
  char *to = rs_store_reserve(store, size, error);
  if (!to)
    return FALSE;
  to = rs_put_varint(to, filled);
  for (guint rest = filled; rest; rest &= rest - 1) {
    const GString *detail = taker->details[__builtin_ctz(rest)];
    to = rs_put_span(rs_put_varint(to, detail->len), (RsSpan){detail->str, detail->len});
  }
  rs_store_commit(store, to);
  return TRUE;
}

void rs_census_unpack_details(RsSpan stored, RsSpan details[RS_N_ROOM_DETAILS]) {
  guint64 filled = stored.length ? rs_take_varint(&stored.data) : 0;
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++) {
    details[field] = rs_span_of("");
    if (filled >> field & 1) {
      details[field].length = rs_take_varint(&stored.data);
      details[field].data = stored.data;
      stored.data += details[field].length;
    }
  }
}

/* `next_key` is that of the next booked room, or NULL. */
static gboolean close_room(RsCensusTaker *taker, gboolean was_open, const RsSpan *next_key,
                           GError **error) {
  if (!taker->census->details)
    return TRUE;
  if (was_open && !store_details(taker, taker->wanted & ~taker->missing, error))
    return FALSE;
  while (rs_census_next_unbooked(taker->census, &taker->next_unbooked, next_key))
    if (!store_details(taker, 0, error))
      return FALSE;
  return TRUE;
}

static void weigh_room(RsCensusTaker *taker) {
  RsSpan own[RS_N_ROOM_DETAILS];
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++) {
    gboolean counts = (field == RS_ROOM_SEATS || field == RS_ROOM_FEATURES) &&
                      (taker->wanted & ~taker->missing) >> field & 1;
    own[field] = (RsSpan){taker->details[field]->str, counts ? taker->details[field]->len : 0};
  }
  taker->fit = rs_wish_reader_weigh_room(taker->wishes, taker->listed, own, TRUE);
}

static void open_room(RsCensusTaker *taker, const RsBooking *booking) {
  RsNamedFew *unlisted = &taker->census->unlisted;
  taker->listed = mark_booked(taker->census, taker->inventory, booking->room_key);
  if (!taker->listed && rs_inventory_is_whole(taker->inventory) &&
      unlisted->count++ < RS_RESULT_SAMPLE)
    g_ptr_array_add(unlisted->names, rs_line_of(booking->room, RS_MAX_NAME_CHARACTERS));
  taker->missing = taker->wanted;
  if (taker->census->misfits)
    weigh_room(taker);
}

/* The earliest booking that fills a column speaks for the room. Of a row with several rooms, only
 * the place is known to hold for each. */
static void collect_details(RsCensusTaker *taker, const RsBooking *booking) {
  const RsRoomReading *rooms =
      &rs_source_get_reading(taker->sources->pdata[booking->row.file])->rooms;
  guint missing = taker->missing;
  rs_wish_reader_read(taker->wishes, &booking->row);
  gboolean is_alone = !rs_wish_reader_has_several_rooms(taker->wishes, booking);
  for (guint rest = missing; rest; rest &= rest - 1) {
    RsRoomField field = (RsRoomField)__builtin_ctz(rest);
    RsSpan cell = field == RS_ROOM_SITE && rooms->own_site
                      ? rs_span_of(rooms->own_site)
                      : rs_wish_reader_get_cell(taker->wishes, rooms->details[field]);
    if (!cell.length || cell.length > MAX_DETAIL_BYTES || !(is_alone || field <= RS_ROOM_BUILDING))
      continue;
    rs_string_append_span(g_string_truncate(taker->details[field], 0), cell);
    taker->missing &= ~(1U << field);
  }
  if (missing != taker->missing && taker->census->misfits)
    weigh_room(taker);
}

static gboolean judge(RsCensusTaker *taker, const RsRecord *record, const RsBooking *booking,
                      guint64 position, GError **error) {
  RsCensus *census = taker->census;
  if (booking->flags & RS_BOOKING_EXTRA ||
      !rs_wish_reader_judge(taker->wishes, booking, &taker->fit)->misfits ||
      (census->n_misfits++ >= RS_RESULT_SAMPLE &&
       !(taker->keep & (RS_KEEP_MISFITS | RS_KEEP_TABLE))))
    return TRUE;
  g_autofree char *reason = rs_wish_reader_explain(taker->wishes);
  return rs_record_store(census->misfits, record, &position, 1, error) &&
         rs_store_append(census->misfits, reason, strlen(reason), error);
}

static gboolean take_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  RsCensusTaker *taker = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    gboolean was_open = taker->room_key->len > 0;
    if (opens_room(taker->room_key, &booking)) {
      if (!close_room(taker, was_open, &booking.room_key, error))
        return FALSE;
      open_room(taker, &booking);
    }
    if (taker->missing)
      collect_details(taker, &booking);
    if (taker->census->misfits &&
        !judge(taker, &slice->records[i], &booking, slice->position + i, error))
      return FALSE;
  }
  return TRUE;
}

RsSliceStage rs_census_taker_get_stage(RsCensusTaker *taker) {
  return (RsSliceStage){take_slice, taker, TRUE};
}

gboolean rs_census_taker_finish(RsCensusTaker *taker, GError **error) {
  return close_room(taker, taker->room_key->len > 0, NULL, error);
}
