#include "timetable/finder.h"

#include "base/error.h"
#include "booking/editing/row-changes.h"
#include "table/values/natural.h"
#include "timetable/arrays.h"
#include "timetable/locate.h"

#include <xxhash.h>

typedef struct {
  RsDigest digest;
  guint64 position;
} Print;

/* The bookings of one room that start together. Equal rows are always among them. */
typedef struct {
  guint64 room;
  gint64 start;
  gboolean whole;  /* else only those in conflict */
  RsArray *prints; /* by digest, then position */
} Run;

typedef struct {
  RsRowId row;
  guint64 from, to; /* rooms */
  RsPeriod shift;
} Change;

typedef struct {
  guint64 index;
  RsRoom room;
  char text[];
} KnownRoom;

struct RsFinder {
  RsResult *result;
  RsViewReader *reader, *rooms;
  /* Of KnownRoom. A plan's new rooms come in no order, and each would take a page from the disk. */
  GHashTable *known_rooms;
  gsize known_bytes;
  RsDigester *digester;
  char *kinds[RS_MAX_KINDS];
  RsRowEditor *editor; /* made when it is first needed */
  Change writable;     /* the last of a whole series that was found to be */
  guint64 near_room, near_conflict, near_key;
  Run copies, alike; /* by the digests of rows, and of bookings */
  Run *run;          /* the one in use */
  Print sought;
  GError *error;
};

RsFinder *rs_finder_new(RsResult *result) {
  RsFinder *finder = g_new0(RsFinder, 1);
  finder->result = result;
  finder->reader = rs_view_reader_new(result);
  finder->rooms = rs_view_reader_new(result);
  finder->known_rooms = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  finder->digester = rs_digester_new(rs_result_get_sources(result));
  finder->copies = (Run){RS_NONE, .prints = rs_resolve_array_new(result, sizeof(Print))};
  finder->alike = (Run){RS_NONE, .prints = rs_resolve_array_new(result, sizeof(Print))};
  for (guint kind = RS_KIND_ROOMS + 1; kind < rs_result_count_kinds(result); kind++)
    finder->kinds[kind] = g_strconcat(rs_result_get_kind_name(result, kind), ":", NULL);
  return finder;
}

void rs_finder_free(RsFinder *finder) {
  g_clear_error(&finder->error);
  rs_array_unref(finder->copies.prints);
  rs_array_unref(finder->alike.prints);
  g_clear_pointer(&finder->editor, rs_row_editor_free);
  for (guint kind = 0; kind < RS_MAX_KINDS; kind++)
    g_free(finder->kinds[kind]);
  rs_digester_free(finder->digester);
  g_hash_table_unref(finder->known_rooms);
  rs_view_reader_free(finder->rooms);
  rs_view_reader_free(finder->reader);
  g_free(finder);
}

gboolean rs_finder_check(RsFinder *finder, GError **error) {
  rs_view_reader_check(finder->reader, finder->error ? NULL : &finder->error);
  rs_view_reader_check(finder->rooms, finder->error ? NULL : &finder->error);
  if (finder->error)
    finder->copies.room = finder->alike.room = RS_NONE;
  return rs_error_pass_on(&finder->error, error);
}

RsViewReader *rs_finder_get_reader(RsFinder *finder) {
  return finder->reader;
}

static guint64 locate_conflict(RsFinder *finder, guint64 position) {
  finder->near_room = rs_locate_room_of(finder->reader, position, finder->near_room);
  RsRoom room = rs_view_room(finder->reader, finder->near_room);
  if (finder->near_conflict - room.first_conflict >= room.n_conflicts)
    finder->near_conflict = rs_locate_guess_conflict(&room, position);
  return rs_locate_conflict_at(finder->reader, &room, position, &finder->near_conflict);
}

gboolean rs_finder_is_in_conflict(RsFinder *finder, guint64 position) {
  return locate_conflict(finder, position) != RS_NONE;
}

