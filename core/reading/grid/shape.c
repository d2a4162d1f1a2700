/* A list must never pass for a grid, nor classes or teachers for rooms: either would hide
 * conflicts. */
#include "reading/grid/shape.h"

#include "reading/vocabulary.h"
#include "table/header.h"

#define MIN_LABELS 3
#define MAX_TITLE_ROWS 20
#define MAX_TOP_ROWS 4

#define LIST_TERMS                                                                                 \
  (RS_SIDE_TERMS | RS_MOMENT_TERMS | RS_WHO_TERMS | RS_TERM_DAYS | RS_TERM_DURATION |              \
   RS_TERM_STATUS | RS_TERM_PERIOD | RS_TERM_WEEKS | RS_TERM_BUILDING)
#define CORNER_TERMS (RS_SIDE_TERMS | RS_MOMENT_TERMS | RS_TERM_DAYS | RS_TERM_PERIOD)

guint rs_grid_read_row(const RsGridCells *cells, const RsGridShape *shape, RsDateOrder order,
                       guint row, RsLabel *labels) {
  const char **texts = rs_grid_cells_get_row(cells, row), *name = NULL;
  for (guint i = 0; i < shape->n_side; i++)
    name = texts[i] ? texts[i] : name;
  gboolean has_month =
      shape->has_month || (rs_label_read(name, order).says & RS_LABEL_DATE) == RS_LABEL_MONTH;
  return rs_edge_read(
      &(RsEdge){texts + shape->n_side, 1, cells->width - shape->n_side, name, has_month, order},
      labels);
}

guint rs_grid_read_column(const RsGridCells *cells, const RsGridShape *shape, RsDateOrder order,
                          guint column, RsLabel *labels) {
  return rs_edge_read(&(RsEdge){rs_grid_cells_get_row(cells, shape->top + 1) + column, cells->width,
                                cells->n_rows - shape->top - 1, shape->names[column],
                                shape->has_month, order},
                      labels);
}

gboolean rs_grid_is_free(const char *entry) {
  RsSpan text = rs_span_of(entry);
  /* "X", "✓" and "■" are marks of a booking; a dash or a dot is not. */
  return strspn(entry, "-–—._/ ") == text.length ||
         (rs_vocabulary_cell_is(text, RS_WORD_FREE | RS_WORD_NO) &&
          (text.length > 1 || *entry == '0'));
}

/* "Venues" as "Venue". */
static RsColumnName read_name(const char *text) {
  RsColumnName name = rs_vocabulary_read_name(text ? text : "");
  gsize length = text ? strcspn(text, "/\\ ") : 0;
  if (length < 4 || g_ascii_tolower(text[length - 1]) != 's' || *name.terms)
    return name;
  g_autofree char *singular = g_strdup_printf("%.*s%s", (int)length - 1, text, text + length);
  return rs_vocabulary_read_name(singular);
}

static gboolean has_digit(const char *text) {
  return strpbrk(text, "0123456789") != NULL;
}

static gboolean says_room(const char *text) {
  RsTerms meanings = read_name(text).meanings;
  return meanings & RS_ROOM_TERMS && !(meanings & RS_FOREIGN_TERMS);
}

/* Also "Week 3", and a run of days. But "1205" or "9.30" may be a room. */
static gboolean names_slot(const char *text) {
  if (!text || strlen(text) <= 2 || rs_cell_get_kind(text) == RS_CELL_NUMBER)
    return FALSE;
  RsColumnName name = rs_vocabulary_read_name(text);
  return rs_label_names_days(text) ||
         rs_label_read(text, RS_DATE_ORDER_UNKNOWN).says & RS_LABEL_SLOTS ||
         (name.n_terms == 2 && *name.terms & (RS_TERM_DAYS | RS_TERM_WEEKS) && has_digit(text));
}

static gboolean names_month(const char *title, RsDateOrder order) {
  return (rs_label_read_title(title, order).says & RS_LABEL_DATE) == RS_LABEL_MONTH;
}

typedef struct {
  guint n_cells, n_entries, n_numbers, n_moments, n_marks;
} Body;

