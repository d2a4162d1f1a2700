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

static GError *find_periods(const File *file) {
  for (int index = 0; index < rs_draft_count_columns(file->draft); index++) {
    const RsColumn *column = at(file, index);
    gboolean is_named =
        column->whole_name & RS_NAME_PART_OF_DAY || column->name.meanings & RS_TERM_PERIOD;
    if (is_spare(file, index) && is_named && strlen(column->example) <= MAX_PERIOD_BYTES &&
        rs_column_holds(column, RS_TRAIT_HAS_DIGIT) && !rs_column_holds_dates(column))
      return refuse(file, _("It is a timetable in periods."), index, (RsSpan){0}, advise_dates());
    if (is_spare(file, index) && rs_column_holds(column, RS_TRAIT_PART_OF_DAY))
      return refuse(file, _("It books parts of days, with no times."), index, (RsSpan){0},
                    advise_dates());
  }
  return NULL;
}

static int find_weekdays(const File *file) {
  for (int index = 0; index < rs_draft_count_columns(file->draft); index++) {
    const RsColumn *column = at(file, index);
    if (2 * column->n[RS_TRAIT_WEEKDAYS] > column->n[RS_TRAIT_FILLED] &&
        !(column->name.meanings & (RS_FOREIGN_TERMS | RS_ROOM_TERMS | RS_WHO_TERMS)) &&
        (column->name.meanings & (RS_TERM_DAYS | RS_TERM_DATE) || strlen(column->example) > 2))
      return index;
  }
  return RS_NO_COLUMN;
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
  GError *form = find_grid(file);
  int column = form ? RS_NO_COLUMN : find_column(file, lacks_year, &example);
  if (column != RS_NO_COLUMN)
    return refuse(file, _("Its dates have no year."), column, example, _("Add the year to them."));
  int clock = 0;
  while (clock < rs_draft_count_columns(file->draft) &&
         (!rs_column_holds_moments(at(file, clock)) || rs_column_holds_dates(at(file, clock))))
    clock++;
  gboolean has_clock = clock < rs_draft_count_columns(file->draft);
  if (form || (!has_clock && (form = find_periods(file))))
    return form;
  if ((column = find_weekdays(file)) != RS_NO_COLUMN)
    return refuse(file, _("It is a timetable with weekdays, but no dates."), column, (RsSpan){0},
                  advise_dates());
  if (has(file, RS_ROLE_START) &&
      !rs_column_is_empty(at(file, file->reading->roles.of[RS_ROLE_START])) &&
      rs_roles_have_end(&file->reading->roles))
    return NULL;
  return has_clock
             ? refuse(file, _("It has times, but no dates."), clock, (RsSpan){0}, advise_dates())
             : NULL;
}

static gboolean is_single(RsSpan cell) {
  return rs_vocabulary_cell_is(cell, RS_WORD_NO | RS_WORD_ONCE) || rs_vocabulary_is_blank(cell);
}

static gboolean limits_weeks(RsSpan cell) {
  return !rs_vocabulary_cell_is(cell, RS_WORD_EVERY_WEEK | RS_WORD_ONCE) &&
         (cell.length == 1 || !rs_vocabulary_cell_is(cell, RS_WORD_YES | RS_WORD_NO));
}

static gboolean is_some_weeks(RsSpan cell) {
  return rs_vocabulary_cell_is(cell, RS_WORD_SOME_WEEKS);
}

static GError *find_week_pattern(const File *file) {
  for (int index = 0; index < rs_draft_count_columns(file->draft); index++) {
    const RsColumn *column = at(file, index);
    gboolean is_named = column->name.meanings & (RS_TERM_WEEKS | RS_TERM_REPEAT) &&
                        is_spare(file, index) &&
                        !(column->name.meanings & (RS_TERM_DURATION | RS_TERM_DAYS | RS_TERM_TIME));
    RsSpan example;
    if (!rs_reading_uses(file->reading, index) && (is_named || column->n[RS_TRAIT_SOME_WEEKS]) &&
        rs_facts_count(file->draft->facts, index, is_named ? limits_weeks : is_some_weeks,
                       &example))
      return refuse(file, _("It is a timetable with week patterns."), index, example,
                    _("To check its rows as if they met every week, name the column of weekdays "
                      "yourself (--days COLUMN)."));
  }
  return NULL;
}

/* A row that is followed week by week runs for at least one. */
static gboolean is_followed(const File *file, const RsHeadRow *row) {
  const RsReading *reading = file->reading;
  RsMoment start, end;
  return has(file, RS_ROLE_DAYS) &&
         rs_moment_parse_date(rs_facts_get_cell(row, reading->roles.of[RS_ROLE_START]),
                              reading->times.date_order, &start) == RS_MOMENT_OK &&
         rs_moment_parse_date(rs_facts_get_cell(row, reading->roles.of[RS_ROLE_END]),
                              reading->times.date_order, &end) == RS_MOMENT_OK &&
         end.day > start.day;
}