RsBooking rs_finder_fetch(RsFinder *finder, guint64 position, guint64 *room) {
  guint64 conflict = locate_conflict(finder, position);
  if (room)
    *room = finder->near_room;
  if (conflict != RS_NONE)
    return rs_view_conflict(finder->reader, conflict).booking;
  RsBooking booking = rs_view_booking(finder->reader, position);
  booking.room = rs_view_room(finder->reader, finder->near_room).name;
  return booking;
}

RsRoom rs_finder_get_room(RsFinder *finder, guint64 room) {
  const KnownRoom *known = g_hash_table_lookup(finder->known_rooms, &room);
  if (known)
    return known->room;
  const RsRoom found = rs_view_room(finder->rooms, room);
  if (rs_view_reader_has_failed(finder->rooms))
    return found;
  if (finder->known_bytes > rs_resolve_get_memory(finder->result) / 8) {
    g_hash_table_remove_all(finder->known_rooms);
    finder->known_bytes = 0;
  }
  const gsize size = sizeof *known + found.name.length + found.key.length + RS_PADDING;
  KnownRoom *added = g_malloc0(size);
  added->index = room;
  added->room = found;
  added->room.name.data = added->text;
  added->room.key.data = added->text + found.name.length;
  rs_put_span(rs_put_span(added->text, found.name), found.key);
  finder->known_bytes += size;
  g_hash_table_add(finder->known_rooms, added);
  return added->room;
}

RsRoomName rs_finder_name_room(const RsFinder *finder, RsSpan name, RsSpan key) {
  guint kind = rs_key_get_kind(key);
  return kind == RS_KIND_ROOMS ? rs_room_name_split(name, key)
                               : (RsRoomName){rs_span_of(finder->kinds[kind]), name};
}

static char *make_key(const RsFinder *finder, RsRoomName name) {
  for (guint kind = RS_KIND_ROOMS + 1; kind < rs_result_count_kinds(finder->result); kind++) {
    if (!rs_span_equal(name.building, rs_span_of(finder->kinds[kind])))
      continue;
    GString *key = g_string_new(NULL);
    rs_key_begin_person(key, kind);
    rs_natural_key_append(key, name.room);
    return g_string_free(key, FALSE);
  }
  return rs_room_name_get_key(name);
}

guint64 rs_finder_find_room(RsFinder *finder, RsRoomName name) {
  g_autofree char *key = make_key(finder, name);
  return finder->near_key = rs_locate_exact_room(finder->rooms, key, finder->near_key);
}

RsDigester *rs_finder_get_digester(RsFinder *finder) {
  return finder->digester;
}

static RsRowEditor *get_editor(RsFinder *finder) {
  if (!finder->editor)
    finder->editor = rs_row_editor_new(rs_result_get_sources(finder->result),
                                       rs_result_get_rules(finder->result));
  return finder->editor;
}

RsRowClock rs_finder_get_clock(RsFinder *finder, guint64 position) {
  const RsBooking booking = rs_finder_fetch(finder, position, NULL);
  if (!(booking.flags & RS_BOOKING_ZONED))
    return (RsRowClock){0};
  RsRewriter *rewriter = rs_row_editor_get_rewriter(get_editor(finder), booking.row.file);
  return rs_rewriter_read(rewriter, booking.row.text).n_bookings ? rs_rewriter_get_clock(rewriter)
                                                                 : (RsRowClock){0};
}

gboolean rs_finder_check_change(RsFinder *finder, guint64 position, guint64 room, RsPeriod time,
                                GError **error) {
  RsBooking booking = rs_finder_fetch(finder, position, NULL);
  RsRoom found = rs_finder_get_room(finder, room);
  const RsBookingChange change = {booking.room_key, booking.start,
                                  rs_room_name_split(found.name, found.key), NULL, time};
  const gboolean is_meeting = (booking.flags & RS_BOOKING_MEETING) != 0;
  /* The meetings of a long series come one after the other, and each would read them all. */
  const Change series = {rs_row_get_id(&booking.row),
                         finder->near_room,
                         room,
                         {time.from - booking.start, time.to - booking.end}};
  if (is_meeting && memcmp(&series, &finder->writable, sizeof series) == 0)
    return TRUE;
  g_autoptr(GArray) rows = rs_row_change_series(get_editor(finder), &booking, change.room, NULL,
                                                time, is_meeting ? NULL : error);
  if (rows)
    finder->writable = series;
  else if (is_meeting)
    rows = rs_row_apply_changes(finder->editor, &booking, &change, 1, error);
  return rows != NULL;
}

