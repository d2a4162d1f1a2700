#include "booking/source-join.h"

#include "booking/entry.h"
#include "booking/when.h"
#include "reading/mapping.h"

G_STATIC_ASSERT(RS_N_ROLES <= RS_JOIN_MAX_ROLES);
G_STATIC_ASSERT(4 * RS_MOMENT_TEXT_MAX <= RS_RESTYLE_SPACE);

/* A cell that holds several things keeps a column of its own. */
static gboolean is_piece(const RsSource *source, RsRole role) {
  int column = rs_source_get_column(source, role);
  return column != RS_NO_COLUMN && column != rs_source_get_reading(source)->roles.of[role];
}

/* One date column that serves both start and end counts as the start's. */
static int get_column(const RsSource *source, RsRole role) {
  int column = is_piece(source, role) ? RS_NO_COLUMN : rs_source_get_column(source, role);
  for (RsRole earlier = 0; earlier < role; earlier++)
    if (rs_source_get_column(source, earlier) == column)
      return RS_NO_COLUMN;
  return column;
}

static const char *get_name(const RsSource *source, RsRole role) {
  int column = get_column(source, role);
  GStrv names = (GStrv)rs_source_get_column_names(source);
  return column != RS_NO_COLUMN && column < (int)g_strv_length(names) ? names[column] : NULL;
}

RsJoin *rs_source_join_new(GPtrArray *sources) {
  RsJoin *join = rs_join_new();
  for (guint i = 0; i < sources->len; i++) {
    const RsSource *source = sources->pdata[i];
    int roles[RS_N_ROLES];
    for (RsRole role = 0; role < RS_N_ROLES; role++)
      roles[role] = get_column(source, role);
    /* A duration's name may hold its unit, and the guest's column is only a guess. */
    roles[RS_ROLE_DURATION] = RS_NO_COLUMN;
    const char *guest = get_name(source, RS_ROLE_GUEST);
    if (guest && rs_join_has_name(join, guest))
      roles[RS_ROLE_GUEST] = RS_NO_COLUMN;
    rs_join_add(join, rs_source_get_table(source), rs_source_get_header(source),
                rs_source_get_column_names(source), roles, RS_N_ROLES);
  }
  return join;
}

/* Names count, since they say whether a last day is held, and in what unit a duration is. */
static gboolean has_same_time_columns(const RsSource *a, const RsSource *b) {
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_DURATION; role++) {
    const char *first = get_name(a, role), *second = get_name(b, role);
    if (first && second ? g_ascii_strcasecmp(first, second) != 0 : first != second)
      return FALSE;
  }
  return TRUE;
}

static gboolean have_one_style(GPtrArray *sources) {
  gboolean orders[RS_DATE_ORDER_MDY + 1] = {FALSE};
  for (guint i = 0; i < sources->len; i++) {
    orders[rs_mapping_get_date_order(sources->pdata[i])] = TRUE;
    if (!has_same_time_columns(sources->pdata[0], sources->pdata[i]))
      return FALSE;
  }
  return !orders[RS_DATE_ORDER_DMY] || !orders[RS_DATE_ORDER_MDY];
}

typedef struct {
  const RsJoin *join;
  const RsSource *source;
  RsSpan *cells;
} Restyling;

/* NULL if there is no such column, or if it holds a cell that has nothing to do with the role. */
static RsSpan *get_cell(const Restyling *row, RsRole role) {
  int column = rs_join_get_role(row->join, role);
  if (column < 0 || (get_column(row->source, role) == RS_NO_COLUMN && row->cells[column].length))
    return NULL;
  return &row->cells[column];
}

static char *put_part(RsSpan *cell, RsMoment moment, guint flags, char *space) {
  moment.flags &= flags;
  char *end = rs_moment_format(&moment, space);
  *cell = (RsSpan){space, (gsize)(end - space)};
  return end;
}

static char *put_moment(RsSpan *date, RsSpan *time, RsMoment moment, char *space) {
  const guint time_flags = RS_MOMENT_HAS_TIME | RS_MOMENT_HAS_OFFSET;
  if (!date)
    return space;
  if (!time || !(moment.flags & RS_MOMENT_HAS_TIME))
    return put_part(date, moment, RS_MOMENT_HAS_DATE | time_flags, space);
  return put_part(time, moment, time_flags, put_part(date, moment, RS_MOMENT_HAS_DATE, space));
}

/* For a row whose booking does not say it all. What cannot be read stays as it was typed. */
static char *restyle_date(const Restyling *row, RsRole date_role, RsRole time_role, char *space) {
  RsSpan *date = get_cell(row, date_role), *time = get_cell(row, time_role);
  RsMoment moment;
  if (!date ||
      rs_moment_parse_date(*date, rs_mapping_get_date_order(row->source), &moment) != RS_MOMENT_OK)
    return space;
  return put_moment(date, time && !time->length ? time : NULL, moment, space);
}

