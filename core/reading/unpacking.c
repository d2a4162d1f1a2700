/* Which cells are unpacked. A piece gets a column only if the file has none for it already. */
#include "reading/unpacking.h"

#include "table/cells.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

/* If none of a column's first cells is a pattern, the others are not looked at. */
#define N_TRIES 8
#define PIECE(name) (1U << RS_PIECE_##name)
#define DATES (PIECE(FIRST_DAY) | PIECE(LAST_DAY))
#define TIMES (PIECE(START) | PIECE(END) | PIECE(PERIODS))
#define WHEN_TERMS (RS_MOMENT_TERMS | RS_SIDE_TERMS | RS_TERM_DAYS | RS_TERM_PERIOD)

typedef struct {
  guint pieces;
  gboolean has_date_ranges, has_bars;
} Contents;

static guint list_pieces(const RsPattern *pattern) {
  guint pieces = 0;
  for (RsPiece piece = 0; piece < RS_N_PIECES; piece++)
    pieces |= pattern->of[piece].length ? 1U << piece : 0;
  return pieces;
}

/* "F 6" is a day and a period only under a name that says so: it may be a room. */
static Contents find_contents(const RsFacts *facts, int index) {
  const RsColumn *column = &facts->columns[index];
  RsTerms meanings = column->name.meanings;
  Contents contents = {0};
  guint n_seen = 0, n_patterns = 0;
  gboolean has_ranges = 2 * column->n[RS_TRAIT_TIME_RANGE] > column->n[RS_TRAIT_HAS_DIGIT];
  if (!column->n[RS_TRAIT_HAS_DIGIT] || meanings & RS_FOREIGN_TERMS ||
      (meanings & RS_WHO_TERMS && !(meanings & RS_TERM_FILLER) &&
       rs_column_name_is_all(&column->name, RS_WHO_TERMS)))
    return contents;
  for (const RsHeadRow *row = facts->rows;
       row < facts->rows + facts->n_rows && (n_patterns || n_seen < N_TRIES); row++) {
    RsSpan cell = rs_facts_get_cell(row, index), rest = cell;
    RsPattern pattern = {0};
    if (!cell.length || !strpbrk(cell.data, "0123456789"))
      continue;
    n_seen++;
    if (rs_cell_is_real_date(cell) || !rs_pattern_take(&rest, &pattern))
      continue;
    guint pieces = list_pieces(&pattern);
    gboolean is_range = pattern.of[RS_PIECE_FIRST_DAY].data != pattern.of[RS_PIECE_LAST_DAY].data;
    gboolean has_days = pieces & DATES || rs_weekdays_parse(pattern.of[RS_PIECE_WEEKDAYS]);
    gboolean has_times = pieces & PIECE(END) ? has_days || (meanings & RS_TERM_TIME && !has_ranges)
                                             : has_days && pieces & TIMES && meanings & WHEN_TERMS;
    if (!is_range && !has_times)
      continue;
    n_patterns++;
    contents.pieces |= pieces;
    contents.has_date_ranges |= is_range;
    contents.has_bars |= memchr(cell.data, '|', cell.length) != NULL;
  }
  /* One range among single dates would else be a problem row. */
  guint n_others = n_seen - MIN(n_seen, column->n[RS_TRAIT_DATE]);
  return 2 * n_patterns > n_others ? contents : (Contents){0};
}

static guint list_own_pieces(const RsFacts *facts, int except) {
  guint pieces = 0;
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    const RsColumn *column = &facts->columns[i];
    RsTerms meanings = column->name.meanings;
    if (i == except || meanings & RS_FOREIGN_TERMS || rs_column_is_empty(column))
      continue;
    gboolean has_moments = rs_column_holds_moments(column) && meanings & WHEN_TERMS &&
                           (meanings & RS_SIDE_TERMS || !(meanings & RS_TERM_BOOKING));
    gboolean has_dates = rs_column_holds_dates(column);
    pieces |= has_moments && has_dates ? DATES : 0;
    pieces |=
        has_moments && (!has_dates || (rs_column_has_own_times(column) && meanings & RS_SIDE_TERMS))
            ? TIMES
            : 0;
    pieces |=
        meanings & RS_TERM_DAYS && rs_column_holds(column, RS_TRAIT_WEEKDAYS) ? PIECE(WEEKDAYS) : 0;
    pieces |= meanings & RS_ROOM_TERMS && !(meanings & RS_TERM_SUBJECT) ? PIECE(REST) : 0;
  }
  return pieces;
}

static int find_dates(const RsFacts *facts, RsTerms side) {
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    const RsColumn *column = &facts->columns[i];
    if (column->name.meanings & side && !(column->name.meanings & RS_FOREIGN_TERMS) &&
        rs_column_holds_dates(column))
      return i;
  }
  return RS_NO_COLUMN;
}

