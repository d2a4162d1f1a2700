/* Forms of file that cannot be read, or not in full. Each is refused by its name, since half a
 * reading would give a wrong "No conflicts". */
#include "base/error.h"
#include "reading/questions.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

/* So many names of days or times make a header the edge of a grid. */
#define GRID_NAMES 3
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

static const char *find_clock(const char *from, const char *end) {
  for (const char *at = from + 1; at + 2 < end; at++)
    if ((*at == ':' || *at == 'h') && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]) &&
        g_ascii_isdigit(at[2]))
      return at;
  return NULL;
}

/* As "Thu, 3/14 9:00 AM" does. */
static gboolean lacks_year(RsSpan cell) {
  RsMoment moment;
  if (rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK)
    return FALSE;
  const char *end = cell.data + cell.length, *clock = find_clock(cell.data, end);
  for (end = clock ? clock : end; clock && end > cell.data && g_ascii_isdigit(end[-1]);)
    end--;
  g_autofree char *date = g_strchomp(g_strndup(cell.data, (gsize)(end - cell.data)));
  const char *joint = strchr(date, '/')             ? "/"
                      : strchr(date, '-')           ? "-"
                      : g_str_has_suffix(date, ".") ? ""
                                                    : " ";
  g_autofree char *whole = g_strconcat(date, joint, "2024", NULL);
  return strpbrk(date, "0123456789") &&
         rs_moment_parse_date(rs_span_of(whole), RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK;
}

/* Two dates, or two times with something more: "Tu 19:00 - 20:20". */
static gboolean holds_several_things(RsSpan cell) {
  const char *end = cell.data + cell.length, *first = find_clock(cell.data, end);
  const char *second = first && end - first > 3 ? find_clock(first + 3, end) : NULL;
  RsMoment moment;
  if (second && cell.length < 200)
    return rs_weekdays_parse((RsSpan){cell.data, strcspn(cell.data, "0123456789|,(")}) != 0;
  const char *dash = g_strstr_len(cell.data, (gssize)cell.length, " - ");
  return dash &&
         rs_moment_parse_date((RsSpan){cell.data, (gsize)(dash - cell.data)}, RS_DATE_ORDER_UNKNOWN,
                              &moment) == RS_MOMENT_OK &&
         rs_cell_is_real_date((RsSpan){dash + 3, (gsize)(end - dash - 3)});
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

static gboolean is_grid_edge(const RsHeadRow *row) {
  guint count = 0;
  for (GStrv cell = row->cells; *cell; cell++) {
    RsSpan first, last, word = {*cell, strcspn(*cell, " \n,")};
    count += rs_cell_get_kind(*cell) == RS_CELL_MOMENT ||
             (word.length > 1 && rs_weekdays_parse(word)) ||
             (rs_split_time_range(rs_span_of(*cell), &first, &last) &&
              find_clock(*cell, *cell + strlen(*cell))) ||
             lacks_year(rs_span_of(*cell));
  }
  return count >= GRID_NAMES && 2 * count >= rs_head_row_count_filled(row);
}

static GError *find_grid(const File *file) {
  const RsTableHeader *header = &file->draft->facts->header;
  const RsHeadRow *edge = header->row ? header->row : header->data;
  /* With no header, a row of dates may be a booking. */
  gboolean is_grid =
      is_grid_edge(edge) && (header->row || (header->n_data > 1 && !is_grid_edge(edge + 1)));
  if (!is_grid && !(header->row && header->n_data > 1 && is_grid_edge(header->data) &&
                    !is_grid_edge(header->data + 1)))
    return NULL;
  g_autofree char *name = rs_facts_name_file(file->draft->facts);
  return g_error_new(
      RS_ERROR, RS_ERROR_INPUT,
      _("“%s” cannot be checked. It is a grid, with days or times along its edge. %s"), name,
      advise_dates());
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
  GError *form = file->reading->weekdays.n_flags ? NULL : find_grid(file);
  int column = form ? RS_NO_COLUMN : find_column(file, lacks_year, &example);
  if (column != RS_NO_COLUMN)
    return refuse(file, _("Its dates have no year."), column, example, _("Add the year to them."));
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
                   ? find_column(&file, holds_several_things, &example)
                   : RS_NO_COLUMN;
  if (column != RS_NO_COLUMN)
    return refuse(&file, _("It has cells that hold several things, such as days and times."),
                  column, example, advise_dates());
  if (!is_dated)
    return find_undated_form(&file);
  if (!has(&file, RS_ROLE_START))
    return find_grid(&file);
  return may_lack_times ? find_parts_of_days(&file) : NULL;
}

GError *rs_refuse_missing(const RsDraft *draft, const RsReading *reading, RsRole role) {
  File file = {draft, reading};
  if (role == RS_ROLE_END)
    return refuse(
        &file, _("Its bookings have a start, but no end or duration."),
        reading->roles.of[has(&file, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME : RS_ROLE_START],
        (RsSpan){0}, advise_dates());
  g_autofree char *name = rs_facts_name_file(draft->facts);
  return g_error_new(RS_ERROR, RS_ERROR_INPUT,
                     _("“%s” cannot be checked. No column in it has dates. %s"), name,
                     advise_dates());
}
