/* Forms of file that cannot be read, or not in full. Each is refused by its name, since half a
 * reading would give a wrong "No conflicts". */
#include "base/error.h"
#include "reading/grid/labels.h"
#include "reading/questions.h"
#include "table/header.h"
#include "table/values/pattern.h"
#include "table/values/yearless.h"

#include <glib/gi18n-lib.h>

/* So many names of days or times make a header the edge of a grid. */
#define GRID_NAMES 3
#define MAX_EDGE_CELLS 40
#define MAX_ROWS_TO_EDGE 24
#define MAX_PERIOD_BYTES 12

typedef struct {
  const RsDraft *draft;
  const RsReading *reading;
} File;

static const RsColumn *at(const File *file, int column) {
  return rs_draft_at(file->draft, column);
}

static gboolean has(const File *file, RsRole role) {
  return rs_roles_have(&file->reading->roles, role);
}

/* `form` and `advice` are sentences; the first takes a cell and its column's name. */
static GError *refuse(const File *file, const char *form, int column, RsSpan cell,
                      const char *advice) {
  g_autofree char *name = rs_facts_name_file(file->draft->facts);
  g_autofree char *column_name = rs_facts_name_column(file->draft->facts, column);
  g_autofree char *text = rs_quote_cell(cell.data ? cell : rs_span_of(at(file, column)->example));
  /* Translators: a file's name; a sentence that names its form; a cell and its column; advice. */
  return g_error_new(RS_ERROR, RS_ERROR_INPUT,
                     _("“%s” cannot be checked. %s For example, it says “%s” in “%s”. %s"), name,
                     form, text, column_name, advice);
}

static const char *advise_dates(void) {
  return _("Roomsort needs a row for each booking, with its date, its start and its end.");
}

static gboolean lacks_year(RsSpan cell) {
  RsYearless date;
  return rs_yearless_parse(cell, RS_DATE_ORDER_UNKNOWN, &date);
}

/* A range of times among other things. */
static gboolean hides_times(RsSpan cell) {
  RsSpan start, end;
  return rs_find_time_range(cell, &start, &end);
}

static gboolean is_spare(const File *file, int column) {
  return !rs_reading_uses(file->reading, column) &&
         !(at(file, column)->name.meanings & RS_FOREIGN_TERMS);
}

/* The first column, spare or the start's, of whose cells enough match. */
static int find_column(const File *file, gboolean (*matches)(RsSpan), RsSpan *example) {
  const int *roles = file->reading->roles.of;
  for (int column = 0; column < rs_draft_count_columns(file->draft); column++)
    if ((is_spare(file, column) || column == roles[RS_ROLE_START] ||
         column == roles[RS_ROLE_START_TIME] || column == file->reading->weekdays.column) &&
        !rs_column_holds_moments(at(file, column)) &&
        !rs_column_holds(at(file, column), RS_TRAIT_NUMBER) &&
        rs_column_has_enough(at(file, column),
                             rs_facts_count(file->draft->facts, column, matches, example)))
      return column;
  return RS_NO_COLUMN;
}

/* What most of the row's cells say, if enough of them are days, times or periods. `some` gets what
 * more than one of them says. */
static guint read_edge(const RsHeadRow *row, guint *some) {
  static const guint kinds[] = {RS_LABEL_DAY, RS_LABEL_WEEKDAYS, RS_LABEL_TIME, RS_LABEL_PERIOD};
  guint counts[G_N_ELEMENTS(kinds)] = {0}, says = 0;
  for (guint i = 0; i < MIN(row->n_cells, MAX_EDGE_CELLS); i++) {
    guint own = rs_label_read(row->cells[i], RS_DATE_ORDER_UNKNOWN).says;
    if (!own && rs_label_names_days(row->cells[i]))
      own = RS_LABEL_DAY;
    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
      counts[kind] += own & kinds[kind] && rs_cell_get_kind(row->cells[i]) != RS_CELL_NUMBER;
  }
  guint n_filled = MIN(rs_head_row_count_filled(row), MAX_EDGE_CELLS);
  for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
    says |= counts[kind] >= GRID_NAMES && (2 * counts[kind] >= n_filled || counts[kind] >= 5)
                ? kinds[kind]
                : 0;
  *some = 0;
  for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
    *some |= counts[kind] > 1 ? kinds[kind] : 0;
  return says;
}

/* A row of dates beside another is a booking. */
static GError *find_grid(const File *file) {
  guint n_rows, says[MAX_ROWS_TO_EDGE], some[MAX_ROWS_TO_EDGE];
  const RsHeadRow *rows = rs_table_get_head(file->draft->facts->table, &n_rows);
  gboolean is_grid = FALSE;
  for (guint i = 0; !is_grid && i < MIN(n_rows, MAX_ROWS_TO_EDGE); i++) {
    says[i] = read_edge(&rows[i], &some[i]);
    is_grid = i > 0 && says[i - 1] & ~(some[i] | (i > 1 ? says[i - 2] : 0));
  }
  if (!is_grid)
    return NULL;
  g_autofree char *name = rs_facts_name_file(file->draft->facts);
  return g_error_new(RS_ERROR, RS_ERROR_INPUT,
                     _("“%s” cannot be checked. It is a grid of a shape that cannot be read. "
                       "Roomsort reads grids with rooms along one edge, under a heading such as "
                       "“Room”, and days, times or periods along the other."),
                     name);
}

