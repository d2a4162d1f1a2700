/* A file's first rows may be unlike the rest, above all if it is sorted. Where the header leaves
 * room for that to matter, the roles are judged again, from a sample of the whole file. */
#include "reading/place-facts.h"
#include "table/sample.h"

#define SIDES (RS_TERM_START | RS_TERM_END | RS_TERM_ARRIVAL | RS_TERM_DEPARTURE)
#define MOMENTS (SIDES | RS_TERM_FROM | RS_TERM_UNTIL | RS_TERM_DATE | RS_TERM_TIME)
#define ROOMS (RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_ROOMS | RS_TERM_LOCATION)

static gboolean is_spare(const RsSource *source, int index) {
  return index < (int)source->n_columns && rs_source_get_role(source, index) >= RS_ROLE_GUEST;
}

/* Only another `Room` can outrank a `Room` that is filled. */
static gboolean may_name_room(const RsSource *source, const RsColumn *column) {
  if (rs_source_get_option(source, "room"))
    return FALSE;
  const RsColumn *room =
      rs_source_has(source, RS_ROLE_ROOM) ? &source->columns[source->roles[RS_ROLE_ROOM]] : NULL;
  gboolean is_plain = room && room->filled && room->name.meanings & RS_TERM_ROOM &&
                      rs_column_name_is_all(&room->name, RS_TERM_ROOM | RS_NAME_QUALIFIERS);
  return (column->name.meanings & ((is_plain ? RS_TERM_ROOM : ROOMS) | RS_TERM_BUILDING)) != 0;
}

static gboolean has_both_times(const RsSource *source) {
  return (rs_source_has(source, RS_ROLE_START_TIME) ||
          rs_source_has_own_times(source, RS_ROLE_START)) &&
         (rs_source_has(source, RS_ROLE_END_TIME) || rs_source_has_own_times(source, RS_ROLE_END));
}

static gboolean may_tell_when(const RsSource *source, const RsColumn *column) {
  guint32 meanings = column->name.meanings;
  if (meanings & (SIDES | RS_TERM_ALL_DAY | RS_TERM_DAYS | RS_TERM_WEEKS))
    return TRUE;
  if (!has_both_times(source))
    return meanings & (MOMENTS | RS_TERM_DURATION) || !column->name.n_terms;
  return meanings & MOMENTS && rs_column_name_is_all(&column->name, MOMENTS | RS_TERM_BOOKING);
}

static gboolean is_weekdays(RsSpan cell) {
  return rs_weekdays_parse(cell) != 0;
}

/* Weekdays, or AM and PM, count under any name. */
static gboolean may_refine_times(const RsSource *source, int index) {
  const int *roles = source->roles;
  if (!rs_source_has(source, RS_ROLE_START_TIME))
    return FALSE;
  if (index == roles[RS_ROLE_START_TIME] + 1 || index == roles[RS_ROLE_END_TIME] + 1)
    if (is_spare(source, roles[RS_ROLE_START_TIME] + 1))
      return TRUE;
  const RsColumn *column = &source->columns[index];
  return rs_source_has(source, RS_ROLE_END) &&
         (!column->filled ||
          rs_column_holds(column, rs_source_count_cells(source, index, is_weekdays)));
}

static gboolean may_gain_role(const RsSource *source, int index) {
  const RsColumn *column = &source->columns[index];
  if (index == source->row_zones.column)
    return !source->row_zones.differ;
  /* In a timetable or a list of days, any column may say that a row holds less than it seems to. */
  if (source->own_days != RS_NO_COLUMN ||
      source->roles[RS_ROLE_START] == source->roles[RS_ROLE_END] ||
      rs_vocabulary_is_named(source->names[index], RS_NAME_CANCELLATION_DATE))
    return TRUE;
  return !(column->name.meanings & RS_TERM_UNRELATED) &&
         (may_name_room(source, column) || may_tell_when(source, column) ||
          may_refine_times(source, index));
}

/* It has its role for want of cells that say otherwise, or for its cells more than its name. */
static gboolean may_lose_role(const RsSource *source, int index) {
  const RsColumn *column = &source->columns[index];
  RsRole role = rs_source_get_role(source, index);
  if (role == RS_ROLE_STATUS)
    return !column->filled &&
           rs_vocabulary_is_named(source->names[index], RS_NAME_CANCELLATION_DATE);
  if (role == RS_ROLE_START_TIME && !(column->name.meanings & (SIDES | RS_TERM_FROM)))
    return TRUE;
  return role == RS_ROLE_DAYS || !column->filled ||
         (role >= RS_ROLE_START && role <= RS_ROLE_END_TIME &&
          !rs_column_holds(column, column->dates + column->times + column->time_ranges));
}

static GArray *list_open_columns(const RsSource *source) {
  GArray *open = g_array_new(FALSE, FALSE, sizeof(int));
  for (int index = 0; index < (int)source->n_columns; index++)
    if (is_spare(source, index) ? may_gain_role(source, index) : may_lose_role(source, index))
      g_array_append_val(open, index);
  return open;
}

static gboolean survey_roles(RsSource *source, RsProgress *progress, GError **error) {
  if (source->sample || source->fault || rs_table_is_all_in_head(source->table))
    return TRUE;
  g_autoptr(GArray) open = list_open_columns(source);
  if (!open->len && !rs_source_may_move_room(source) && rs_source_is_complete(source))
    return TRUE;
  source->sample = rs_table_sample(source->table, source->first_row, open, progress, error);
  if (source->sample && source->sample->len) {
    source->rows = &g_array_index(source->sample, RsHeadRow, 0);
    source->n_rows = source->sample->len;
    rs_source_find_roles(source);
  }
  return source->sample != NULL;
}

gboolean rs_sources_survey(GPtrArray *sources, RsProgress *progress, GError **error) {
  for (guint i = 0; i < sources->len; i++)
    if (!survey_roles(sources->pdata[i], progress, error))
      return FALSE;
  return rs_sources_survey_places((RsSource *const *)sources->pdata, sources->len, progress, error);
}
