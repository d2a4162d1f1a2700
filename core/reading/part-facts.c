#include "reading/part-facts.h"

#include "reading/unpacking.h"
#include "table/cells.h"
#include "table/values/natural.h"
#include "table/visit.h"

#include <xxhash.h>

/* Beyond so many rooms, a column that has two names is taken to split one. */
#define MAX_ROOMS 30000
#define DIGITS "0123456789"
#define N_SEEN (64 * 1024)

typedef struct {
  gboolean is_wanted;
  RsPartFacts facts;
  guint64 first;     /* the hash of a name, or 0 */
  GHashTable *names; /* from the hash of a room to that of the name beside it */
} Tally;

typedef struct {
  RsSource *source; /* that is being read */
  Tally tallies[RS_N_PARTS];
  gboolean only_awaits_building;
  guint n_wanted;
  RsSpan *cells; /* as in a row parser */
  guint64 *seen; /* hashes of cells that have nothing more to tell */
  GString *room, *cell, *key;
} Survey;

/* For a piece of a cell, the whole will do. */
static RsSpan get_cell(const Survey *survey, int column) {
  return survey->cells[rs_facts_get_origin(&survey->source->facts, column)];
}

static gboolean names_nothing(RsSpan name) {
  return rs_vocabulary_is_blank(name) || rs_vocabulary_is_placeholder(name);
}

static gboolean has_any(RsSpan text, const char *bytes) {
  for (gsize i = 0; i < text.length; i++)
    if (strchr(bytes, text.data[i]))
      return TRUE;
  return FALSE;
}

/* As "Room 101, first floor" does for 101. One character may be there by chance. */
static gboolean repeats_room(RsSpan cell, RsSpan room) {
  if (room.length == 1 && cell.length > 1)
    return FALSE;
  for (gsize at = 0, end = room.length; end <= cell.length; at++, end++)
    if ((at == 0 || !g_ascii_isalnum(cell.data[at - 1])) &&
        (end == cell.length || !g_ascii_isalnum(cell.data[end])) &&
        g_ascii_strncasecmp(cell.data + at, room.data, room.length) == 0)
      return TRUE;
  return FALSE;
}

static guint64 hash_name(Survey *survey, RsSpan name, guint64 seed) {
  rs_natural_key_append(g_string_truncate(survey->key, 0), name);
  return XXH3_64bits_withSeed(survey->key->str, survey->key->len, seed) | 1;
}

static gboolean tracks_rooms(const Tally *tally) {
  return tally->is_wanted && !tally->facts.splits_room &&
         g_hash_table_size(tally->names) <= MAX_ROOMS;
}

static void count_name(Tally *tally, guint64 room, guint64 name) {
  tally->first = tally->first ? tally->first : name;
  tally->facts.differs |= name != tally->first;
  if (tracks_rooms(tally)) {
    gpointer earlier = g_hash_table_lookup(tally->names, GSIZE_TO_POINTER(room));
    tally->facts.splits_room = earlier && earlier != GSIZE_TO_POINTER(name);
    g_hash_table_insert(tally->names, GSIZE_TO_POINTER(room), GSIZE_TO_POINTER(name));
  }
  tally->facts.splits_room |= tally->facts.differs && g_hash_table_size(tally->names) > MAX_ROOMS;
}

/* FALSE if the row has no room. */
static gboolean count_row(Survey *survey, RsSpan row) {
  const RsRoomReading *rooms = &survey->source->reading->rooms;
  const RsTable *table = survey->source->facts.table;
  RsSpan room = rs_cell_to_name(table, row, get_cell(survey, rooms->column), survey->room);
  if (names_nothing(room))
    return FALSE;
  /* Each column is judged within the parts before it. */
  guint64 whole = hash_name(survey, room, 0);
  for (RsNamePart part = 0; part < RS_N_PARTS; part++) {
    Tally *tally = &survey->tallies[part];
    if (!tally->is_wanted)
      continue;
    RsSpan cell = rs_cell_to_name(table, row, survey->cells[rooms->parts[part]], survey->cell);
    if (names_nothing(cell) || (part == RS_PART_LOCATION && repeats_room(cell, room))) {
      tally->facts.has_gaps = TRUE;
      continue;
    }
    survey->source->facts.filled_parts |= 1U << part;
    tally->facts.has_words |= cell.length > 2 && (!has_any(cell, DIGITS) || has_any(cell, "+&,"));
    count_name(tally, whole, hash_name(survey, cell, 0));
    whole = part < RS_PART_DESK ? hash_name(survey, cell, whole) : whole;
  }
  return TRUE;
}

