/* The rows are taken in order. A title, a cell's row and its column each say something of its room
 * and its time, and a new title or a new row of labels starts another block. */
#include "reading/grid/entries.h"

#include "reading/vocabulary.h"
#include "table/values/days.h"
#include "table/values/yearless.h"

/* Equal neighbours are one across a break of so long. */
#define MAX_BREAK (20 * RS_MINUTE)
#define NO_ENTRY G_MAXUINT

/* What a row or a column says of its cells. */
typedef struct {
  RsLabel when;
  const char *building, *room;
  const char *unread; /* its label, if that is no day or time */
  gboolean has_slot;  /* a day or time of its own */
  gboolean is_aside;  /* it holds notes, totals or a break */
  guint last_entry;   /* that its latest cell belongs to */
} Lane;

typedef struct {
  const RsGridCells *cells;
  RsGridShape shape;
  RsDateOrder order;
  RsLabel title;
  guint top_says; /* in this block */
  gboolean is_in_top;
  Lane *columns, row;
  RsLabel *labels, *sides[RS_MAX_SIDE_COLUMNS];
  guint side_says[RS_MAX_SIDE_COLUMNS];
  guint month, n_new_years; /* of the latest label with no year */
  GArray *entries;
} Walk;

static gboolean is_dated(const RsLabel *label) {
  return (label->says & RS_LABEL_DATE) == RS_LABEL_DATE;
}

static gboolean is_aside(const char *label) {
  return label && rs_vocabulary_read_name(label).meanings & RS_TERM_UNRELATED &&
         !(rs_vocabulary_read_name(label).meanings & RS_ROOM_TERMS);
}

static void take_title(Walk *walk, const char *text) {
  RsLabel title = rs_label_read_title(text, walk->order);
  if (title.says & RS_LABEL_DAYS)
    walk->title.says &= RS_LABEL_YEAR;
  if (title.says & RS_LABEL_YEAR)
    walk->month = walk->n_new_years = 0;
  rs_label_refine(&walk->title, &title);
  walk->shape.has_month |= (title.says & RS_LABEL_DATE) == RS_LABEL_MONTH;
}

/* Under the title of one year, January may follow December. */
static void add_year(Walk *walk, RsLabel *when) {
  guint month = when->says & RS_LABEL_MONTH ? when->date.month : walk->title.date.month;
  if (!(when->says & RS_LABEL_DAY) || when->says & RS_LABEL_YEAR ||
      !(walk->title.says & RS_LABEL_YEAR))
    return;
  walk->n_new_years += month + 6 < walk->month;
  walk->month = month;
  when->says |= RS_LABEL_YEAR;
  when->date.year = walk->title.date.year + walk->n_new_years;
}

static void add_label(Lane *lane, const RsLabel *label, const char *text) {
  rs_label_refine(&lane->when, label);
  lane->has_slot |= label->says & RS_LABEL_SLOTS && !(label->says & RS_LABEL_CARRIED);
  if (text && !label->says)
    lane->unread = text;
}

/* Top rows */

static void begin_top(Walk *walk, guint row) {
  for (guint column = 0; !walk->is_in_top && column < walk->cells->width; column++)
    walk->columns[column] = (Lane){.last_entry = NO_ENTRY};
  walk->top_says = walk->is_in_top ? walk->top_says : 0;
  walk->is_in_top = TRUE;
  for (guint column = 0; column < walk->shape.n_side; column++)
    take_title(walk, rs_grid_cells_get(walk->cells, row, column));
}

static gboolean has_room_label(const Walk *walk, guint row) {
  const char *text = rs_grid_cells_get(walk->cells, row, walk->shape.room);
  return text && text != walk->shape.names[walk->shape.room] &&
         !(rs_label_read(text, walk->order).says & RS_LABEL_DAYS);
}

static gboolean has_side_slot(const Walk *walk, guint row) {
  for (guint column = 0; row > walk->shape.top && column < walk->shape.n_side; column++) {
    guint says = walk->sides[column] ? walk->sides[column][row - walk->shape.top - 1].says : 0;
    if (says & walk->side_says[column] && !(says & RS_LABEL_CARRIED))
      return TRUE;
  }
  return FALSE;
}