static Body weigh_body(const RsGridCells *cells, guint first_row, guint first_column) {
  Body body = {0};
  for (guint row = first_row; row < MIN(cells->n_rows, RS_GRID_HEAD_ROWS); row++)
    for (guint column = first_column; column < cells->width; column++) {
      const char *text = rs_grid_cells_get(cells, row, column);
      body.n_cells++;
      if (!text || rs_grid_is_free(text))
        continue;
      gboolean is_mark = strlen(text) == 1 || rs_vocabulary_cell_is(rs_span_of(text), RS_WORD_YES);
      RsCellKind kind = rs_cell_get_kind(text);
      body.n_entries++;
      body.n_marks += is_mark || rs_weekdays_parse(rs_span_of(text));
      body.n_numbers += kind == RS_CELL_NUMBER && !g_str_equal(text, "1");
      body.n_moments += kind == RS_CELL_MOMENT || rs_label_read(text, 0).says & RS_LABEL_END;
    }
  return body;
}

/* Numbers may be prices or counts, and times belong in a list. */
static gboolean judge_body(Body body, const RsGridClues *clues, RsGridShape *shape) {
  gboolean has_numbers = 2 * body.n_numbers > body.n_entries;
  gboolean may_be_grid = shape->is_sure || clues->is_told || !has_numbers;
  shape->is_sure = clues->is_told || (shape->is_sure && !has_numbers);
  return body.n_cells && may_be_grid && 2 * body.n_moments <= body.n_entries;
}

/* Rooms down */

/* The column in which the row's days or times start, if it has enough of them; else 0. */
static guint find_first_label(const RsGridCells *cells, guint row, RsGridShape *shape,
                              RsDateOrder order, RsLabel *labels) {
  const char **texts = rs_grid_cells_get_row(cells, row);
  for (shape->n_side = 1; shape->n_side <= RS_MAX_SIDE_COLUMNS; shape->n_side++) {
    guint first = shape->n_side, n_labels = 0;
    if (first + 2 > cells->width)
      break;
    guint usual = rs_label_read(texts[first], order).says
                      ? rs_grid_read_row(cells, shape, order, row, labels)
                      : 0;
    for (guint i = first; usual && i < cells->width; i++)
      n_labels += labels[i - first].says & usual && texts[i] && texts[i] != texts[i - 1];
    if (usual & labels->says && n_labels >= 2)
      return first;
  }
  return 0;
}

/* Returns the row after the last that has days or times, and what they say together. A row of the
 * weekdays' initials, or of names for the side, may come among them. */
static guint read_top(const RsGridCells *cells, RsGridShape *shape, RsDateOrder order,
                      RsLabel *labels, guint *says) {
  guint row = shape->top, n_labels = 0;
  for (; row < MIN(cells->n_rows, shape->top + MAX_TOP_ROWS); row++) {
    guint usual = rs_grid_read_row(cells, shape, order, row, labels), n_own = 0;
    const char **texts = rs_grid_cells_get_row(cells, row);
    gboolean only_names = FALSE;
    for (guint i = 0; i < shape->n_side; i++)
      only_names |= says_room(texts[i]) && !has_digit(texts[i]) && !shape->names[i] &&
                    rs_grid_cells_get_title(cells, row);
    if (!(usual & ~*says) && !only_names)
      break;
    *says |= usual;
    shape->has_month |= (usual & RS_LABEL_DATE) == RS_LABEL_MONTH;
    for (guint i = 0; i < cells->width - shape->n_side; i++)
      n_own += labels[i].says & usual && !(labels[i].says & RS_LABEL_CARRIED);
    n_labels = MAX(n_labels, n_own);
    for (guint i = 0; i < shape->n_side; i++)
      if (texts[i] && !says_room(shape->names[i]))
        shape->names[i] = texts[i];
  }
  *says = n_labels >= MIN_LABELS ? *says : 0;
  return row;
}

static gboolean are_most_rooms(const RsGridCells *cells, guint first_row, guint column) {
  guint n_filled = 0, n_rooms = 0;
  for (guint row = first_row; row < MIN(cells->n_rows, RS_GRID_HEAD_ROWS); row++) {
    const char *text = rs_grid_cells_get(cells, row, column);
    n_filled += text != NULL;
    n_rooms += text && says_room(text);
  }
  return 2 * n_rooms > n_filled;
}

static gboolean starts_with_slots(const RsGridCells *cells, guint first_row, guint column) {
  guint n_filled = 0, n_slots = 0;
  for (guint row = first_row; row < cells->n_rows && n_filled < MIN_LABELS; row++) {
    n_filled += rs_grid_cells_get(cells, row, column) != NULL;
    n_slots += names_slot(rs_grid_cells_get(cells, row, column));
  }
  return 2 * n_slots > n_filled;
}