gboolean rs_finder_check_changes(RsFinder *finder, const RsDecision *decisions, guint n_decisions,
                                 GError **error) {
  g_autoptr(RsBookingChanges) changes = rs_booking_changes_new();
  for (const RsDecision *each = decisions; each < decisions + n_decisions; each++) {
    g_autofree char *old_key = rs_span_dup(rs_finder_get_room(finder, each->home).key);
    RsRoom room = rs_finder_get_room(finder, each->room);
    rs_booking_changes_add(changes, &(RsBookingChange){rs_span_of(old_key), each->booked.from,
                                                       rs_room_name_split(room.name, room.key),
                                                       NULL, each->time});
  }
  RsBooking booking = rs_finder_fetch(finder, decisions->position, NULL);
  g_autoptr(GArray) rows = rs_booking_changes_apply(changes, get_editor(finder), &booking, error);
  return rows != NULL;
}

/* So that bookings are alike just if the high halves agree. */
static RsDigest add_end(RsDigest digest, gint64 end) {
  return (RsDigest){XXH3_64bits_withSeed(&end, sizeof end, digest.high), digest.low};
}

static RsItemKey key_print(gconstpointer item) {
  const Print *print = item;
  return (RsItemKey){{print->digest.high, print->digest.low, print->position}};
}

static gboolean add_print(RsFinder *finder, const RsBooking *booking, guint64 position) {
  if (booking->start != finder->run->start || !booking->row.number || finder->error)
    return FALSE;
  Print print = {finder->run == &finder->copies
                     ? rs_digest_row(finder->digester, &booking->row)
                     : add_end(rs_digest_booking(finder->digester, booking), booking->end),
                 position};
  return rs_array_append(finder->run->prints, &print, &finder->error);
}

static gboolean conflict_starts_before(gpointer data, guint64 index) {
  RsFinder *finder = data;
  return rs_view_conflict(finder->reader, index).booking.start < finder->run->start;
}

static void add_conflicts(RsFinder *finder, const RsRoom *room) {
  guint64 end = room->first_conflict + room->n_conflicts;
  guint64 index =
      rs_locate(room->first_conflict, end, finder->near_conflict, conflict_starts_before, finder);
  for (finder->near_conflict = index; index < end; index++) {
    RsConflict conflict = rs_view_conflict(finder->reader, index);
    if (!add_print(finder, &conflict.booking, conflict.position))
      return;
  }
}

static void add_bookings(RsFinder *finder, const RsRoom *room) {
  for (guint64 position = rs_view_find_start(finder->reader, finder->run->room, finder->run->start);
       position < room->first_position + room->n_bookings; position++) {
    RsBooking booking = rs_view_booking(finder->reader, position);
    if (!add_print(finder, &booking, position))
      return;
  }
}

static void load_run(RsFinder *finder, Run *run, guint64 room, gint64 start, gboolean whole) {
  finder->run = run;
  if (run->room == room && run->start == start && run->whole >= whole)
    return;
  *run = (Run){room, start, whole, run->prints};
  run->prints->len = 0;
  RsRoom found = rs_view_room(finder->reader, room);
  (whole ? add_bookings : add_conflicts)(finder, &found);
  if (!finder->error)
    rs_resolve_array_sort(finder->result, run->prints, key_print, &finder->error);
}

static gboolean print_is_before(gpointer data, guint64 index) {
  const RsFinder *finder = data;
  return rs_item_key_compare(key_print(rs_array_get(finder->run->prints, index, 1)),
                             key_print(&finder->sought)) < 0;
}

