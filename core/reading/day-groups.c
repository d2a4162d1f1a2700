#include "reading/day-groups.h"

#include "table/cells.h"
#include "table/filled.h"
#include "table/values/natural.h"
#include "table/visit.h"

#define MAX_GROUPS 100000

typedef struct {
  const RsSource *source;
  int column;
  RsCellDecoder *decoder;
  GArray *groups; /* of RsRowGroup */

  guint64 first, last; /* of the open group; 0 if there is none */
  guint weekday;       /* the bit of the last that was named */
  guint64 n_named, n_empty, n_restarts;
  gboolean is_in_doubt;
} Survey;

static gboolean has_time(const RsSource *source, const RsSpan *cells, guint n_cells) {
  const int column = MAX(rs_source_get_column(source, RS_ROLE_START_TIME),
                         rs_source_get_column(source, RS_ROLE_PERIOD));
  const int time = column == RS_NO_COLUMN ? rs_source_get_column(source, RS_ROLE_START) : column;
  for (gsize i = 0; (guint)time < n_cells && i < cells[time].length; i++)
    if (g_ascii_isdigit(cells[time].data[i]))
      return TRUE;
  return FALSE;
}

static void close_group(Survey *survey) {
  const RsRowGroup group = {survey->first, survey->last};
  if (group.last > group.first)
    g_array_append_val(survey->groups, group);
  survey->first = survey->last = 0;
}

/* A list that names a day twice running, or several days at once, is not grouped by day. */
static void open_group(Survey *survey, guint64 number, guint weekdays) {
  survey->is_in_doubt |= weekdays == survey->weekday || weekdays & (weekdays - 1);
  survey->n_restarts += weekdays < survey->weekday;
  survey->n_named++;
  survey->weekday = weekdays;
  survey->first = survey->last = number;
}

/* An empty row or any other text ends a group. */
static gboolean take_row(gpointer data, guint64 number, RsSpan row) {
  Survey *survey = data;
  const RsTable *table = rs_source_get_table(survey->source);
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(survey->decoder, table, row, &n_cells);
  const RsSpan cell =
      (guint)survey->column < n_cells ? rs_natural_trim(cells[survey->column]) : rs_span_of("");
  if (cell.length || number != survey->last + 1 ||
      rs_row_is_empty(row, rs_table_get_separator(table)))
    close_group(survey);
  if (cell.length) {
    const guint weekdays =
        rs_weekday_reading_parse(&rs_source_get_reading(survey->source)->weekdays, cell);
    if (weekdays)
      open_group(survey, number, weekdays);
  } else if (has_time(survey->source, cells, n_cells)) {
    survey->is_in_doubt |= !survey->n_named;
    survey->n_empty++;
  }
  survey->last = survey->first ? number : 0;
  return !survey->is_in_doubt && survey->groups->len < MAX_GROUPS;
}

/* A few empty cells among many weekdays are slips. */
static gboolean is_plainly_grouped(const Survey *survey) {
  return !survey->is_in_doubt && survey->groups->len < MAX_GROUPS && survey->n_named >= 2 &&
         survey->n_empty >= 2 && 2 * (guint64)survey->groups->len >= survey->n_named &&
         3 * survey->n_restarts <= survey->n_named;
}

static gboolean take_merge(gpointer data, const RsMerge *merge, GError **error) {
  Survey *survey = data;
  const RsRowGroup group = {merge->first_row, merge->last_row};
  if ((int)merge->first_column == survey->column && group.last > group.first &&
      group.first >= rs_source_get_first_row(survey->source) && survey->groups->len < MAX_GROUPS)
    g_array_append_val(survey->groups, group);
  return TRUE;
}

static int compare_groups(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsRowGroup *)a)->first, ((const RsRowGroup *)b)->first);
}

static gboolean lacks_weekdays(const RsSource *source, int column) {
  const RsFacts *facts = rs_source_get_facts(source);
  const RsReading *reading = rs_source_get_reading(source);
  if (column == RS_NO_COLUMN || column != reading->weekdays.column || reading->weekdays.n_flags)
    return FALSE;
  const guint n_filled = facts->columns[column].n[RS_TRAIT_FILLED];
  /* A few gaps in a long list are not worth a look through all of it. */
  return n_filled && n_filled < facts->n_rows - facts->n_rows / 10;
}

RsTable *rs_source_fill_weekdays(const RsSource *source, RsProgress *progress, GError **error) {
  RsTable *table = rs_source_get_table(source);
  const int column = rs_source_get_column(source, RS_ROLE_DAYS);
  if (!lacks_weekdays(source, column))
    return rs_table_ref(table);
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(RsRowGroup));
  Survey survey = {source, column, decoder, groups};
  if (!rs_table_list_merges(table, take_merge, &survey, progress, error))
    return NULL;
  g_array_sort(groups, compare_groups);
  const gboolean are_merged = groups->len > 0;
  /* Beside dates, a row with no weekday is a single booking. */
  if (!are_merged && rs_source_get_reading(source)->series.dates == RS_DATES_NONE) {
    if (!rs_table_visit(table, rs_source_get_first_row(source), take_row, &survey, progress, error))
      return NULL;
    close_group(&survey);
    if (!is_plainly_grouped(&survey))
      g_array_set_size(groups, 0);
  }
  return groups->len ? rs_table_fill_down(table, column, groups, are_merged, progress, error)
                     : rs_table_ref(table);
}
