/* Each room of each event is sorted beside its other versions, the one that counts first: that with
 * the highest SEQUENCE, and then that which skips the fewest meetings. */
#include "check/shared-events.h"

#include "base/error.h"
#include "booking/row-parser.h"
#include "reading/twins.h"
#include "sort/stream.h"
#include "table/cells.h"
#include "table/formats/ics/calendar.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define SORT_MEMORY (12 * RS_MIB)
/* Some programs give all events one UID. So many of those are compared at a time. */
#define MAX_OWNERS 100000

typedef struct {
  RsRowId row;
  guint64 repeat;         /* see reading/twins.h */
  guint64 times, subject; /* digests */
  guint32 sequence, n_rooms;
  gboolean is_of_people; /* in place of a room */
} Version;

typedef struct {
  RsTwin twin;
  guint n_rooms;
} Loss;

static guint64 hash(RsSpan text, guint64 seed) {
  return XXH3_64bits_withSeed(text.data, text.length, seed);
}

static gboolean push_row(RsSortStream *sort, const RsIcsRowOrigin *origin, const RsSpan *cells,
                         const RsParsedRow *parsed, gboolean has_people, GError **error) {
  const RsBooking *first = parsed->bookings;
  const gint64 times[] = {rs_ics_time_get_instant(origin->start), first->end - first->start,
                          origin->flags & RS_ICS_ROW_IS_PERIOD ? first->start : 0};
  Version version = {rs_row_get_id(&first->row),
                     .times = hash(cells[RS_ICS_COLUMN_RULE], XXH3_64bits(times, sizeof times)),
                     hash(cells[RS_ICS_COLUMN_SUBJECT], 0), origin->sequence};
  while (version.n_rooms < parsed->n_bookings && first[version.n_rooms].start == first->start)
    version.n_rooms++;
  /* One meeting is no version of the event that has all meetings from it on. */
  const gboolean has_range =
      origin->flags & RS_ICS_ROW_IS_OVERRIDE && origin->flags & RS_ICS_ROW_IS_SPLIT;
  const guint64 event =
      hash(cells[RS_ICS_COLUMN_UID], 2 * (guint64)origin->meeting + (guint)has_range);
  for (guint i = 0; i < version.n_rooms + (guint)has_people; i++) {
    const RsSpan room = i < version.n_rooms ? first[i].room_key : rs_span_of(RS_EVENT_PEOPLE);
    char key[3 * sizeof(guint64)];
    version.is_of_people = i == version.n_rooms;
    rs_store_be64(key, hash(room, event));
    rs_store_be64(key + 8, (guint64)~origin->sequence << 32 | cells[RS_ICS_COLUMN_SKIPPED].length);
    rs_store_be64(key + 16, version.row);
    version.repeat = rs_repeat_of(version.row, room);
    if (!rs_sort_stream_push(sort, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)&version, sizeof version}, error))
      return FALSE;
  }
  return TRUE;
}

/* A row past a limit is left for the check to refuse. */
static gboolean push_file(RsSortStream *sort, RsSource *source, guint file, const RsRules *rules,
                          RsProgress *progress, GError **error) {
  const RsTable *table = rs_source_get_table(source);
  RsStore *rows = rs_calendar_of(table)->rows;
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(rows);
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, rules);
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  for (guint64 i = 1; i < rs_store_get_count(rows); i++) {
    RsRow row = {file, i + 1};
    RsIcsRowOrigin origin;
    if (!rs_calendar_read_row(reader, row.number, &origin, &row.text, error) ||
        (i % 256 == 1 && !rs_progress_check(progress, error)))
      return FALSE;
    RsParsedRow parsed;
    guint n_cells;
    if (!rs_row_parser_parse(parser, &row, &parsed, NULL))
      break;
    const RsSpan *cells = rs_cell_decoder_decode(decoder, table, row.text, &n_cells);
    if (parsed.n_bookings && cells[RS_ICS_COLUMN_UID].length &&
        !push_row(sort, &origin, cells, &parsed,
                  rs_source_get_reading(source)->people.n_columns > 0, error))
      return FALSE;
  }
  return TRUE;
}

/* Some programs number their events from 1, so a UID alone does not make two the same. */
static const Version *find_owner(GHashTable *owners, const Version *version) {
  const Version *same = g_hash_table_lookup(owners, &version->times);
  const Version *later = g_hash_table_lookup(owners, &version->subject);
  if (same && (same->subject == version->subject ||
               rs_row_id_get_file(same->row) != rs_row_id_get_file(version->row)))
    return same;
  return later && later->sequence > version->sequence ? later : NULL;
}