/* "M T W T F S S" adds nothing to the dates beside it. */
static gboolean has_only_initials(const Walk *walk, guint row) {
  guint count = 0;
  for (guint column = walk->shape.n_side; column < walk->cells->width; column++) {
    const char *text = rs_grid_cells_get(walk->cells, row, column);
    if (text && (text[1] || !g_ascii_isalpha(*text)))
      return FALSE;
    count += text != NULL;
  }
  return count > 2;
}

static gboolean take_slots(Walk *walk, guint row) {
  gboolean is_first = row == walk->shape.top, has_label = has_room_label(walk, row);
  if (!is_first && !has_label && has_only_initials(walk, row))
    return TRUE;
  guint first = walk->shape.n_side;
  /* Most rows are a room's, and their first entry shows it. */
  while (first + 1 < walk->cells->width && !rs_grid_cells_get(walk->cells, row, first))
    first++;
  guint says = rs_label_read(rs_grid_cells_get(walk->cells, row, first), walk->order).says;
  guint usual =
      says ? rs_grid_read_row(walk->cells, &walk->shape, walk->order, row, walk->labels) : 0;
  gboolean is_new = walk->is_in_top && usual & ~walk->top_says;
  if (!usual || (has_label && says == RS_LABEL_NUMBER && !is_first && !is_new) ||
      (has_label && walk->is_in_top && !is_new))
    return FALSE;
  begin_top(walk, row);
  walk->top_says |= usual;
  walk->shape.has_month |= (usual & RS_LABEL_DATE) == RS_LABEL_MONTH;
  for (guint column = walk->shape.n_side; column < walk->cells->width; column++)
    add_label(&walk->columns[column], &walk->labels[column - walk->shape.n_side],
              rs_grid_cells_get(walk->cells, row, column));
  return TRUE;
}

static gboolean take_rooms(Walk *walk, guint row) {
  const char **texts = rs_grid_cells_get_row(walk->cells, row);
  guint n_known = 0, n_names = 0;
  gboolean has_corner = FALSE;
  for (guint column = 0; column < walk->cells->width; column++) {
    gboolean is_side = column < walk->shape.n_side;
    has_corner |= is_side && texts[column] && texts[column] == walk->shape.names[column];
    n_names += !is_side && texts[column];
    n_known += !is_side && texts[column] && texts[column] == walk->columns[column].room;
  }
  if (row != walk->shape.top && 2 * n_known <= n_names && !(has_corner && n_names > 1))
    return FALSE;
  begin_top(walk, row);
  for (guint column = walk->shape.n_side; column < walk->cells->width; column++)
    walk->columns[column] =
        (Lane){.room = texts[column], .is_aside = is_aside(texts[column]), .last_entry = NO_ENTRY};
  return TRUE;
}

/* Whether all of a column's entries are the same word, such as "Lunch". */
static gboolean is_uniform(const Walk *walk, guint first_row, guint column) {
  const char *only = NULL;
  for (guint row = first_row; row < MIN(walk->cells->n_rows, first_row + RS_GRID_HEAD_ROWS);
       row++) {
    const char *text = rs_grid_cells_get(walk->cells, row, column);
    if (only && text && text != only)
      return FALSE;
    only = only ? only : text;
  }
  return TRUE;
}

/* A label that cannot be read makes problem rows, unless its column is plainly no day or time. */
static void end_top(Walk *walk, guint row) {
  guint end = walk->cells->width;
  walk->is_in_top = FALSE;
  while (end && !walk->columns[end - 1].has_slot)
    end--;
  for (guint column = walk->shape.n_side; end && column < walk->cells->width; column++) {
    Lane *lane = &walk->columns[column];
    guint lacks = walk->top_says & ~lane->when.says & (RS_LABEL_DAY | RS_LABEL_TIME);
    lane->has_slot &= !lacks;
    add_year(walk, &lane->when);
    gboolean has_digit = lane->unread && strpbrk(lane->unread, "0123456789");
    lane->is_aside =
        !lane->has_slot &&
        (is_aside(lane->unread) ||
         (!has_digit && (column >= end ? !lane->unread || !rs_label_read(lane->unread, 0).says
                                       : (!lane->unread || strlen(lane->unread) > 1) &&
                                             is_uniform(walk, row, column))));
  }
}

/* Rows of entries */