static gboolean is_column_empty(const RsGridCells *cells, guint first_row, guint column) {
  while (first_row < cells->n_rows && !rs_grid_cells_get(cells, first_row, column))
    first_row++;
  return first_row == cells->n_rows;
}

/* Returns what the side's own days and times say. */
static guint choose_side(const RsGridCells *cells, guint body, const RsGridClues *clues,
                         RsGridShape *shape) {
  g_autofree RsLabel *labels = g_new(RsLabel, cells->n_rows);
  guint says = 0, best = 0;
  for (guint column = 0; column < shape->n_side; column++) {
    RsColumnName name = read_name(shape->names[column]);
    if (is_column_empty(cells, body, column))
      continue;
    gboolean is_plain = rs_column_name_is_all(&name, CORNER_TERMS) ||
                        rs_label_read(shape->names[column], clues->order).says;
    guint usual = name.meanings & RS_ROOM_TERMS || !is_plain
                      ? 0
                      : rs_grid_read_column(cells, shape, clues->order, column, labels);
    /* Rooms 1, 2 and 3 under an empty corner are no periods. */
    usual &= column + 1 < shape->n_side || best ? G_MAXUINT : RS_LABEL_DAYS | RS_LABEL_TIME;
    guint rank = usual                                    ? 0
                 : says_room(shape->names[column])        ? 4 + (name.meanings & RS_TERM_ROOM)
                 : are_most_rooms(cells, body, column)    ? 3
                 : starts_with_slots(cells, body, column) ? 0
                 : is_plain || !name.meanings || name.meanings & RS_ROOM_TERMS
                     ? 2
                     : (guint)clues->is_told;
    if (name.meanings & RS_TERM_BUILDING && !(name.meanings & RS_ROOM_TERMS))
      shape->building = column;
    else if (rank > best)
      shape->room = column;
    best = shape->room == column ? rank : best;
    shape->has_labels[column] = usual != 0;
    says |= usual;
  }
  shape->is_sure = best >= 3;
  return says;
}

static gboolean find_rooms_down(const RsGridCells *cells, const RsGridClues *clues,
                                RsGridShape *shape) {
  g_autofree RsLabel *labels = g_new0(RsLabel, cells->width);
  if (!find_first_label(cells, shape->top, shape, clues->order, labels))
    return FALSE;
  guint top_says = 0, body = read_top(cells, shape, clues->order, labels, &top_says);
  if (!top_says || body == cells->n_rows)
    return FALSE;
  guint side_says = choose_side(cells, body, clues, shape);
  Body entries = weigh_body(cells, body, shape->n_side);
  /* A list may have a column for each weekday, with a mark for those on which it meets. */
  gboolean has_flags =
      top_says == RS_LABEL_WEEKDAYS && side_says && entries.n_marks == entries.n_entries;
  gboolean lacks_month = (top_says & RS_LABEL_DATE) == RS_LABEL_DAY && !shape->has_month;
  return shape->room != G_MAXUINT && !has_flags && !lacks_month && top_says != RS_LABEL_MONTH &&
         !(side_says & top_says & RS_LABEL_DAYS) && judge_body(entries, clues, shape);
}

/* Rooms across */

static gboolean names_list_column(const char *text) {
  RsColumnName name = rs_vocabulary_read_name(text);
  return name.meanings & LIST_TERMS && !(name.meanings & RS_ROOM_TERMS) &&
         (!has_digit(text) || rs_column_name_is_all(&name, G_MAXUINT64));
}

/* Nothing, a day, or a name such as "Time" or "Time / Room". */
static gboolean is_corner(const char *text, RsDateOrder order) {
  RsColumnName name = read_name(text);
  RsTerms allowed = CORNER_TERMS | (text && strpbrk(text, "/\\") ? RS_ROOM_TERMS : 0);
  return !text || (name.meanings & CORNER_TERMS && rs_column_name_is_all(&name, allowed)) ||
         rs_label_read(text, order).says & RS_LABEL_DAYS;
}

/* Sets `is_sure`. */
static gboolean may_name_rooms(const char *const *texts, guint count, RsGridShape *shape) {
  guint n_names = 0, n_rooms = 0, n_bare = 0;
  for (guint i = 0; i < count; i++) {
    RsColumnName name = read_name(texts[i]);
    if (!texts[i] || (i && texts[i] == texts[i - 1]) || name.meanings == RS_TERM_UNRELATED)
      continue;
    if (names_list_column(texts[i]) || names_slot(texts[i]))
      return FALSE;
    n_names++;
    n_rooms += says_room(texts[i]);
    n_bare += name.meanings & RS_ROOM_TERMS && !has_digit(texts[i]) &&
              rs_column_name_is_all(&name, RS_ROOM_TERMS | RS_QUALIFIER_TERMS | RS_TERM_KIND);
  }
  shape->is_sure = n_rooms >= 2 && 2 * n_rooms > n_names && n_bare < n_rooms;
  return n_names >= 2 && (shape->is_sure || !n_bare || (n_rooms >= 3 && n_rooms == n_names));
}