static GError *ask_repeats(const File *file, int column, RsSpan example) {
  g_autofree char *name = rs_facts_name_column(file->draft->facts, column);
  g_autofree char *cell = rs_quote_cell(example);
  g_autofree char *text =
      g_strdup_printf(_("It has repeating bookings: it says “%s” in “%s”. Roomsort cannot work out "
                        "their meetings. Does each meeting already have a row of its own?"),
                      cell, name);
  GError *question = rs_ask(file->draft, "repeat", "--repeat none", text);
  rs_question_add_choice(question, _("Yes, check each row once"), RS_OPTION_NONE);
  return question;
}

static GError *find_repeats(const File *file) {
  const RsFacts *facts = file->draft->facts;
  for (int index = 0; index < rs_draft_count_columns(file->draft); index++) {
    const RsColumn *column = at(file, index);
    RsTerms meanings = column->name.meanings;
    gboolean is_named =
        meanings & RS_TERM_REPEAT &&
        rs_column_name_is_all(&column->name, RS_TERM_REPEAT | RS_TERM_BOOKING | RS_END_TERMS |
                                                 RS_TERM_DATE | RS_TERM_DAYS | RS_TERM_WEEKS |
                                                 RS_TERM_NUMBER);
    gboolean is_unnamed = !file->reading->times.is_stay &&
                          rs_column_holds(column, RS_TRAIT_REPEATS) &&
                          !(meanings & (RS_TERM_UNRELATED | RS_WHO_TERMS | RS_ROOM_TERMS));
    for (const RsHeadRow *row = facts->rows;
         (is_named || is_unnamed) && row < facts->rows + facts->n_rows; row++) {
      RsSpan cell = rs_facts_get_cell(row, index);
      if ((is_named ? !is_single(cell) : rs_cell_says_repeat(cell)) && !is_followed(file, row) &&
          !rs_header_is_repeated(&facts->header, facts->table, row->text))
        return ask_repeats(file, index, cell);
    }
  }
  return NULL;
}

/* Weekdays that are not those of the rows' dates: the dates are then of something else. */
static GError *find_stray_weekdays(const File *file) {
  const RsFacts *facts = file->draft->facts;
  int column = find_weekdays(file);
  guint n_stray = 0;
  RsSpan example = {0};
  for (const RsHeadRow *row = facts->rows;
       column != RS_NO_COLUMN && row < facts->rows + facts->n_rows; row++) {
    guint weekdays = rs_weekdays_parse(rs_facts_get_cell(row, column));
    if (weekdays &&
        !rs_weekdays_name_start(weekdays,
                                rs_facts_get_cell(row, file->reading->roles.of[RS_ROLE_START]),
                                file->reading->times.date_order) &&
        !n_stray++)
      example = rs_facts_get_cell(row, column);
  }
  if (2 * n_stray <= facts->n_rows || at(file, column)->name.meanings & RS_END_TERMS)
    return NULL;
  return refuse(file, _("It is a timetable with weekdays, but no first and last date."), column,
                example,
                _("If each row is only one booking on its date, say that no column has weekdays "
                  "(--days none)."));
}

GError *rs_find_unread_form(const RsDraft *draft, const RsReading *reading) {
  File file = {draft, reading};
  GError *form = NULL;
  RsSpan example = {0};
  gboolean is_dated = has_dates(&file),
           is_told = draft->is_given[RS_ROLE_START] && draft->is_given[RS_ROLE_END];
  gboolean has_times =
      reading->times.has_times &&
      rs_column_holds_moments(at(
          &file,
          reading->roles.of[has(&file, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME : RS_ROLE_START]));
  gboolean may_lack_times = !has_times && !reading->times.is_stay && !is_told && !draft->export;
  int column = !is_dated || may_lack_times ? find_column(&file, holds_several_things, &example)
                                           : RS_NO_COLUMN;
  if (column != RS_NO_COLUMN)
    return refuse(&file, _("It has cells that hold several things, such as days and times."),
                  column, example, advise_dates());
  if (!is_dated)
    return find_undated_form(&file);
  if (!has(&file, RS_ROLE_START))
    return find_grid(&file);
  if (may_lack_times && (form = find_periods(&file)))
    return form;
  if (!draft->is_given[RS_ROLE_DAYS] && !draft->export)
    form = has(&file, RS_ROLE_DAYS) ? find_week_pattern(&file)
           : reading->times.is_stay ? NULL
                                    : find_stray_weekdays(&file);
  return form || draft->export || rs_draft_get_option(draft, "repeat") ? form : find_repeats(&file);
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