static void add_owner(GHashTable *owners, GPtrArray *kept, const Version *version) {
  Version *owner = g_memdup2(version, sizeof *version);
  g_ptr_array_add(kept, owner);
  if (!g_hash_table_contains(owners, &owner->times))
    g_hash_table_insert(owners, &owner->times, owner);
  if (!g_hash_table_contains(owners, &owner->subject))
    g_hash_table_insert(owners, &owner->subject, owner);
}

static gboolean pull_losses(RsSortStream *sort, GArray *losses, GArray *repeats, GError **error) {
  g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) owners = g_hash_table_new(g_int64_hash, g_int64_equal);
  const RsRecord *record;
  for (guint64 group = 0; rs_sort_stream_pull(sort, &record, error);) {
    if (!record)
      return TRUE;
    if (rs_load_be64(record->key) != group || kept->len == MAX_OWNERS) {
      g_hash_table_remove_all(owners);
      g_ptr_array_set_size(kept, 0);
    }
    group = rs_load_be64(record->key);
    Version version;
    memcpy(&version, rs_record_value(record).data, sizeof version);
    const Version *owner = find_owner(owners, &version);
    if (!owner) {
      add_owner(owners, kept, &version);
      continue;
    }
    if (!version.is_of_people)
      g_array_append_vals(losses, &(Loss){{version.row, owner->row}, version.n_rooms}, 1);
    if (version.n_rooms > 1 || version.is_of_people)
      g_array_append_val(repeats, version.repeat);
    if (losses->len > RS_MAX_TWINS || repeats->len > 2 * RS_MAX_TWINS)
      return rs_fail(error, RS_ERROR_LIMIT,
                     _("More than two million events stand in another calendar too, which is the "
                       "limit. Check fewer calendars at a time."));
  }
  return FALSE;
}

static void list_rows(GArray *losses, RsSharedEvents *events) {
  g_array_sort(losses, rs_twin_compare);
  const Loss *all = (const Loss *)(gpointer)losses->data;
  for (guint first = 0, end = 0; first < losses->len; first = end) {
    while (end < losses->len && all[end].twin.row == all[first].twin.row)
      end++;
    g_array_append_vals(end - first < all[first].n_rooms ? events->in_part : events->whole,
                        &all[first].twin, 1);
  }
}

static gboolean takes_part(const RsSource *source) {
  return rs_calendar_of(rs_source_get_table(source)) &&
         !rs_read_options_get(rs_source_get_options(source), "same-booking");
}

gboolean rs_shared_events_find(GPtrArray *sources, const RsRules *rules, RsScratch *scratch,
                               RsProgress *progress, GError **error) {
  guint n_chances = 0;
  for (guint i = 0; i < sources->len; i++)
    if (takes_part(sources->pdata[i]))
      n_chances += rs_calendar_of(rs_source_get_table(sources->pdata[i]))->shares_uids ? 2 : 1;
  if (n_chances < 2)
    return TRUE;
  RsPlan plan = rs_plan_make(&(RsTuning){SORT_MEMORY, .threads = 1, .nothing_spare = TRUE}, 0, 0);
  g_autoptr(RsSortStream) sort = rs_sort_stream_new(&plan, scratch, NULL);
  for (guint i = 0; i < sources->len; i++)
    if (takes_part(sources->pdata[i]) &&
        !push_file(sort, sources->pdata[i], i, rules, progress, error))
      return FALSE;
  g_autoptr(GArray) losses = g_array_new(FALSE, FALSE, sizeof(Loss));
  g_autoptr(GArray) repeats = g_array_new(FALSE, FALSE, sizeof(guint64));
  if (!rs_sort_stream_finish(sort, error) || !pull_losses(sort, losses, repeats, error))
    return FALSE;
  if (!losses->len && !repeats->len)
    return TRUE;
  RsSharedEvents *events = &rs_sources_get_joint_facts(sources)->events;
  g_array_sort(repeats, rs_repeat_compare);
  rs_shared_events_clear(events);
  *events = (RsSharedEvents){g_array_new(FALSE, FALSE, sizeof(RsTwin)),
                             g_array_new(FALSE, FALSE, sizeof(RsTwin)), g_steal_pointer(&repeats)};
  list_rows(losses, events);
  return rs_sources_prepare(sources, rules, error);
}
