#include "check/twin-finder.h"

#include "base/error.h"
#include "booking/entry.h"
#include "booking/people.h"
#include "check/fetch.h"
#include "reading/twins.h"
#include "table/cells.h"
#include "table/values/cell-error.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

/* A longer run is looked at in pieces. Twins in different ones are found when the job starts over,
 * if it does. */
#define MAX_RUN_BYTES (4 * RS_MIB)
#define MAX_RUN_ROWS 20000

/* A booking of the run. */
typedef struct {
  gint64 end;
  guint32 at, key_length, value_length; /* its record, in `bytes` */
  RsRowId row;
  guint64 keys[2]; /* under which it has twins: by its reference, and in another sheet; or 0 */
  guint64 cells;   /* a digest of all of them */
} Member;

struct RsTwinFinder {
  GPtrArray *sources;
  const RsRules *rules;
  RsBareness bare;
  GArray *run;
  GString *bytes;
  guint64 last_position;
  GHashTable *firsts; /* from a key to its first Member */
  RsCellDecoder *decoder;
  RsRowParser *parser;
  guint parser_file;
  RsBuffer row;
  GArray *found, *repeats;
};

static gboolean has_reference(const RsSource *source) {
  return rs_source_get_reading(source)->filters.reference != RS_NO_COLUMN;
}

gboolean rs_twins_are_likely(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++) {
    const RsFacts *facts = rs_source_get_facts(sources->pdata[i]);
    int index = rs_source_get_reading(sources->pdata[i])->filters.reference;
    if (rs_facts_have_other_sheets(facts) ||
        (index != RS_NO_COLUMN &&
         (sources->len > 1 ||
          facts->columns[index].n[RS_TRAIT_DISTINCT] < facts->columns[index].n[RS_TRAIT_FILLED])))
      return TRUE;
  }
  return FALSE;
}

RsTwinFinder *rs_twin_finder_new(GPtrArray *sources, const RsRules *rules, RsBareness bare) {
  gboolean is_wanted = FALSE;
  for (guint i = 0; i < sources->len; i++)
    is_wanted |= has_reference(sources->pdata[i]) ||
                 rs_facts_have_other_sheets(rs_source_get_facts(sources->pdata[i]));
  if (!is_wanted)
    return NULL;
  RsTwinFinder *finder = g_new(RsTwinFinder, 1);
  *finder = (RsTwinFinder){sources,
                           rules,
                           bare,
                           g_array_new(FALSE, FALSE, sizeof(Member)),
                           g_string_new(NULL),
                           .firsts = g_hash_table_new(g_int64_hash, g_int64_equal),
                           .decoder = rs_cell_decoder_new(),
                           .found = g_array_new(FALSE, FALSE, sizeof(RsTwin)),
                           .repeats = g_array_new(FALSE, FALSE, sizeof(guint64))};
  return finder;
}

void rs_twin_finder_free(RsTwinFinder *finder) {
  g_array_unref(finder->run);
  g_string_free(finder->bytes, TRUE);
  g_hash_table_unref(finder->firsts);
  rs_cell_decoder_free(finder->decoder);
  rs_row_parser_free(finder->parser);
  rs_buffer_clear(&finder->row);
  g_array_unref(finder->found);
  g_array_unref(finder->repeats);
  g_free(finder);
}

static guint64 hash_cell(RsSpan cell, guint64 seed) {
  cell = rs_natural_trim(cell);
  return cell.length ? XXH3_64bits_withSeed(cell.data, cell.length, seed) : 0;
}

/* The same for rows with the same rooms and meetings, in whatever order. A person's may differ in
 * their rooms. */