static guint64 hash_cells(const Survey *survey) {
  const RsRoomReading *rooms = &survey->source->reading->rooms;
  guint64 hash = 0;
  gboolean has_too_many_rooms = FALSE, needs_room = FALSE;
  for (RsNamePart part = 0; part < RS_N_PARTS; part++) {
    const Tally *tally = &survey->tallies[part];
    RsSpan cell = survey->cells[rooms->parts[part]];
    if (!tally->is_wanted)
      continue;
    hash = XXH3_64bits_withSeed(cell.data, cell.length, hash);
    has_too_many_rooms |= g_hash_table_size(tally->names) > MAX_ROOMS;
    needs_room |= tracks_rooms(tally);
  }
  RsSpan room = get_cell(survey, rooms->column);
  return has_too_many_rooms && !needs_room ? hash
                                           : XXH3_64bits_withSeed(room.data, room.length, hash);
}

static int find_start(const RsReading *reading) {
  const int *roles = reading->roles.of;
  return reading->series.dates == RS_DATES_OWN
             ? roles[RS_ROLE_START]
             : MAX(roles[RS_ROLE_START_TIME], roles[RS_ROLE_PERIOD]);
}

static gboolean take_row(gpointer data, guint64 number, RsSpan row) {
  Survey *survey = data;
  const RsSource *source = survey->source;
  guint n_cells = rs_row_split(row, rs_table_get_separator(source->facts.table), survey->cells,
                               survey->n_wanted);
  while (n_cells < survey->n_wanted)
    survey->cells[n_cells++] = survey->cells[RS_NO_COLUMN];
  guint64 hash = hash_cells(survey), *seen = &survey->seen[hash % N_SEEN];
  /* A total, or the header again, has no date. */
  if (*seen != hash && has_any(get_cell(survey, find_start(source->reading)), DIGITS) &&
      count_row(survey, row))
    *seen = hash;
  return !survey->only_awaits_building || !(source->facts.filled_parts & 1U << RS_PART_BUILDING);
}

static gboolean read_source(Survey *survey, RsSource *source, gboolean is_whole,
                            RsProgress *progress, GError **error) {
  int last = MAX(source->reading->rooms.column, find_start(source->reading));
  for (RsNamePart part = 0; part < RS_N_PARTS; part++)
    last = MAX(last, source->reading->rooms.parts[part]);
  g_autofree RsSpan *cells = g_new(RsSpan, (gsize)last + 2);
  g_autofree guint64 *seen = g_new0(guint64, N_SEEN);
  cells[0] = rs_span_of("");
  survey->source = source;
  survey->n_wanted = (guint)last + 1;
  survey->cells = cells + 1;
  survey->seen = seen;
  for (guint i = 0; i < source->facts.n_rows; i++)
    if (!take_row(survey, source->facts.rows[i].number, source->facts.rows[i].text))
      return TRUE;
  return !is_whole || rs_table_is_all_in_head(source->facts.table) ||
         rs_table_visit(source->facts.table, source->facts.header.first_row, take_row, survey,
                        progress, error);
}

static gboolean all_have(RsSource *const *sources, guint n_sources, RsNamePart part) {
  for (guint i = 0; i < n_sources; i++)
    if (!sources[i]->reading->rooms.has_given_parts &&
        sources[i]->reading->rooms.parts[part] == RS_NO_COLUMN)
      return FALSE;
  return TRUE;
}

gboolean rs_sources_find_part_facts(RsSource *const *sources, guint n_sources, gboolean is_whole,
                                    RsProgress *progress, GError **error) {
  g_autoptr(GString) room = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);
  g_autoptr(GString) key = g_string_new(NULL);
  Survey survey = {.room = room, .cell = cell, .key = key};
  guint wanted = 0;
  for (RsNamePart part = 0; part < RS_N_PARTS; part++) {
    survey.tallies[part].is_wanted = all_have(sources, n_sources, part);
    survey.tallies[part].names = g_hash_table_new(NULL, NULL);
    wanted |= (guint)survey.tallies[part].is_wanted << part;
  }
  for (guint i = 0; i < n_sources; i++)
    sources[i]->facts.filled_parts = 0;
  survey.only_awaits_building = wanted == 1U << RS_PART_BUILDING;
  gboolean is_read = TRUE;
  for (guint i = 0; wanted && is_read && i < n_sources; i++)
    is_read = sources[i]->reading->rooms.has_given_parts ||
              read_source(&survey, sources[i], is_whole, progress, error);
  for (RsNamePart part = 0; part < RS_N_PARTS; part++) {
    g_hash_table_unref(survey.tallies[part].names);
    sources[0]->company->facts.parts[part] = survey.tallies[part].facts;
  }
  sources[0]->company->facts.has_all_parts = is_whole && is_read;
  return is_read;
}
