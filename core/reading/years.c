#include "reading/years.h"

#include "table/values/time-tokens.h"

#define DAYS_IN_YEAR 366
/* Dates this close on both sides of New Year run through it. */
#define MAX_WINTER_BREAK 45
/* An end so little before its start is a slip, not a booking of almost a year. */
#define MAX_SLIP 31
#define N_TRIES 8

static gint32 get_day(RsDate date) {
  return rs_date_to_day((RsDate){RS_ANY_YEAR, date.month, date.day});
}

guint rs_years_read_reference(RsSpan cell) {
  RsMoment moment;
  return rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK
             ? rs_date_from_day(moment.day).year
             : 0;
}

static guint choose_year(RsTwelveMonths months, const RsYearless *date, guint reference) {
  static const int offsets[] = {0, 1, -1, 2};
  guint year = (months.year ? months.year : RS_ANY_YEAR - (months.first > 0)) +
               (get_day(date->date) < months.first);
  gboolean is_near = year + 1 >= reference && year <= reference + 2;
  if (!reference || date->weekday < 0 || (is_near && rs_yearless_fits(date, year)))
    return year;
  for (gsize i = 0; i < G_N_ELEMENTS(offsets); i++)
    if (rs_yearless_fits(date, (guint)((int)reference + offsets[i])))
      return (guint)((int)reference + offsets[i]);
  return year;
}

guint rs_years_choose(const RsYears *years, RsDateOrder order, const RsYearless *date,
                      gboolean is_end, RsYearClues *clues) {
  if (is_end && clues->start.year)
    return clues->start.year + (get_day(date->date) + MAX_SLIP < get_day(clues->start));
  clues->start = date->date;
  return clues->start.year = choose_year(years->months[order], date, clues->reference);
}

static gboolean lacks_years(const RsFacts *facts, int index, RsSpan *example) {
  const RsColumn *column = &facts->columns[index];
  RsTerms meanings = column->name.meanings;
  if (!(meanings & (RS_MOMENT_TERMS | RS_SIDE_TERMS)) ||
      meanings & (RS_FOREIGN_TERMS | RS_TERM_PERIOD | RS_TERM_WEEKS) ||
      rs_column_holds_dates(column) || rs_column_holds_times(column))
    return FALSE;
  guint n_seen = 0, count = 0;
  for (const RsHeadRow *row = facts->rows;
       row < facts->rows + facts->n_rows && (count || n_seen < N_TRIES); row++) {
    RsSpan cell = rs_facts_get_cell(row, index);
    RsYearless date;
    n_seen += cell.length > 0;
    if (rs_yearless_parse(cell, RS_DATE_ORDER_UNKNOWN, &date) && !count++)
      *example = cell;
  }
  return 2 * count > n_seen;
}

static guint find_year_in_text(const char *text) {
  RsToken tokens[RS_MAX_TOKENS];
  guint year = 0;
  if (!text || !rs_tokenize(rs_span_of(text), tokens))
    return 0;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END;)
    if (!rs_take_number(&at, 4, 4, &year))
      at++;
    else if (year >= 1990 && year < 2100)
      return year;
  return 0;
}

static void find_references(RsYears *years, const RsFacts *facts) {
  guint n_head, most = 0;
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    const RsColumn *column = &facts->columns[i];
    guint year = rs_years_read_reference(rs_span_of(column->example));
    if (rs_column_holds_moments(column) && column->n[RS_TRAIT_DATE] > most && year >= 1990) {
      most = column->n[RS_TRAIT_DATE];
      years->reference = i;
      years->named = year;
    }
  }
  for (const RsHeadRow *title = rs_table_get_head(facts->table, &n_head);
       title < facts->header.titles_end; title++)
    for (guint i = 0; !years->named && i < title->n_cells; i++)
      years->named = find_year_in_text(title->cells[i]);
  if (!years->named)
    years->named = find_year_in_text(rs_table_get_sheet(facts->table));
}

typedef struct {
  RsYearless date;
  guint reference;
} Sighting;