static guint64 hash_meetings(RsTwinFinder *finder, const RsBooking *first) {
  if (!(first->flags & RS_BOOKING_PART))
    return 0;
  if (!finder->parser || finder->parser_file != first->row.file) {
    rs_row_parser_free(finder->parser);
    finder->parser = rs_row_parser_new(finder->sources->pdata[first->row.file], finder->rules);
    finder->parser_file = first->row.file;
  }
  RsParsedRow parsed = {RS_ROW_NONE};
  rs_row_parser_parse(finder->parser, &first->row, &parsed, NULL);
  guint64 hash = 0;
  if (first->flags & RS_BOOKING_PERSON) {
    RsRowPeople people;
    rs_row_parser_find_people(finder->parser, &parsed, &people, NULL);
    for (guint i = 0; i < people.n_meetings; i++)
      hash += XXH3_64bits(&(gint64){people.meetings[i].start + people.before}, sizeof(gint64));
    return hash;
  }
  for (const RsBooking *booking = parsed.bookings; booking < parsed.bookings + parsed.n_bookings;
       booking++)
    hash += XXH3_64bits_withSeed(booking->room_key.data, booking->room_key.length,
                                 (guint64)booking->start * 31 + (guint64)booking->end);
  return hash;
}

/* Unless the user vouches for the column, "0" or "Phone" is no code. */
static gboolean is_reference(const RsSource *source, RsSpan cell) {
  if (rs_read_options_get(rs_source_get_options(source), "same-booking") ||
      rs_source_get_reading(source)->system)
    return !rs_vocabulary_is_blank(rs_natural_trim(cell)) && !rs_cell_is_error(cell);
  for (gsize i = 0; i < cell.length; i++)
    if (cell.data[i] >= '1' && cell.data[i] <= '9')
      return TRUE;
  return FALSE;
}

/* Sheets may number their rows, and lay them out differently. */
static guint64 hash_for_sheets(const RsSource *source, const RsSpan *cells, guint n_cells,
                               guint64 all) {
  const RsFacts *facts = rs_source_get_facts(source);
  guint64 named = 0;
  for (guint i = 0; i < MIN(n_cells, facts->header.n_columns); i++)
    if (!rs_column_is_all(&facts->columns[i], RS_TRAIT_SMALL_NUMBER) &&
        facts->columns[i].name.meanings & ~(RsTerms)(RS_TERM_NUMBER | RS_TERM_ID) &&
        rs_source_identifies_booking(source, (int)i))
      named += hash_cell(cells[i], 0);
  return (named ? named : all) + GPOINTER_TO_SIZE(facts->sheets);
}

static gboolean find_keys(RsTwinFinder *finder, Member *member, RsBooking *booking,
                          GError **error) {
  rs_entry_get_booking(
      &(RsRecord){finder->bytes->str + member->at, member->key_length, member->value_length},
      booking);
  if (rs_booking_is_bare(booking, finder->bare) &&
      !rs_fetch_row(finder->sources, booking, &finder->row, error))
    return FALSE;
  const RsSource *source = finder->sources->pdata[booking->row.file];
  guint n_cells, reference = (guint)rs_source_get_reading(source)->filters.reference;
  const RsSpan *cells = rs_cell_decoder_decode(finder->decoder, rs_source_get_table(source),
                                               booking->row.text, &n_cells);
  guint64 meetings = hash_meetings(finder, booking) + (guint64)member->end;
  for (guint i = 0; i < n_cells; i++)
    member->cells += hash_cell(cells[i], 0);
  if (reference < n_cells && is_reference(source, cells[reference]))
    member->keys[0] = hash_cell(cells[reference], meetings);
  if (rs_facts_have_other_sheets(rs_source_get_facts(source)))
    member->keys[1] = XXH3_64bits_withSeed(&meetings, sizeof meetings,
                                           hash_for_sheets(source, cells, n_cells, member->cells));
  return TRUE;
}

/* Only its people are still checked. */
static gboolean is_twin(const RsTwinFinder *finder, const RsBooking *booking) {
  const RsReading *reading = rs_source_get_reading(finder->sources->pdata[booking->row.file]);
  return rs_twins_find(reading->twins, rs_row_get_id(&booking->row)) != NULL;
}