/* -1 for a start's column, 1 for an end's, and 0 for one that has both. */
static int find_side(const RsColumn *column, Contents contents) {
  RsTerms meanings = contents.has_date_ranges ? 0 : column->name.meanings;
  return !!(meanings & (RS_TERM_END | RS_TERM_DEPARTURE)) -
         !!(meanings & (RS_TERM_START | RS_TERM_ARRIVAL));
}

static const char *name_meaning(const RsColumn *column, Contents contents, RsPiece piece) {
  static const char *const names[] = {"Start date", "End date", "Days", "Start time",
                                      "End time",   "Period",   "Room"};
  int side = find_side(column, contents);
  gboolean is_stay = column->name.meanings & (RS_TERM_ARRIVAL | RS_TERM_LODGING);
  if (piece == RS_PIECE_PERIODS && side)
    return side < 0 ? "Start period" : "End period";
  if (piece == RS_PIECE_FIRST_DAY && !side && !contents.has_date_ranges)
    return "Date";
  if (piece <= RS_PIECE_LAST_DAY && is_stay)
    return piece == RS_PIECE_FIRST_DAY ? "Arrival" : "Departure";
  /* What follows the times is offered as the room, but taken for it only behind a bar. */
  if (piece == RS_PIECE_REST && !contents.has_bars && !(column->name.meanings & RS_ROOM_TERMS))
    return "";
  return names[piece];
}

static guint choose_pieces(const RsFacts *facts, int index, Contents contents, guint taken) {
  int side = find_side(&facts->columns[index], contents);
  guint own = list_own_pieces(facts, index), pieces = contents.pieces;
  if (side)
    return pieces & ~taken &
           (side < 0 ? ~(PIECE(LAST_DAY) | PIECE(END))
                     : PIECE(LAST_DAY) | PIECE(END) | PIECE(PERIODS));
  pieces &= contents.has_date_ranges ? G_MAXUINT : ~PIECE(LAST_DAY);
  if (pieces & TIMES && own & TIMES)
    return facts->columns[index].name.meanings & RS_TERM_DAYS
               ? pieces & PIECE(WEEKDAYS) & ~(own | taken)
               : 0;
  /* A pattern's own dates beat those of its course. */
  if (pieces & TIMES && contents.has_date_ranges && find_dates(facts, RS_TERM_END) != RS_NO_COLUMN)
    own &= ~DATES;
  return pieces & ~(own | taken);
}

static void plan_pieces(RsUnpacking *plan, const RsFacts *facts, const RsReadOptions *options) {
  const char *start = rs_read_options_get(options, "start");
  int told = start ? rs_header_find_column((const char *const *)facts->header.names, start) : -1;
  guint taken = 0;
  for (int turn = told < 0 ? 0 : -1; turn < (int)facts->header.n_columns; turn++) {
    int index = turn < 0 ? told : turn;
    Contents contents = turn == told ? (Contents){0} : find_contents(facts, index);
    int side = find_side(&facts->columns[index], contents);
    if (!side && contents.pieces & TIMES && taken & TIMES) {
      g_array_append_val(plan->rivals, index);
      continue;
    }
    guint pieces = contents.pieces ? choose_pieces(facts, index, contents, side ? 0 : taken) : 0;
    for (RsPiece piece = 0; piece < RS_N_PIECES; piece++) {
      RsTerms stands_in = piece == RS_PIECE_FIRST_DAY ? RS_TERM_START : RS_TERM_END;
      RsPieceColumn column = {index, piece,
                              piece <= RS_PIECE_LAST_DAY && !side && pieces & TIMES
                                  ? find_dates(facts, stands_in)
                                  : RS_NO_COLUMN,
                              name_meaning(&facts->columns[index], contents, piece)};
      if (pieces & 1U << piece)
        g_array_append_val(plan->pieces, column);
    }
    taken |= pieces;
  }
}

static char *name_piece(const RsUnpacking *plan, const RsPieceColumn *column) {
  static const char *const titles[] = {N_("first day"), N_("last day"), N_("weekdays"), N_("start"),
                                       N_("end"),       N_("periods"),  N_("room")};
  return column->origin == RS_NO_COLUMN
             ? g_strdup(plan->length)
             : g_strdup_printf("%s (%s)", plan->own_names[column->origin],
                               _(titles[column->piece]));
}

static void add_names(RsFacts *facts) {
  RsUnpacking *plan = facts->unpacking;
  RsTableHeader *header = &facts->header;
  plan->own_names = g_strdupv(header->names);
  header->n_columns += plan->pieces->len;
  header->names = g_renew(char *, header->names, header->n_columns + 1);
  for (guint i = 0; i < plan->pieces->len; i++)
    header->names[plan->n_own + i] =
        name_piece(plan, &g_array_index(plan->pieces, RsPieceColumn, i));
  header->names[header->n_columns] = NULL;
}

