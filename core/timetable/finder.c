#include "timetable/finder.h"

#include "base/error.h"
#include "base/words.h"
#include "table/cells.h"
#include "timetable/locate.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define LEAST_RUN 1024

typedef struct {
  RsDigest digest;
  guint64 position;
} Print;

/* The bookings of one room that start together. Equal rows are always among them. */
typedef struct {
  guint64 room;
  gint64 start;
  gboolean whole; /* else only those in conflict */
  GArray *prints; /* by digest, then position */
} Run;

struct RsFinder {
  RsResult *result;
  RsViewReader *reader, *rooms;
  RsCellDecoder *decoder;
  GPtrArray *seeds; /* for each source, a GArray with a guint64 for each column */
  guint64 near_room, near_conflict, near_key;
  Run run;
  Print sought;
  GError *error;
};

/* A column is known by its name, and by how many before it have that name. */
static GArray *seed_columns(const RsSource *source) {
  GArray *seeds = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const RsHeadRow *header = rs_source_get_header(source);
  for (GStrv name = header ? header->cells : NULL; name && *name; name++) {
    char *folded = g_strstrip(g_utf8_casefold(*name, -1));
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(uses, folded));
    guint64 seed = XXH3_64bits_withSeed(folded, strlen(folded), earlier);
    g_array_append_val(seeds, seed);
    g_hash_table_replace(uses, folded, GUINT_TO_POINTER(earlier + 1));
  }
  return seeds;
}

RsFinder *rs_finder_new(RsResult *result) {
  RsFinder *finder = g_new0(RsFinder, 1);
  finder->result = result;
  finder->reader = rs_view_reader_new(result);
  finder->rooms = rs_view_reader_new(result);
  finder->decoder = rs_cell_decoder_new();
  finder->seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  GPtrArray *sources = rs_result_get_sources(result);
  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add(finder->seeds, seed_columns(sources->pdata[i]));
  finder->run = (Run){RS_NONE, .prints = g_array_new(FALSE, FALSE, sizeof(Print))};
  return finder;
}

void rs_finder_free(RsFinder *finder) {
  g_clear_error(&finder->error);
  g_array_unref(finder->run.prints);
  g_ptr_array_unref(finder->seeds);
  rs_cell_decoder_free(finder->decoder);
  rs_view_reader_free(finder->rooms);
  rs_view_reader_free(finder->reader);
  g_free(finder);
}

gboolean rs_finder_check(RsFinder *finder, GError **error) {
  rs_view_reader_check(finder->reader, finder->error ? NULL : &finder->error);
  rs_view_reader_check(finder->rooms, finder->error ? NULL : &finder->error);
  if (finder->error)
    finder->run.room = RS_NONE;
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
  return rs_view_room(finder->rooms, room);
}

guint64 rs_finder_find_room(RsFinder *finder, const char *key) {
  return finder->near_key = rs_locate_exact_room(finder->rooms, key, finder->near_key);
}

const RsSpan *rs_finder_get_cells(RsFinder *finder, const RsRow *row, guint *n_cells) {
  const RsSource *source = rs_result_get_sources(finder->result)->pdata[row->file];
  return rs_cell_decoder_decode(finder->decoder, rs_source_get_table(source), row->text, n_cells);
}

RsDigest rs_finder_digest(RsFinder *finder, const RsRow *row) {
  const GArray *seeds = finder->seeds->pdata[row->file];
  guint n_cells = 0;
  const RsSpan *cells = rs_finder_get_cells(finder, row, &n_cells);
  RsDigest sum = {0};
  for (guint i = 0; i < n_cells; i++) {
    if (cells[i].length == 0)
      continue;
    guint64 seed = i < seeds->len ? g_array_index(seeds, guint64, i) : i;
    XXH128_hash_t hash = XXH3_128bits_withSeed(cells[i].data, cells[i].length, seed);
    sum.high += hash.high64;
    sum.low += hash.low64;
  }
  return sum;
}

static int compare_prints(gconstpointer a, gconstpointer b) {
  int order = memcmp(a, b, sizeof(RsDigest));
  return order ? order : RS_COMPARE(((const Print *)a)->position, ((const Print *)b)->position);
}

static gboolean add_print(RsFinder *finder, const RsBooking *booking, guint64 position) {
  if (booking->start != finder->run.start || !booking->row.number || finder->error)
    return FALSE;
  gsize most = MAX(rs_resolve_get_memory(finder->result) / 4 / sizeof(Print), LEAST_RUN);
  if (finder->run.prints->len >= most) {
    g_autofree char *count = rs_words_count(most);
    return rs_fail(&finder->error, RS_ERROR_LIMIT,
                   _("More than %s bookings of one room start at the same moment, which is too "
                     "many to tell apart. Allow Roomsort more memory."),
                   count);
  }
  Print print = {rs_finder_digest(finder, &booking->row), position};
  g_array_append_val(finder->run.prints, print);
  return TRUE;
}

static gboolean conflict_starts_before(gpointer data, guint64 index) {
  RsFinder *finder = data;
  return rs_view_conflict(finder->reader, index).booking.start < finder->run.start;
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
  for (guint64 position = rs_view_find_start(finder->reader, finder->run.room, finder->run.start);
       position < room->first_position + room->n_bookings; position++) {
    RsBooking booking = rs_view_booking(finder->reader, position);
    if (!add_print(finder, &booking, position))
      return;
  }
}

static void load_run(RsFinder *finder, guint64 room, gint64 start, gboolean whole) {
  Run *run = &finder->run;
  if (run->room == room && run->start == start && run->whole >= whole)
    return;
  *run = (Run){room, start, whole, g_array_set_size(run->prints, 0)};
  RsRoom found = rs_view_room(finder->reader, room);
  (whole ? add_bookings : add_conflicts)(finder, &found);
  g_array_sort(run->prints, compare_prints);
}

static gboolean print_is_before(gpointer data, guint64 index) {
  const RsFinder *finder = data;
  return compare_prints(&g_array_index(finder->run.prints, Print, index), &finder->sought) < 0;
}

static guint64 count_before(RsFinder *finder, RsDigest digest, guint64 position) {
  finder->sought = (Print){digest, position};
  return rs_locate(0, finder->run.prints->len, RS_NONE, print_is_before, finder);
}

/* Returns the index of the first copy's print. */
static guint64 count_copies(RsFinder *finder, guint64 room, gint64 start, RsIdentity *identity) {
  for (gboolean whole = FALSE;; whole = TRUE) {
    load_run(finder, room, start, whole);
    guint64 first = count_before(finder, identity->digest, 0);
    identity->copies = count_before(finder, identity->digest, RS_NONE) - first;
    if (identity->copies || whole)
      return first;
  }
}

RsIdentity rs_finder_identify(RsFinder *finder, guint64 position) {
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(finder, position, &room);
  RsIdentity identity = {rs_finder_digest(finder, &booking.row)};
  guint64 first = count_copies(finder, room, booking.start, &identity);
  identity.copy = count_before(finder, identity.digest, position) - first + 1;
  return identity;
}

guint64 rs_finder_find(RsFinder *finder, guint64 room, gint64 start, RsIdentity *identity) {
  guint64 first = count_copies(finder, room, start, identity);
  if (identity->copy - 1 >= identity->copies)
    return RS_NONE;
  return g_array_index(finder->run.prints, Print, first + identity->copy - 1).position;
}