/* Equal rows of one table are a duplicate, which is a conflict like any other. */
static gboolean look_up(RsTwinFinder *finder, Member *member, GError **error) {
  RsBooking booking;
  if (!find_keys(finder, member, &booking, error))
    return FALSE;
  for (guint by_sheet = 2; by_sheet--;) {
    const Member *first = member->keys[by_sheet]
                              ? g_hash_table_lookup(finder->firsts, &member->keys[by_sheet])
                              : NULL;
    if (first && (by_sheet ? rs_row_id_get_file(first->row) != booking.row.file
                           : first->cells != member->cells || is_twin(finder, &booking))) {
      RsTwin twin = {member->row, first->row, by_sheet,
                     rs_rules_get_capacity(finder->rules, booking.room_key) > 1};
      if (booking.flags & RS_BOOKING_PERSON)
        g_array_append_vals(finder->repeats,
                            &(guint64){rs_repeat_of(member->row, booking.room_key)}, 1);
      else
        g_array_append_val(finder->found, twin);
      return (finder->found->len <= RS_MAX_TWINS && finder->repeats->len <= 2 * RS_MAX_TWINS) ||
             rs_fail(error, RS_ERROR_LIMIT,
                     _("More than two million rows repeat another row’s booking, which is the "
                       "limit. Check one sheet at a time, or say that no column is a reference "
                       "(--same-booking none)."));
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(member->keys); i++)
    if (member->keys[i] && !g_hash_table_contains(finder->firsts, &member->keys[i]))
      g_hash_table_insert(finder->firsts, &member->keys[i], member);
  return TRUE;
}

static int compare_members(gconstpointer a, gconstpointer b) {
  const Member *one = a, *other = b;
  return one->end != other->end ? RS_COMPARE(one->end, other->end)
                                : RS_COMPARE(one->row, other->row);
}

/* Only rows that also end together are looked into. */
static gboolean end_run(RsTwinFinder *finder, GError **error) {
  Member *run = (Member *)finder->run->data;
  guint count = finder->run->len;
  gboolean is_read = TRUE;
  if (count > 2)
    rs_sort_items(run, count, sizeof *run, compare_members);
  rs_string_pad(finder->bytes);
  for (guint i = 0; is_read && i < count; i++)
    if ((i && run[i - 1].end == run[i].end) || (i + 1 < count && run[i + 1].end == run[i].end))
      is_read = look_up(finder, &run[i], error);
  if (g_hash_table_size(finder->firsts))
    g_hash_table_remove_all(finder->firsts);
  finder->run->len = 0;
  g_string_truncate(finder->bytes, 0);
  return is_read;
}

static void add_member(RsTwinFinder *finder, const RsRecord *record) {
  RsBooking booking;
  rs_entry_get_booking(record, &booking);
  if (booking.flags & RS_BOOKING_EXTRA)
    return;
  Member member = {booking.end, (guint32)finder->bytes->len, record->key_length,
                   record->value_length, rs_row_get_id(&booking.row)};
  g_array_append_val(finder->run, member);
  rs_string_append_span(finder->bytes, rs_record_bytes(record));
}

/* Or the sweep, which is flattened, would take in the whole row parser. */
G_GNUC_NO_INLINE gboolean rs_twin_finder_add(RsTwinFinder *finder, const RsRecord *before,
                                             const RsRecord *record, guint64 position,
                                             GError **error) {
  if (position != finder->last_position + 1 || !finder->run->len ||
      finder->run->len >= MAX_RUN_ROWS || finder->bytes->len >= MAX_RUN_BYTES) {
    if (!end_run(finder, error))
      return FALSE;
    add_member(finder, before);
  }
  finder->last_position = position;
  add_member(finder, record);
  return TRUE;
}

/* Readings share the list, so it is replaced, not changed. */
static void add_to_list(GArray **list, GArray *found, GCompareFunc compare) {
  if (!found->len)
    return;
  if (*list)
    g_array_append_vals(found, (*list)->data, (*list)->len);
  g_array_sort(found, compare);
  g_clear_pointer(list, g_array_unref);
  *list = g_array_ref(found);
}

gboolean rs_twin_finder_finish(RsTwinFinder *finder, GError **error) {
  RsJointFacts *facts = rs_sources_get_joint_facts(finder->sources);
  if (!end_run(finder, error))
    return FALSE;
  add_to_list(&facts->twins, finder->found, rs_twin_compare);
  add_to_list(&facts->repeats, finder->repeats, rs_repeat_compare);
  return TRUE;
}