static guint64 count_before(RsFinder *finder, RsDigest digest, guint64 position) {
  finder->sought = (Print){digest, position};
  /* Digests are evenly spread, and a long run is slow to read here and there. */
  const guint64 count = finder->run->prints->len;
  return rs_locate(0, count, count ? (digest.high >> 32) * count >> 32 : RS_NONE, print_is_before,
                   finder);
}

/* Of a run's prints. */
typedef struct {
  guint64 first, count;
} Range;

static Range find_range(RsFinder *finder, RsDigest least, RsDigest most) {
  guint64 first = count_before(finder, least, 0);
  return (Range){first, count_before(finder, most, RS_NONE) - first};
}

/* Such bookings are all in conflict, or none of them is. */
static Range load_range(RsFinder *finder, Run *run, guint64 room, gint64 start, RsDigest digest) {
  RsDigest least = {digest.high, run == &finder->alike ? 0 : digest.low};
  RsDigest most = {digest.high, run == &finder->alike ? G_MAXUINT64 : digest.low};
  for (gboolean whole = FALSE;; whole = TRUE) {
    load_run(finder, run, room, start, whole);
    Range range = find_range(finder, least, most);
    if (range.count || whole)
      return range;
  }
}

static guint64 get_nth(const RsFinder *finder, Range range, guint64 nth) {
  return nth - 1 < range.count
             ? RS_ARRAY_AT(finder->run->prints, Print, range.first + nth - 1)->position
             : RS_NONE;
}

RsIdentity rs_finder_identify_copy(RsFinder *finder, guint64 position) {
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(finder, position, &room);
  RsDigest digest = rs_digest_row(finder->digester, &booking.row);
  Range copies = load_range(finder, &finder->copies, room, booking.start, digest);
  return (RsIdentity){digest, count_before(finder, digest, position) - copies.first + 1,
                      copies.count};
}

guint64 rs_finder_find_copy(RsFinder *finder, guint64 room, gint64 start, RsIdentity *identity) {
  Range copies = load_range(finder, &finder->copies, room, start, identity->digest);
  identity->copies = copies.count;
  return get_nth(finder, copies, identity->copy);
}

RsIdentity rs_finder_identify(RsFinder *finder, guint64 position) {
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(finder, position, &room);
  RsDigest digest = rs_digest_booking(finder->digester, &booking);
  RsDigest sought = add_end(digest, booking.end);
  Range alike = load_range(finder, &finder->alike, room, booking.start, sought);
  Range copies = find_range(finder, sought, sought);
  guint64 next = count_before(finder, sought, position) + 1;
  return (RsIdentity){digest, next - copies.first, copies.count, next - alike.first, alike.count};
}

RsAlike rs_finder_find_alike(RsFinder *finder, guint64 room, RsPeriod time,
                             const RsIdentity *identity) {
  if (room == RS_NONE)
    return (RsAlike){0, RS_NONE, RS_NONE, RS_NONE};
  RsDigest sought = add_end(identity->digest, time.to);
  Range range = load_range(finder, &finder->alike, room, time.from, sought);
  RsAlike alike = {range.count, get_nth(finder, range, 1), get_nth(finder, range, identity->nth),
                   RS_NONE, finder->alike.prints->len > 0};
  if (!range.count)
    return alike;
  RsDigest first = RS_ARRAY_AT(finder->alike.prints, Print, range.first)->digest;
  Range copies = find_range(finder, sought, sought);
  /* If nothing told them apart, then or now, any will do. Else the details must tell. With fewer
   * than there were, nobody knows which has gone. */
  if (identity->copies == identity->n_alike && range.count >= identity->n_alike &&
      (range.count == identity->n_alike || find_range(finder, first, first).count == range.count))
    alike.same = alike.nth;
  else if (copies.count >= identity->copies)
    alike.same = get_nth(finder, copies, identity->copy);
  return alike;
}
