#include "reading/room-file.h"

#include "base/error.h"
#include "base/words.h"
#include "reading/room-columns.h"
#include "reading/source-private.h"
#include "table/cells.h"
#include "table/header.h"
#include "table/values/natural.h"
#include "table/visit.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define MAX_LIST_BYTES (16 * RS_MIB)
/* Columns that say when, or for whom. */
#define BOOKING_TERMS                                                                              \
  (RS_SIDE_TERMS | RS_MOMENT_TERMS | RS_TERM_DAYS | RS_TERM_DURATION | RS_TERM_WEEKS |             \
   RS_TERM_PERIOD | RS_TERM_REPEAT | RS_TERM_GUEST | RS_TERM_SUBJECT)

typedef struct {
  const RsHeadRow *header; /* NULL in a list of nothing but names */
  const RsHeadRow *rows;   /* the rest of the head */
  guint n_rows;
  int columns[RS_N_ROOM_FIELDS];
  guint n_known; /* of the header's cells */
} Layout;

/* The columns that may name the room, the likeliest first. */
static const RsRoomField naming_fields[] = {RS_ROOM_NAME, RS_ROOM_TITLE, RS_ROOM_NUMBER, RS_ROOM_ID,
                                            RS_ROOM_LOCATION};

static gboolean has_name(const Layout *layout) {
  for (gsize i = 0; i < G_N_ELEMENTS(naming_fields); i++)
    if (layout->columns[naming_fields[i]] != RS_NO_COLUMN)
      return TRUE;
  return FALSE;
}

static Layout read_header(const RsHeadRow *header, guint n_below) {
  Layout layout = {header, header + 1, n_below};
  memset(layout.columns, RS_NO_COLUMN, sizeof layout.columns);
  for (guint column = 0; column < header->n_cells; column++) {
    RsRoomField field = rs_room_field_of_name(header->cells[column], TRUE);
    layout.n_known += field != RS_N_ROOM_FIELDS;
    if (field != RS_N_ROOM_FIELDS && layout.columns[field] == RS_NO_COLUMN)
      layout.columns[field] = (int)column;
  }
  return layout;
}

static gboolean has_one_column(const RsHeadRow *rows, guint n_rows) {
  for (guint i = 0; i < n_rows; i++)
    if (rs_head_row_count_filled(&rows[i]) > 1 || !rs_facts_get_cell(&rows[i], 0).length)
      return FALSE;
  return TRUE;
}

/* Titles may stand above the header. */
static Layout find_layout(const RsTable *table) {
  enum { MAX_TITLES = 10 };
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  Layout best = {NULL, rows, n_rows};
  memset(best.columns, RS_NO_COLUMN, sizeof best.columns);
  gboolean is_plain = has_one_column(rows, n_rows);
  for (guint i = 0; i < MIN(n_rows, is_plain ? 1 : MAX_TITLES); i++) {
    Layout layout = read_header(&rows[i], n_rows - i - 1);
    best = layout.n_known > best.n_known ? layout : best;
  }
  /* "Cottage, Sleeps" and "Van, Seats" leave only the first column for the name. */
  if (!has_name(&best) &&
      (best.header ? rs_room_field_of_name(best.header->cells[0], TRUE) == RS_N_ROOM_FIELDS
                   : is_plain))
    best.columns[RS_ROOM_NAME] = 0;
  return best;
}

/* A column such as "Projector", with yes or no for each room. */
static gboolean marks_feature(const Layout *layout, guint column) {
  guint n_marks = 0;
  for (guint i = 0; i < layout->n_rows; i++) {
    RsSpan cell = rs_facts_get_cell(&layout->rows[i], (int)column);
    if (cell.length && !rs_vocabulary_cell_is(cell, RS_WORD_YES | RS_WORD_NO))
      return FALSE;
    n_marks += cell.length > 0;
  }
  const char *name = layout->header->cells[column];
  RsColumnName terms = rs_vocabulary_read_name(name);
  return n_marks && *name && rs_room_field_of_name(name, TRUE) == RS_N_ROOM_FIELDS &&
         !(terms.meanings & (RS_TERM_ID | RS_TERM_NUMBER | RS_TERM_STATUS));
}

static gboolean tells_of_bookings(const RsFacts *facts, guint index) {
  const RsColumn *column = &facts->columns[index];
  RsSpan name = rs_span_of(facts->header.names[index]);
  if (column->name.meanings & RS_TERM_UNRELATED ||
      rs_room_field_of_name(name.data, TRUE) != RS_N_ROOM_FIELDS)
    return FALSE;
  return column->name.meanings & BOOKING_TERMS || rs_column_holds_moments(column) ||
         rs_column_holds(column, RS_TRAIT_WEEKDAYS) ||
         rs_cell_get_kind(name.data) == RS_CELL_MOMENT || g_ascii_isdigit(*name.data) ||
         rs_weekdays_parse(name);
}