static gboolean find_rooms_across(const RsGridCells *cells, const RsGridClues *clues,
                                  RsGridShape *shape) {
  const char **texts = rs_grid_cells_get_row(cells, shape->top);
  guint most = MIN(RS_MAX_SIDE_COLUMNS, cells->width - 1), says = 0, n_labels = 0;
  shape->has_rooms_across = TRUE;
  for (; shape->n_side < most && is_corner(texts[shape->n_side], clues->order); shape->n_side++)
    shape->names[shape->n_side] = texts[shape->n_side];
  if (!shape->n_side || cells->n_rows < shape->top + 1 + MIN_LABELS ||
      !may_name_rooms(texts + shape->n_side, cells->width - shape->n_side, shape))
    return FALSE;
  g_autofree RsLabel *labels = g_new(RsLabel, cells->n_rows);
  guint has_begun = 0;
  for (guint column = 0; column < shape->n_side; column++) {
    guint usual = rs_grid_read_column(cells, shape, clues->order, column, labels), n_own = 0;
    RsLabel corner = rs_label_read(texts[column], clues->order);
    if (corner.says & usual || (!usual && !is_column_empty(cells, shape->top + 1, column)))
      return FALSE;
    shape->is_sure |= says_room(texts[column]);
    /* Under no name, 1, 2, 3 may just count the rows. */
    usual &= texts[column] || shape->is_sure ? G_MAXUINT : ~(guint)RS_LABEL_PERIOD;
    for (guint i = 0; i + shape->top + 1 < cells->n_rows; i++)
      n_own += labels[i].says & usual &&
               (!i || memcmp(&labels[i].date, &labels[i - 1].date,
                             sizeof *labels - G_STRUCT_OFFSET(RsLabel, date)) != 0);
    n_labels = MAX(n_labels, n_own);
    has_begun |= (labels[0].says | labels[1].says) & usual;
    shape->has_labels[column] = usual != 0;
    says |= usual;
  }
  Body entries = weigh_body(cells, shape->top + 1, shape->n_side);
  return has_begun && n_labels >= MIN_LABELS && says != RS_LABEL_MONTH &&
         ((says & RS_LABEL_DATE) != RS_LABEL_DAY || shape->has_month) &&
         (shape->is_sure || clues->is_told ||
          (10 * entries.n_entries < 9 * entries.n_cells &&
           10 * entries.n_numbers <= entries.n_entries)) &&
         judge_body(entries, clues, shape);
}

static guint count_list_names(const RsGridCells *cells, guint row) {
  const char **texts = rs_grid_cells_get_row(cells, row);
  guint count = 0;
  for (guint i = 0; i < cells->width; i++)
    count += texts[i] && (!i || texts[i] != texts[i - 1]) && names_list_column(texts[i]);
  return count;
}

gboolean rs_grid_find_shape(const RsGridCells *cells, const RsGridClues *clues,
                            RsGridShape *shape) {
  RsGridShape blank = {
      .room = G_MAXUINT, G_MAXUINT, .has_month = names_month(clues->sheet, clues->order)};
  for (; blank.top + 1 < MIN(cells->n_rows, MAX_TITLE_ROWS); blank.top++) {
    const char *title = rs_grid_cells_get_title(cells, blank.top);
    blank.has_month |= names_month(title, clues->order);
    if (title)
      continue;
    *shape = blank;
    if (!clues->is_list && find_rooms_down(cells, clues, shape))
      return TRUE;
    *shape = blank;
    if (find_rooms_across(cells, clues, shape))
      return TRUE;
    /* Below a list's header, or the edge of another kind of grid, come only their rows. */
    g_autofree RsLabel *labels = g_new0(RsLabel, cells->width);
    *shape = blank;
    if (count_list_names(cells, blank.top) >= (clues->is_list ? 2 : 3) ||
        find_first_label(cells, blank.top, shape, clues->order, labels))
      return FALSE;
  }
  return FALSE;
}
