/* From a source's header and rows to the roles of its columns, step by step. */
#include "reading/source-private.h"
#include "table/values/natural.h"

RsRole rs_source_get_role(const RsSource *source, int column) {
  RsRole role = 0;
  while (role < RS_N_ROLES && (column == RS_NO_COLUMN || source->roles[role] != column))
    role++;
  return role;
}

guint rs_source_elect(RsSource *source, RsRole role, RsRankFunc rank) {
  g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(int));
  guint best = 0;
  for (int column = 0; column < (int)source->n_columns; column++) {
    guint own = rs_source_get_role(source, column) == RS_N_ROLES ? rank(source, column, role) : 0;
    if (own > best)
      g_array_set_size(leaders, 0);
    best = MAX(best, own);
    if (own && own == best)
      g_array_append_val(leaders, column);
  }
  source->roles[role] = best ? g_array_index(leaders, int, 0) : RS_NO_COLUMN;
  g_clear_pointer(&source->rivals[role], g_array_unref);
  if (leaders->len > 1)
    source->rivals[role] = g_steal_pointer(&leaders);
  return best;
}

void rs_source_elect_first(RsSource *source, RsRole role, RsRankFunc rank) {
  rs_source_elect(source, role, rank);
  g_clear_pointer(&source->rivals[role], g_array_unref);
}

guint rs_source_count_cells(const RsSource *source, int column, gboolean (*matches)(RsSpan)) {
  guint count = 0;
  for (guint i = 0; i < source->n_rows; i++)
    count += matches(rs_span_of(rs_head_row_get_cell(&source->rows[i], column)));
  return count;
}

int rs_source_find_named(const RsSource *source, RsWholeName meaning) {
  for (int column = 0; source->header && column < (int)source->n_columns; column++)
    if (rs_vocabulary_is_named(source->names[column], meaning))
      return column;
  return RS_NO_COLUMN;
}

const char *rs_source_find_other_cell(const RsSource *source, int column) {
  for (guint i = 0; i < source->n_rows; i++) {
    const char *cell = rs_head_row_get_cell(&source->rows[i], column);
    if (*cell && !g_str_equal(cell, source->columns[column].example) &&
        !g_str_equal(cell, source->names[column]))
      return cell;
  }
  return NULL;
}

static void find_date_order(RsSource *source) {
  for (const RsHeadRow *row = source->rows; row < source->rows + source->n_rows; row++)
    for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END; role += RS_ROLE_END - RS_ROLE_START) {
      RsSpan cell = rs_natural_trim(rs_span_of(rs_head_row_get_cell(row, source->roles[role])));
      RsMoment moment;
      rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment);
      rs_evidence_add(&source->head_evidence, moment.flags & RS_ORDER_SIGNS, row->number, cell);
    }
  const char *given = rs_source_get_option(source, "date-order");
  guint proofs = source->head_evidence.signs & ~RS_SIGN(EITHER_ORDER);
  if (given ? g_str_equal(given, "dmy") : proofs == RS_SIGN(DAY_FIRST))
    source->date_order = RS_DATE_ORDER_DMY;
  else if (given || proofs == RS_SIGN(MONTH_FIRST))
    source->date_order = RS_DATE_ORDER_MDY;
}

static RsLastDay find_last_day(const RsSource *source) {
  const char *given = rs_source_get_option(source, "end-date");
  if (given)
    return g_str_equal(given, "inclusive") ? RS_LAST_DAY_TAKEN : RS_LAST_DAY_FREE;
  for (int i = 0; i < (int)source->n_columns; i++) {
    guint32 meanings = source->columns[i].name.meanings;
    if (meanings & RS_TERM_LODGING ||
        (i == source->roles[RS_ROLE_START] && meanings & RS_TERM_ARRIVAL) ||
        (i == source->roles[RS_ROLE_END] && meanings & RS_TERM_DEPARTURE))
      return RS_LAST_DAY_FREE;
  }
  return RS_LAST_DAY_UNKNOWN;
}

static gint64 find_duration_unit(const RsSource *source) {
  const char *given = rs_source_get_option(source, "duration-unit");
  if (given || !rs_source_has(source, RS_ROLE_DURATION))
    return given ? rs_duration_find_unit(given) : 0;
  return rs_duration_find_unit(source->names[source->roles[RS_ROLE_DURATION]]);
}

/* "Start (UTC)", but not "Start (UTC+1)". */
static gboolean is_named_utc(const RsSource *source, RsRole role) {
  int column = source->roles[rs_source_has(source, role + 1) ? role + 1 : role];
  return column != RS_NO_COLUMN && source->columns[column].name.meanings & RS_TERM_UTC &&
         rs_column_name_is_all(&source->columns[column].name, G_MAXUINT32);
}

static void find_row_zones(RsSource *source) {
  int column = source->is_in_utc ? RS_NO_COLUMN : rs_source_find_named(source, RS_NAME_ZONE);
  gboolean is_there = column != RS_NO_COLUMN;
  rs_row_zones_init(&source->row_zones, column, is_there ? source->columns[column].example : "",
                    is_there && rs_source_find_other_cell(source, column));
}

void rs_source_forget_roles(RsSource *source) {
  for (RsRole role = 0; role < RS_N_ROLES; role++) {
    source->roles[role] = RS_NO_COLUMN;
    g_clear_pointer(&source->rivals[role], g_array_unref);
  }
  if (source->columns)
    rs_row_zones_clear(&source->row_zones);
  g_clear_pointer(&source->columns, g_free);
  source->n_statuses = 0;
  source->date_order = RS_DATE_ORDER_UNKNOWN;
  source->head_evidence.signs = 0;
}

void rs_source_find_roles(RsSource *source) {
  gboolean is_given[RS_N_ROLES] = {FALSE};
  rs_source_forget_roles(source);
  source->columns =
      rs_columns_survey(source->header, source->rows, source->n_rows, source->n_columns);
  rs_source_join_upper_names(source);
  rs_source_take_given_roles(source, is_given);
  rs_source_find_time_roles(source, is_given);
  find_date_order(source);
  rs_source_find_weekly(source);
  rs_source_find_other_roles(source, is_given);
  /* Beside a duration, an end date can only be the last day of a weekly row. */
  if (rs_source_has(source, RS_ROLE_DURATION) && source->own_days == RS_NO_COLUMN &&
      !is_given[RS_ROLE_END]) {
    source->roles[RS_ROLE_END] = RS_NO_COLUMN;
    g_clear_pointer(&source->rivals[RS_ROLE_END], g_array_unref);
  }
  source->is_in_utc =
      is_named_utc(source, RS_ROLE_START) &&
      (is_named_utc(source, RS_ROLE_END) || rs_source_has(source, RS_ROLE_DURATION));
  find_row_zones(source);
  source->last_day = find_last_day(source);
  source->duration_unit = find_duration_unit(source);
}