gboolean rs_source_is_room_list(const RsSource *source) {
  const RsFacts *facts = &source->facts;
  for (guint column = 0; facts->header.row && column < facts->header.n_columns; column++)
    if (tells_of_bookings(facts, column))
      return FALSE;
  Layout layout = find_layout(facts->table);
  if (!layout.header || !has_name(&layout))
    return FALSE;
  guint n_known = layout.n_known;
  for (guint column = 0; column < layout.header->n_cells; column++) {
    for (guint i = 0; !facts->header.row && i < layout.n_rows; i++)
      if (rs_cell_get_kind(rs_head_row_get_cell(&layout.rows[i], (int)column)) == RS_CELL_MOMENT)
        return FALSE;
    n_known += marks_feature(&layout, column);
  }
  /* A list of people has names and numbers too. */
  gboolean is_of_rooms = layout.columns[RS_ROOM_SEATS] != RS_NO_COLUMN ||
                         layout.columns[RS_ROOM_UNITS] != RS_NO_COLUMN;
  for (GStrv name = layout.header->cells; *name; name++)
    is_of_rooms |= (rs_vocabulary_read_name(*name).meanings & RS_ROOM_TERMS) != 0;
  return is_of_rooms && 2 * n_known >= rs_head_row_count_filled(layout.header);
}

/* Reading the rows */

typedef struct {
  const RsTable *table;
  Layout layout;
  GArray *marks; /* of guint: the columns that mark a feature */
  RsCellDecoder *decoder;
  RsRoomTable *list;
  gsize n_bytes;
} Reading;

static const char *name_feature(const char *column) {
  return g_ascii_strncasecmp(column, "has", 3) == 0 && column[3] && strchr(" _-", column[3])
             ? column + 4
             : column;
}

static char *dup_cell(const RsSpan *cells, guint n_cells, int column) {
  RsSpan cell = (guint)column < n_cells ? rs_natural_trim(cells[column]) : rs_span_of("");
  /* As a saved list keeps a spreadsheet from running it. */
  gboolean is_guarded = cell.length > 1 && cell.data[0] == '\'' && strchr("=+-@", cell.data[1]);
  return rs_span_dup((RsSpan){cell.data + is_guarded, cell.length - (gsize)is_guarded});
}

static char *list_features(const Reading *reading, const RsSpan *cells, guint n_cells) {
  GString *features = g_string_new(NULL);
  g_autofree char *written = dup_cell(cells, n_cells, reading->layout.columns[RS_ROOM_FEATURES]);
  g_string_append(features, written);
  for (guint i = 0; i < reading->marks->len; i++) {
    guint column = g_array_index(reading->marks, guint, i);
    if (column >= n_cells || !rs_vocabulary_cell_is(cells[column], RS_WORD_YES))
      continue;
    g_autofree char *name = g_strdup(name_feature(reading->layout.header->cells[column]));
    g_string_append(g_string_append(features, features->len ? "; " : ""),
                    g_strdelimit(name, "_,;", ' '));
  }
  return g_string_free(features, FALSE);
}

static gboolean is_too_long(const Reading *reading) {
  return reading->list->rows->len > RS_MAX_LISTED_ROOMS || reading->n_bytes > MAX_LIST_BYTES;
}

static gboolean take_row(gpointer data, guint64 number, RsSpan text) {
  Reading *reading = data;
  const Layout *layout = &reading->layout;
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(reading->decoder, reading->table, text, &n_cells);
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  RsRoomRow row = {.number = number};
  gsize n_bytes = 0;
  gboolean is_header = layout->header != NULL;
  for (RsRoomField field = 0; field < RS_N_ROOM_FIELDS; field++) {
    int column = layout->columns[field];
    char *cell = field == RS_ROOM_FEATURES ? list_features(reading, cells, n_cells)
                                           : dup_cell(cells, n_cells, column);
    g_ptr_array_add(texts, cell);
    row.cells[field] = cell;
    n_bytes += strlen(cell);
    is_header =
        is_header && rs_span_equal(rs_span_of(cell), rs_facts_get_cell(layout->header, column));
  }
  if (n_bytes && !is_header && !rs_vocabulary_cell_is(cells[0], RS_WORD_TOTAL))
    rs_room_table_add(reading->list, &row);
  reading->n_bytes += n_bytes;
  reading->list->digest = XXH3_64bits_withSeed(text.data, text.length, reading->list->digest);
  return !is_too_long(reading);
}