static gboolean is_series(const Restyling *row) {
  gboolean says_so = rs_reading_is_undated(rs_source_get_reading(row->source));
  for (RsRole role = RS_FIRST_SERIES_ROLE; role <= RS_LAST_SERIES_ROLE; role++) {
    const int column = rs_join_get_role(row->join, role);
    const gboolean has_own_cell = column >= 0 && get_column(row->source, role) != RS_NO_COLUMN;
    says_so |= (has_own_cell && row->cells[column].length) || is_piece(row->source, role);
  }
  return says_so;
}

static gboolean has_date_and_time(const RsBooking *booking) {
  return !(booking->flags & (RS_BOOKING_PERIODS | RS_BOOKING_MEETING)) &&
         !rs_time_is_undated(booking->start + booking->start_offset);
}

static void restyle(const RsJoin *join, gpointer data, const RsRecord *record, guint file,
                    RsSpan *cells, char *space) {
  const GPtrArray *sources = data;
  Restyling row = {join, sources->pdata[file], cells};
  RsBooking booking;
  const gboolean is_booking = rs_entry_is_booking(record);
  if (is_booking)
    rs_entry_get_booking(record, &booking);
  if (!is_booking || is_series(&row) || !has_date_and_time(&booking)) {
    space = restyle_date(&row, RS_ROLE_START, RS_ROLE_START_TIME, space);
    restyle_date(&row, RS_ROLE_END, RS_ROLE_END_TIME, space);
    return;
  }
  space = put_moment(get_cell(&row, RS_ROLE_START), get_cell(&row, RS_ROLE_START_TIME),
                     rs_when_start_moment(&booking), space);
  put_moment(get_cell(&row, RS_ROLE_END), get_cell(&row, RS_ROLE_END_TIME),
             rs_when_end_moment(&booking), space);
}

RsJoin *rs_source_join_new_in_one_style(GPtrArray *sources) {
  RsJoin *join = rs_source_join_new(sources);
  if (have_one_style(sources))
    return join;
  rs_join_ensure_role(join, RS_ROLE_END,
                      rs_join_get_role(join, RS_ROLE_END_TIME) < 0 ? "End" : "End date");
  rs_join_set_restyling(join, restyle, sources);
  return join;
}

/* The last `depth` parts of a path. */
static const char *get_tail(const char *path, guint depth) {
  const char *tail = path + strlen(path);
  for (; tail > path; tail--)
    if (G_IS_DIR_SEPARATOR(tail[-1]) && --depth == 0)
      break;
  return tail;
}

static const char *get_path(GPtrArray *sources, guint file) {
  return rs_table_get_place(rs_source_get_table(sources->pdata[file]));
}

static const char *get_sheet(GPtrArray *sources, guint file) {
  return rs_table_get_sheet(rs_source_get_table(sources->pdata[file]));
}

/* `namesakes` are the sources whose paths end alike. */
static char *make_label(GPtrArray *sources, guint file, const GArray *namesakes,
                        gboolean names_workbook) {
  const char *path = get_path(sources, file);
  const char *sheet = get_sheet(sources, file);
  guint depth = 1, copy = 1;
  gboolean names_sheet = FALSE;
  for (guint i = 0; i < namesakes->len; i++) {
    const guint other = g_array_index(namesakes, guint, i);
    const char *other_path = get_path(sources, other);
    if (!g_str_equal(path, other_path))
      while (g_str_equal(get_tail(path, depth), get_tail(other_path, depth)))
        depth++;
    else if (g_strcmp0(sheet, get_sheet(sources, other)) == 0)
      copy += other < file;
    else
      names_sheet = TRUE;
  }
  g_autofree char *name =
      depth == 1 ? g_strdup(rs_table_get_name(rs_source_get_table(sources->pdata[file])))
                 : g_filename_display_name(get_tail(path, depth));
  GString *label = g_string_new(names_workbook || !names_sheet ? name : NULL);
  if (names_sheet)
    g_string_append_printf(label, "%s%s", label->len ? ": " : "", sheet);
  if (copy > 1)
    g_string_append_printf(label, " (%u)", copy);
  return g_string_free(label, FALSE);
}

static GStrv make_labels(GPtrArray *sources, gboolean names_workbook) {
  g_autoptr(GHashTable) by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
  g_autofree GArray **namesakes = g_new0(GArray *, sources->len);
  for (guint file = 0; file < sources->len; file++) {
    const char *name = get_tail(get_path(sources, file), 1);
    if (!g_hash_table_contains(by_name, name))
      g_hash_table_insert(by_name, (gpointer)name, g_array_new(FALSE, FALSE, sizeof(guint)));
    namesakes[file] = g_array_append_val(g_hash_table_lookup(by_name, name), file);
  }
  GStrv labels = g_new0(char *, sources->len + 1);
  for (guint file = 0; file < sources->len; file++)
    labels[file] = make_label(sources, file, namesakes[file], names_workbook);
  return labels;
}

GStrv rs_source_labels_new(GPtrArray *sources) {
  return make_labels(sources, TRUE);
}

GStrv rs_source_short_labels_new(GPtrArray *sources) {
  return make_labels(sources, rs_sources_count_files(sources) > 1);
}

guint rs_sources_count_files(GPtrArray *sources) {
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint file = 0; file < sources->len; file++)
    g_hash_table_add(paths, (gpointer)get_path(sources, file));
  return g_hash_table_size(paths);
}