static GArray *list_starts(const RsYears *years, const RsFacts *facts, RsDateOrder order) {
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(Sighting));
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    Sighting start = {.reference =
                          rs_years_read_reference(rs_facts_get_cell(row, years->reference))};
    if (rs_yearless_parse(rs_facts_get_cell(row, years->columns->column), order, &start.date))
      g_array_append_val(starts, start);
  }
  return starts;
}

/* The middle of the longest time with no dates, if they run through New Year; else 0. */
static gint32 find_first_day(const GArray *starts) {
  gboolean is_seen[DAYS_IN_YEAR] = {FALSE};
  gint32 new_year = get_day((RsDate){0, 1, 1}), first = -1, last = -1, longest = 0, middle = 0;
  for (guint i = 0; i < starts->len; i++)
    is_seen[get_day(g_array_index(starts, Sighting, i).date.date) - new_year] = TRUE;
  for (gint32 day = 0; day < DAYS_IN_YEAR; day++) {
    if (!is_seen[day])
      continue;
    if (last >= 0 && day - last > longest) {
      longest = day - last;
      middle = day - longest / 2;
    }
    first = first < 0 ? day : first;
    last = day;
  }
  gint32 winter = first + DAYS_IN_YEAR - last;
  return winter <= MAX_WINTER_BREAK && winter < longest ? new_year + middle : 0;
}

static guint count_fitting(const GArray *starts, RsTwelveMonths months, gboolean with_references) {
  guint count = 0;
  for (guint i = 0; i < starts->len; i++) {
    const Sighting *start = &g_array_index(starts, Sighting, i);
    count += start->date.weekday >= 0 &&
             rs_yearless_fits(&start->date, choose_year(months, &start->date,
                                                        with_references ? start->reference : 0));
  }
  return count;
}

/* Returns how many weekdays speak for them. */
static guint find_months(RsYears *years, const RsFacts *facts, RsDateOrder order, guint told) {
  g_autoptr(GArray) starts = list_starts(years, facts, order);
  RsTwelveMonths *best = &years->months[order];
  gint32 first = find_first_day(starts);
  guint most = 0, around = told ? told : years->named;
  *best = (RsTwelveMonths){told, first};
  for (guint year = around - !told; around && year <= around + !told; year++)
    for (int is_plain = 0; is_plain <= (first > 0); is_plain++) {
      RsTwelveMonths months = {year, is_plain ? 0 : first};
      guint count = count_fitting(starts, months, FALSE);
      *best = count > most ? months : *best;
      most = MAX(most, count);
    }
  if (!told && 5 * count_fitting(starts, *best, TRUE) < 4 * starts->len)
    best->year = most = 0;
  return most;
}

gboolean rs_years_find(RsYears *years, const RsFacts *facts, const RsReadOptions *options) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(RsYearlessColumn));
  *years = (RsYears){.reference = RS_NO_COLUMN};
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    RsYearlessColumn column = {i, (facts->columns[i].name.meanings & RS_END_TERMS) != 0};
    RsSpan example = {0};
    if (!lacks_years(facts, i, &example))
      continue;
    g_array_append_val(columns, column);
    years->example = years->example ? years->example : rs_quote_cell(example);
  }
  years->n_columns = columns->len;
  years->columns = (RsYearlessColumn *)g_array_free(columns, FALSE);
  if (!years->n_columns)
    return FALSE;
  const char *option = rs_read_options_get(options, "year");
  guint told = option ? (guint)g_ascii_strtoull(option, NULL, 10) : 0;
  if (!told)
    find_references(years, facts);
  guint day_first = find_months(years, facts, RS_DATE_ORDER_DMY, told);
  guint month_first = find_months(years, facts, RS_DATE_ORDER_MDY, told);
  years->months[RS_DATE_ORDER_UNKNOWN] =
      years->months[month_first > day_first ? RS_DATE_ORDER_MDY : RS_DATE_ORDER_DMY];
  return TRUE;
}

void rs_years_clear(RsYears *years) {
  g_free(years->columns);
  g_free(years->example);
}