void rs_facts_plan_unpacking(RsFacts *facts, const RsReadOptions *options) {
  RsUnpacking *plan = g_new(RsUnpacking, 1);
  *plan = (RsUnpacking){.n_own = facts->header.n_columns,
                        g_array_new(FALSE, FALSE, sizeof(RsPieceColumn)),
                        g_array_new(FALSE, FALSE, sizeof(int))};
  const char *length = rs_read_options_get(options, "length");
  RsDuration duration;
  if (facts->header.row)
    plan_pieces(plan, facts, options);
  if (length && rs_duration_parse(rs_span_of(length), 0, &duration) == RS_MOMENT_OK) {
    plan->length = g_strdup(length);
    g_array_append_vals(plan->pieces, &(RsPieceColumn){RS_NO_COLUMN, 0, RS_NO_COLUMN, ""}, 1);
  }
  const RsHeadRow *rows = facts->rows;
  facts->unpacking = plan;
  add_names(facts);
  if (plan->pieces->len)
    rs_facts_unpack_rows(facts);
  if (rs_years_find(&plan->years, facts, options)) {
    facts->rows = rows;
    rs_facts_unpack_rows(facts);
  } else if (!plan->pieces->len) {
    g_clear_pointer(&facts->unpacking, rs_unpacking_free);
  }
}

void rs_unpacking_free(RsUnpacking *unpacking) {
  g_strfreev(unpacking->own_names);
  g_array_unref(unpacking->pieces);
  g_array_unref(unpacking->rivals);
  g_free(unpacking->length);
  rs_years_clear(&unpacking->years);
  g_clear_pointer(&unpacking->rows, g_array_unref);
  g_free(unpacking);
}

static void clear_row(gpointer row) {
  g_strfreev(((RsHeadRow *)row)->cells);
}

static RsHeadRow unpack_row(const RsFacts *facts, RsUnpacker *unpacker, const RsHeadRow *row) {
  static const char padding[RS_PADDING];
  guint n_columns = facts->header.n_columns, n_own = facts->unpacking->n_own;
  g_autofree RsSpan *cells = g_new(RsSpan, n_columns);
  g_autoptr(GString) buffer = g_string_new(NULL);
  for (guint i = rs_row_split(row->text, rs_table_get_separator(facts->table), cells, n_own);
       i < n_columns; i++)
    cells[i] = (RsSpan){padding, 0};
  rs_unpacker_begin(unpacker, row->text, cells);
  rs_unpacker_fill(unpacker, 0, cells);
  RsHeadRow unpacked = {row->number, row->text, g_new0(char *, n_columns + 1), n_columns};
  gboolean is_header = rs_header_is_repeated(&facts->header, facts->table, row->text);
  for (guint i = 0; i < n_columns; i++)
    unpacked.cells[i] =
        is_header ? g_strdup("")
                  : rs_span_dup(rs_cell_to_name(facts->table, row->text, cells[i], buffer));
  return unpacked;
}

/* What has been unpacked plays no further part. */
static void retire(RsFacts *facts, int column) {
  if (column != RS_NO_COLUMN)
    facts->columns[column] =
        (RsColumn){.name.meanings = RS_TERM_UNRELATED, .example = facts->columns[column].example};
}

void rs_facts_unpack_rows(RsFacts *facts) {
  RsUnpacking *plan = facts->unpacking;
  g_autoptr(RsUnpacker) unpacker = rs_unpacker_new(facts, RS_DATE_ORDER_UNKNOWN);
  g_clear_pointer(&plan->rows, g_array_unref);
  plan->rows = g_array_sized_new(FALSE, FALSE, sizeof(RsHeadRow), facts->n_rows + 1);
  g_array_set_clear_func(plan->rows, clear_row);
  for (guint i = 0; i < facts->n_rows; i++) {
    RsHeadRow row = unpack_row(facts, unpacker, &facts->rows[i]);
    g_array_append_val(plan->rows, row);
  }
  facts->rows = (const RsHeadRow *)plan->rows->data;
  rs_facts_count_columns(facts);
  for (guint i = 0; i < plan->pieces->len; i++) {
    const RsPieceColumn *piece = &g_array_index(plan->pieces, RsPieceColumn, i);
    RsColumn *column = &facts->columns[plan->n_own + i];
    column->name = rs_vocabulary_read_name(piece->meaning);
    column->whole_name = rs_vocabulary_read_whole_name(piece->meaning);
    retire(facts, piece->origin == RS_NO_COLUMN ? (int)(plan->n_own + i) : piece->origin);
    retire(facts, piece->stand_in);
  }
}

int rs_facts_get_origin(const RsFacts *facts, int column) {
  const RsUnpacking *plan = facts->unpacking;
  return plan && column >= (int)plan->n_own
             ? g_array_index(plan->pieces, RsPieceColumn, (guint)column - plan->n_own).origin
             : column;
}

int rs_facts_find_piece(const RsFacts *facts, int origin, RsPiece piece) {
  const RsUnpacking *plan = facts->unpacking;
  for (guint i = 0; plan && i < plan->pieces->len; i++) {
    const RsPieceColumn *column = &g_array_index(plan->pieces, RsPieceColumn, i);
    if (column->origin == origin && column->piece == piece)
      return (int)(plan->n_own + i);
  }
  return RS_NO_COLUMN;
}
