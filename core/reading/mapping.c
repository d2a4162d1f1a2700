#include "reading/mapping.h"

#include "reading/source-private.h"
#include "table/derived.h"
#include "table/formats/ics/calendar.h"
#include "table/values/natural.h"

RsRole rs_mapping_get_role(const RsSource *source, int column) {
  RsRole role = 0;
  while (role < RS_N_ROLES &&
         (column == RS_NO_COLUMN || rs_source_get_column(source, role) != column))
    role++;
  return role;
}

static void switch_off_rival_end(int *roles, RsRole role) {
  /* An end date may then be the last day of a series. */
  gboolean repeats = roles[RS_ROLE_DAYS] != RS_NO_COLUMN || roles[RS_ROLE_REPEAT] != RS_NO_COLUMN;
  if (role == RS_ROLE_END_TIME || (role == RS_ROLE_END && !repeats))
    roles[RS_ROLE_DURATION] = RS_NO_COLUMN;
  if (role == RS_ROLE_DURATION)
    roles[RS_ROLE_END_TIME] = RS_NO_COLUMN;
  if (role == RS_ROLE_DURATION && !repeats)
    roles[RS_ROLE_END] = RS_NO_COLUMN;
}

void rs_mapping_set_column(const RsSource *source, RsReadOptions *reading, RsRole role,
                           int column) {
  RsRoles pointed;
  int *roles = pointed.of;
  for (RsRole other = 0; other < RS_N_ROLES; other++)
    roles[other] = source->reading->roles.of[other] == column ? RS_NO_COLUMN
                                                              : source->reading->roles.of[other];
  roles[role] = column;
  if (column != RS_NO_COLUMN)
    switch_off_rival_end(roles, role);
  /* Periods stand in for times. */
  if (column != RS_NO_COLUMN && role >= RS_ROLE_START && role <= RS_ROLE_END_TIME &&
      (role == RS_ROLE_START_TIME || role == RS_ROLE_END_TIME ||
       !rs_column_holds_dates(&source->facts.columns[column])))
    roles[RS_ROLE_PERIOD] = roles[RS_ROLE_LAST_PERIOD] = RS_NO_COLUMN;
  for (RsRole other = 0; other < RS_N_ROLES; other++) {
    /* Unless it is pinned, a role could move to a column that has just become free. The room is
     * left open, as later rows may yet show that it needs a building. */
    if (other != role && roles[other] == source->reading->roles.of[other] &&
        (roles[other] == RS_NO_COLUMN || other >= RS_ROLE_ALL_DAY || other < RS_N_PLACE_ROLES))
      continue;
    g_autofree char *value = rs_roles_format_option(&pointed, other, NULL);
    /* To have no room column is not yet to have chosen one room. */
    gboolean lacks_room = other < RS_N_PLACE_ROLES && g_str_equal(value, RS_OPTION_NONE);
    rs_read_options_set(reading, rs_role_get_option(other),
                        lacks_room ? RS_OPTION_NONE "+" RS_OPTION_NONE : value, NULL);
  }
}

gboolean rs_mapping_is_one_room(const RsSource *source) {
  return source->reading->rooms.is_one;
}

void rs_mapping_set_one_room(RsReadOptions *reading, gboolean one_room) {
  if (one_room || rs_read_options_is_one_room(reading))
    rs_read_options_set(reading, "room", one_room ? RS_OPTION_NONE : NULL, NULL);
}

gboolean rs_mapping_is_also_checked(const RsSource *source, int column) {
  const RsPeopleReading *people = &source->reading->people;
  for (guint i = 0; i < people->n_columns; i++)
    if (people->columns[i].column == column)
      return TRUE;
  return FALSE;
}

void rs_mapping_set_also_checked(const RsSource *source, RsReadOptions *reading, int column,
                                 gboolean is_checked) {
  rs_read_options_set(reading, "also", NULL, NULL);
  for (int other = 0; other < (int)source->facts.header.n_columns; other++) {
    if (!(other == column ? is_checked : rs_mapping_is_also_checked(source, other)))
      continue;
    /* By number, since a name might be one of the option's own words. */
    g_autofree char *number = rs_format_column(NULL, other);
    rs_read_options_add(reading, "also", number, NULL);
  }
  if (!rs_read_options_get(reading, "also"))
    rs_read_options_set(reading, "also", RS_OPTION_NONE, NULL);
}

GStrv rs_mapping_list_statuses(const RsSource *source) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  int column = source->reading->roles.of[RS_ROLE_STATUS];
  g_hash_table_add(seen, g_strdup(""));
  if (source->facts.header.row)
    g_hash_table_add(seen, rs_natural_key(rs_head_row_get_cell(source->facts.header.row, column)));
  for (guint i = 0; i < source->facts.n_rows; i++) {
    const char *cell = rs_head_row_get_cell(&source->facts.rows[i], column);
    g_autofree char *value = rs_span_dup(rs_natural_trim(rs_span_of(cell)));
    if (g_hash_table_add(seen, rs_natural_key(value)))
      g_strv_builder_add(values, value);
  }
  return g_strv_builder_end(values);
}

gboolean rs_mapping_is_status_ignored(const RsSource *source, const char *status) {
  return rs_status_is_ignored(&source->reading->filters, source->reading->filters.statuses,
                              rs_span_of(status));
}

static void set_listed(RsReadOptions *reading, const char *option, const char *status,
                       gboolean is_listed) {
  const char *list = rs_read_options_get(reading, option);
  g_auto(GStrv) values = g_strsplit(list ? list : "", ";", -1);
  g_autofree char *own = g_strdelimit(g_strdup(status), ";", ',');
  g_autoptr(GString) kept = g_string_new(NULL);
  for (GStrv value = values; *value; value++)
    if (!rs_status_list_has(*value, rs_span_of(status)))
      g_string_append_printf(kept, ";%s", *value);
  if (is_listed)
    g_string_append_printf(kept, ";%s", own);
  rs_read_options_set(reading, option, kept->len ? kept->str + 1 : NULL, NULL);
}

void rs_mapping_set_status_ignored(RsReadOptions *reading, const char *status, gboolean ignored) {
  set_listed(reading, "ignore-status", status, ignored);
  set_listed(reading, "check-status", status, !ignored);
}

RsDateOrder rs_mapping_get_date_order(const RsSource *source) {
  return source->reading->times.date_order;
}

gboolean rs_mapping_has_date_order(const RsSource *source) {
  return source->reading->times.needs_date_order;
}

char *rs_mapping_get_fingerprint(const RsSource *source) {
  /* All calendars have the same header, whatever they hold. */
  if (!source->facts.header.row || rs_calendar_of(source->facts.table))
    return NULL;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  for (GStrv cell = source->facts.header.row->cells; *cell; cell++)
    g_checksum_update(checksum, (const guchar *)*cell, (gssize)strlen(*cell) + 1);
  /* The lists of all grids have the same header. */
  const char *rooms = rs_table_get_doubt(source->facts.table);
  if (rooms)
    g_checksum_update(checksum, (const guchar *)rooms, -1);
  return g_strndup(g_checksum_get_string(checksum), 32);
}