static void read_side(Walk *walk, guint row) {
  const RsGridShape *shape = &walk->shape;
  const char **texts = rs_grid_cells_get_row(walk->cells, row);
  Lane *lane = &walk->row;
  const char *building = shape->building == G_MAXUINT ? NULL : texts[shape->building];
  *lane = (Lane){.building = building ? building : lane->building,
                 .room = shape->has_rooms_across ? NULL : texts[shape->room],
                 .last_entry = NO_ENTRY};
  guint wanted = 0;
  for (guint column = 0; column < shape->n_side; column++)
    if (walk->sides[column]) {
      add_label(lane, &walk->sides[column][row - shape->top - 1], texts[column]);
      wanted |= walk->side_says[column] & (RS_LABEL_DAY | RS_LABEL_TIME);
    }
  lane->has_slot =
      shape->has_rooms_across ? lane->has_slot && !(wanted & ~lane->when.says) : !lane->unread;
  const char *name = shape->has_rooms_across ? lane->unread : lane->room;
  lane->is_aside = name && (rs_vocabulary_read_cell(rs_span_of(name)).first & RS_WORD_TOTAL ||
                            (shape->has_rooms_across && is_aside(name)));
  add_year(walk, &lane->when);
}

/* 28 February with no year may be followed by 1 March. */
static gboolean is_next_day(const RsLabel *label, RsDate before) {
  RsDate date = label->date;
  if (!(label->says & RS_LABEL_YEAR)) {
    before.year =
        before.month == 2 && before.day == 28 && date.month == 3 ? RS_ANY_YEAR - 1 : RS_ANY_YEAR;
    date.year = before.year + (before.month == 12 && date.month == 1);
  }
  return rs_date_is_valid(date) && rs_date_is_valid(before) &&
         rs_date_to_day(date) == rs_date_to_day(before) + 1;
}

static gboolean is_same_day(const RsLabel *a, const RsLabel *b) {
  return is_dated(a) ? memcmp(&a->date, &b->date, sizeof a->date) == 0 : a->weekdays == b->weekdays;
}

/* Takes `cell` into `entry` if it goes on from there, or lies within it. */
static gboolean extend(RsGridEntry *entry, const RsGridEntry *cell) {
  RsLabel *when = &entry->when;
  const RsLabel *next = &cell->when;
  if (entry->text != cell->text || entry->room != cell->room || entry->building != cell->building ||
      entry->unread != cell->unread || (when->says ^ next->says) & RS_LABEL_SLOTS)
    return FALSE;
  if (when->says & RS_LABEL_TIME) {
    if (!is_same_day(when, next) || next->start < when->start ||
        next->start > when->end + MAX_BREAK)
      return FALSE;
    when->end = MAX(when->end, next->end);
  } else if (when->says & RS_LABEL_PERIOD) {
    if (!is_same_day(when, next) || next->first < when->first || next->first > when->last + 1)
      return FALSE;
    when->last = MAX(when->last, next->last);
  } else if (!is_dated(when)) {
    when->weekdays |= next->weekdays;
  } else if (is_next_day(next, entry->last_date)) {
    entry->last_date = next->date;
  } else if (next->date.day != entry->last_date.day &&
             !(cell->row > entry->row && cell->column <= entry->last_column &&
               cell->column >= entry->column && entry->column < entry->last_column)) {
    return FALSE;
  }
  entry->last_row = cell->row;
  entry->last_column = MAX(entry->last_column, cell->column);
  return TRUE;
}

static RsGridEntry *get_entry(const Walk *walk, guint index) {
  return index == NO_ENTRY ? NULL : &g_array_index(walk->entries, RsGridEntry, index);
}

static RsLabel find_when(const Walk *walk, const Lane *column) {
  RsLabel when = walk->title;
  /* A date above a week's days is not that of each. */
  guint own = walk->row.when.says | column->when.says;
  if (own & RS_LABEL_WEEKDAYS && !(own & RS_LABEL_DAY) && !(when.says & RS_LABEL_WEEK))
    when.says &= RS_LABEL_YEAR;
  rs_label_refine(&when, &walk->row.when);
  rs_label_refine(&when, &column->when);
  if (!is_dated(&when) || when.says & RS_LABEL_WEEK)
    when.says &= ~(guint)(RS_LABEL_DATE | RS_LABEL_YEAR);
  return when;
}