static GError *find_parts_of_days(const File *file) {
  for (int index = 0; index < rs_draft_count_columns(file->draft); index++) {
    const RsColumn *column = at(file, index);
    gboolean is_named =
        column->whole_name & RS_NAME_PART_OF_DAY || column->name.meanings & RS_TERM_PERIOD;
    if (is_spare(file, index) && is_named && strlen(column->example) <= MAX_PERIOD_BYTES &&
        rs_column_holds(column, RS_TRAIT_HAS_DIGIT) && !rs_column_holds_dates(column))
      return refuse(file, _("It is a timetable in periods that are not plain numbers."), index,
                    (RsSpan){0}, advise_dates());
    if (is_spare(file, index) && rs_column_holds(column, RS_TRAIT_PART_OF_DAY))
      return refuse(file, _("It books parts of days, with no times."), index, (RsSpan){0},
                    advise_dates());
  }
  return NULL;
}

static gboolean has_dates(const File *file) {
  if (has(file, RS_ROLE_START))
    return rs_column_holds_dates(at(file, file->reading->roles.of[RS_ROLE_START])) ||
           !file->draft->facts->n_rows;
  g_autoptr(GError) question = rs_ask_moment(file->draft, &file->reading->roles, RS_ROLE_START);
  return question != NULL;
}

static GError *find_undated_form(const File *file) {
  RsSpan example = {0};
  GError *form = rs_reading_is_complete(file->reading) ? NULL : find_grid(file);
  int column = form ? RS_NO_COLUMN : find_column(file, lacks_year, &example);
  if (column != RS_NO_COLUMN)
    return refuse(file, _("Its dates have no year."), column, example,
                  _("Add the year to them, or a heading such as “Date” above them."));
  if (rs_reading_is_undated(file->reading))
    return form;
  int clock = 0;
  while (clock < rs_draft_count_columns(file->draft) &&
         (!rs_column_holds_moments(at(file, clock)) || rs_column_holds_dates(at(file, clock))))
    clock++;
  gboolean has_clock = clock < rs_draft_count_columns(file->draft);
  if (form || (!has_clock && (form = find_parts_of_days(file))))
    return form;
  if (has(file, RS_ROLE_START) &&
      !rs_column_is_empty(at(file, file->reading->roles.of[RS_ROLE_START])) &&
      rs_roles_have_end(&file->reading->roles))
    return NULL;
  if (has_clock && !file->draft->facts->header.row)
    return refuse(file, _("It is a timetable with no header."), clock, (RsSpan){0},
                  _("Add a first row that names its columns, such as Room, Day and Time."));
  return has_clock ? refuse(file, _("It has times, but no dates or weekdays that can be read."),
                            clock, (RsSpan){0}, advise_dates())
                   : NULL;
}

GError *rs_find_unread_form(const RsDraft *draft, const RsReading *reading) {
  File file = {draft, reading};
  RsSpan example = {0};
  gboolean is_dated = !rs_reading_is_undated(reading) && has_dates(&file),
           is_told = draft->is_given[RS_ROLE_START] && draft->is_given[RS_ROLE_END];
  gboolean has_times =
      has(&file, RS_ROLE_PERIOD) ||
      (reading->times.has_times &&
       rs_column_holds_moments(at(
           &file, reading->roles
                      .of[has(&file, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME : RS_ROLE_START])));
  gboolean may_lack_times = !has_times && !reading->times.is_stay && !is_told && !draft->export;
  int column = (!is_dated && !rs_reading_is_undated(reading)) || may_lack_times
                   ? find_column(&file, hides_times, &example)
                   : RS_NO_COLUMN;
  GError *grid = column == RS_NO_COLUMN ? NULL : find_grid(&file);
  if (column != RS_NO_COLUMN)
    return grid ? grid
                : refuse(&file,
                         _("Its times stand among other things, in cells that cannot be read."),
                         column, example,
                         _("Under a heading, Roomsort reads cells such as “Mon 9:00 - 9:50” and "
                           "“MWF | 9:00 - 9:50 | Elm 12”."));
  if (!is_dated)
    return find_undated_form(&file);
  if (!has(&file, RS_ROLE_START) || (!rs_reading_is_complete(reading) && !has_times &&
                                     !reading->times.is_stay && !has(&file, RS_ROLE_DAYS))) {
    grid = find_grid(&file);
    if (grid || !has(&file, RS_ROLE_START))
      return grid;
  }
  return may_lack_times ? find_parts_of_days(&file) : NULL;
}

GError *rs_refuse_missing_start(const RsDraft *draft) {
  g_autofree char *name = rs_facts_name_file(draft->facts);
  return g_error_new(RS_ERROR, RS_ERROR_INPUT,
                     _("“%s” cannot be checked. No column in it has dates. %s"), name,
                     advise_dates());
}