/* The keys of the rooms that the first rows of the bookings name. */
static GHashTable *list_booked(const GPtrArray *bookings) {
  GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < bookings->len; i++) {
    const RsSource *source = bookings->pdata[i];
    for (guint row = 0; row < source->facts.n_rows; row++)
      g_hash_table_add(keys, rs_natural_key(rs_head_row_get_cell(&source->facts.rows[row],
                                                                 source->reading->rooms.column)));
  }
  g_hash_table_remove(keys, "");
  return keys;
}

/* Of a room's name, number and id, the one that the bookings use is its name. */
static void choose_name(RsRoomTable *list, const Layout *layout, const GPtrArray *bookings) {
  g_autoptr(GHashTable) booked = list_booked(bookings);
  RsRoomField best = RS_N_ROOM_FIELDS;
  guint most = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(naming_fields); i++) {
    guint n_matches = 0;
    for (guint row = 0; row < list->rows->len; row++) {
      g_autofree char *key = rs_natural_key(rs_room_table_get(list, row)->cells[naming_fields[i]]);
      n_matches += (guint)g_hash_table_contains(booked, key);
    }
    if (layout->columns[naming_fields[i]] != RS_NO_COLUMN &&
        (best == RS_N_ROOM_FIELDS || n_matches > most)) {
      best = naming_fields[i];
      most = n_matches;
    }
  }
  for (guint i = 0; best != RS_ROOM_NAME && i < list->rows->len; i++) {
    const char **cells = rs_room_table_get(list, i)->cells, *name = cells[best];
    cells[best] = "";
    cells[RS_ROOM_TITLE] = *cells[RS_ROOM_TITLE] ? cells[RS_ROOM_TITLE] : cells[RS_ROOM_NAME];
    cells[RS_ROOM_NAME] = name;
  }
}

static gboolean repeats_names(const RsRoomTable *list) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < list->rows->len; i++)
    if (!g_hash_table_add(names, rs_natural_key(rs_room_table_get(list, i)->cells[RS_ROOM_NAME])))
      return TRUE;
  return FALSE;
}

/* A location may be anything, so it stands in for the building only to tell rooms apart. */
static void choose_building(RsRoomTable *list, const Layout *layout) {
  if (layout->columns[RS_ROOM_BUILDING] != RS_NO_COLUMN)
    return;
  gboolean has_codes = layout->columns[RS_ROOM_BUILDING_CODE] != RS_NO_COLUMN;
  if (!has_codes && !repeats_names(list))
    return;
  for (guint i = 0; i < list->rows->len; i++) {
    const char **cells = rs_room_table_get(list, i)->cells;
    cells[RS_ROOM_BUILDING] = cells[has_codes ? RS_ROOM_BUILDING_CODE : RS_ROOM_LOCATION];
  }
}

static RsRoomTable *read_list(RsTable *table, const GPtrArray *bookings, RsProgress *progress,
                              GError **error) {
  const char *name = rs_table_get_name(table);
  g_autoptr(RsRoomTable) list = rs_room_table_new(name);
  list->path = g_strdup(rs_table_get_path(table));
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(guint));
  Reading reading = {table, find_layout(table), marks, decoder, list};
  const RsHeadRow *header = reading.layout.header;
  if (!has_name(&reading.layout)) {
    rs_fail(error, RS_ERROR_INPUT,
            _("No column of the room list “%s” names the rooms. Put “Room” above their names."),
            name);
    return NULL;
  }
  for (guint column = 0; header && column < header->n_cells; column++)
    if ((int)column != reading.layout.columns[RS_ROOM_NAME] &&
        marks_feature(&reading.layout, column))
      g_array_append_val(marks, column);
  if (!rs_table_visit(table, header ? header->number + 1 : 1, take_row, &reading, NULL, error) ||
      !rs_progress_check(progress, error))
    return NULL;
  if (is_too_long(&reading)) {
    g_autofree char *limit = rs_words_count(RS_MAX_LISTED_ROOMS);
    rs_fail(error, RS_ERROR_LIMIT,
            _("The room list “%s” has more than %s rooms or 16 MiB of text, which is the limit. "
              "Leave out the rooms of other sites."),
            name, limit);
    return NULL;
  }
  choose_name(list, &reading.layout, bookings);
  choose_building(list, &reading.layout);
  return g_steal_pointer(&list);
}

/* Finding it */

static gboolean is_named_for_rooms(const char *sheet) {
  return (rs_vocabulary_read_name(sheet).meanings & RS_ROOM_TERMS) != 0;
}