/* Returns its entry. */
static guint add_cell(Walk *walk, guint row, guint column, const char *text) {
  const Lane *top = &walk->columns[column], *side = &walk->row;
  const Lane *slots = walk->shape.has_rooms_across ? side : top;
  const Lane *rooms = walk->shape.has_rooms_across ? top : side;
  const RsGridEntry *before = get_entry(walk, rooms->last_entry);
  if (before && text != before->text && rs_vocabulary_cell_is(rs_span_of(text), RS_WORD_DITTO))
    text = before->text;
  RsGridEntry cell = {side->building, rooms->room, text, NULL,  find_when(walk, top),
                      .row = row,     column,      row,  column};
  cell.last_date = cell.when.date;
  if (!slots->has_slot || !side->has_slot)
    cell.unread = side->unread ? side->unread : top->unread ? top->unread : "";
  for (const Lane *lane = side; lane; lane = lane == side ? top : NULL)
    if (lane->last_entry != NO_ENTRY && extend(get_entry(walk, lane->last_entry), &cell))
      return lane->last_entry;
  g_array_append_val(walk->entries, cell);
  return walk->entries->len - 1;
}

static void take_entries(Walk *walk, guint row) {
  const char **texts = rs_grid_cells_get_row(walk->cells, row), *free_text = NULL, *taken = NULL;
  if (walk->is_in_top)
    end_top(walk, row);
  read_side(walk, row);
  for (guint column = walk->shape.n_side; !walk->row.is_aside && column < walk->cells->width;
       column++) {
    const char *text = texts[column];
    if (walk->columns[column].is_aside)
      continue;
    if (text && text != taken && text != free_text)
      *(rs_grid_is_free(text) ? &free_text : &taken) = text;
    walk->row.last_entry = walk->columns[column].last_entry =
        text && text == taken ? add_cell(walk, row, column, text) : NO_ENTRY;
  }
}

/* One text in the side or across it, or one that names a day. */
static gboolean is_title(const Walk *walk, guint row, const char *text) {
  gboolean is_in_side = FALSE;
  for (guint column = 0; column < walk->shape.n_side; column++)
    is_in_side |= rs_grid_cells_get(walk->cells, row, column) != NULL;
  return is_in_side ? !walk->shape.has_rooms_across || !has_side_slot(walk, row)
                    : (rs_label_read(text, walk->order).says & RS_LABEL_DAYS) != 0;
}

static void take_row(Walk *walk, guint row) {
  const char *title = rs_grid_cells_get_title(walk->cells, row);
  if (row < walk->shape.top || (title && is_title(walk, row, title))) {
    /* A room with no bookings may be called "May". */
    if (row < walk->shape.top || strlen(title) > 3 || walk->shape.has_rooms_across)
      take_title(walk, title);
  } else if (!(walk->shape.has_rooms_across ? take_rooms(walk, row) : take_slots(walk, row))) {
    take_entries(walk, row);
  }
}

static void read_sides(Walk *walk) {
  const RsGridShape *shape = &walk->shape;
  for (guint column = 0; column < shape->n_side; column++) {
    if (!shape->has_labels[column])
      continue;
    walk->sides[column] = g_new(RsLabel, walk->cells->n_rows);
    walk->side_says[column] =
        rs_grid_read_column(walk->cells, shape, walk->order, column, walk->sides[column]);
  }
}

GArray *rs_grid_list_entries(const RsGridCells *cells, const RsGridShape *shape,
                             const RsGridClues *clues) {
  g_autofree Lane *columns = g_new0(Lane, cells->width);
  g_autofree RsLabel *labels = g_new(RsLabel, cells->width);
  Walk walk = {cells,
               *shape,
               clues->order,
               .columns = columns,
               .labels = labels,
               .entries = g_array_new(FALSE, FALSE, sizeof(RsGridEntry))};
  take_title(&walk, clues->sheet);
  read_sides(&walk);
  for (guint row = 0; row < cells->n_rows && walk.entries->len <= RS_MAX_GRID_ENTRIES; row++)
    take_row(&walk, row);
  for (guint column = 0; column < shape->n_side; column++)
    g_free(walk.sides[column]);
  return walk.entries;
}