/* The first of these sheets of `book` that is a room list; or NULL. */
static RsTable *find_sheet(RsTable *book, const char *const *sheets, gboolean by_name,
                           RsProgress *progress) {
  for (; sheets && *sheets; sheets++) {
    g_autoptr(RsTable) table = by_name && !is_named_for_rooms(*sheets)
                                   ? NULL
                                   : rs_table_open_sheet(book, *sheets, progress, NULL);
    g_autoptr(RsSource) source = table ? rs_source_new(table, NULL, NULL) : NULL;
    if (source && rs_source_is_room_list(source))
      return g_steal_pointer(&table);
  }
  return NULL;
}

static RsTable *open_list(const char *path, RsScratch *scratch, RsProgress *progress,
                          GError **error) {
  g_autoptr(RsTable) first = rs_table_open(path, &(RsTableOptions){0}, scratch, progress, error);
  const char *const *sheets = first ? rs_table_get_visible_sheets(first) : NULL;
  RsTable *found =
      sheets && sheets[0] && sheets[1] ? find_sheet(first, sheets, FALSE, progress) : NULL;
  return found ? found : g_steal_pointer(&first);
}

RsRoomTable *rs_room_file_read(const char *path, const GPtrArray *bookings, RsScratch *scratch,
                               RsProgress *progress, GError **error) {
  g_autoptr(RsTable) table = open_list(path, scratch, progress, error);
  return table ? read_list(table, bookings, progress, error) : NULL;
}

/* Nobody asked for it, so one with a fault stays a sheet that was left out. */
static RsRoomTable *read_own_sheet(const GPtrArray *sources, RsProgress *progress) {
  const RsSheetFacts *last = NULL;
  for (guint i = 0; i < sources->len; i++) {
    const RsFacts *facts = &((const RsSource *)sources->pdata[i])->facts;
    g_autoptr(RsTable) table =
        facts->sheets && facts->sheets != last
            ? find_sheet(facts->table, (const char *const *)facts->sheets->left_out, TRUE, progress)
            : NULL;
    last = facts->sheets;
    g_autoptr(RsRoomTable) list = table ? read_list(table, sources, progress, NULL) : NULL;
    g_autoptr(RsInventory) inventory = list ? rs_inventory_new(list, NULL) : NULL;
    if (!inventory)
      continue;
    for (char **sheet = facts->sheets->left_out; *sheet; sheet++)
      if (g_str_equal(*sheet, rs_table_get_sheet(table)))
        g_atomic_pointer_set(&facts->sheets->room_list, *sheet);
    return g_steal_pointer(&list);
  }
  return NULL;
}

gboolean rs_sources_find_room_list(GPtrArray *sources, const char *path, RsScratch *scratch,
                                   RsProgress *progress, RsRoomTable **list, int *taken,
                                   GError **error) {
  g_autoptr(RsTable) table = path ? open_list(path, scratch, progress, error) : NULL;
  if (path && !table)
    return FALSE;
  guint n_lists = 0, last = 0, before_last = 0;
  gboolean has_bookings = FALSE;
  for (guint i = 0; sources->len > 1 && i < sources->len; i++) {
    const RsSource *source = sources->pdata[i];
    if (!rs_facts_have_other_sheets(&source->facts) && rs_source_is_room_list(source)) {
      n_lists++;
      before_last = last;
      last = i;
    } else {
      const RsRoles *roles = &source->reading->roles;
      has_bookings |= rs_roles_have(roles, RS_ROLE_START) || rs_roles_have_end(roles);
    }
  }
  /* Without bookings they are just tables. */
  n_lists = has_bookings ? n_lists : 0;
  RsTable *other = n_lists ? rs_source_get_table(sources->pdata[last]) : NULL;
  if (n_lists > 1 || (n_lists && table && !g_str_equal(rs_table_get_path(other), path)))
    return rs_fail(
        error, RS_ERROR_INPUT, _("“%s” and “%s” are both room lists. Put all rooms into one."),
        rs_table_get_name(table ? table : rs_source_get_table(sources->pdata[before_last])),
        rs_table_get_name(other));
  if (taken)
    *taken = n_lists ? (int)last : -1;
  if (n_lists && !table)
    table = rs_table_ref(other);
  if (n_lists)
    g_ptr_array_remove_index(sources, last);
  *list = table ? read_list(table, sources, progress, error) : read_own_sheet(sources, progress);
  return *list || !table;
}

gboolean rs_sources_add_room_list(GPtrArray *sources, const char *path, RsRules *rules,
                                  RsScratch *scratch, RsProgress *progress, int *taken,
                                  GError **error) {
  g_autoptr(RsRoomTable) list = NULL;
  return rs_sources_find_room_list(sources, path, scratch, progress, &list, taken, error) &&
         (!list || rs_rules_set_room_list(rules, list, error));
}
