#include "reading/mapping.h"

#include "reading/source-private.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

const char *rs_role_get_title(RsRole role) {
  static const char *const titles[RS_N_ROLES] = {
      [RS_ROLE_SITE] = N_("Site"),         [RS_ROLE_DESK] = N_("Desk"),
      [RS_ROLE_BUILDING] = N_("Building"), [RS_ROLE_ROOM] = N_("Room"),
      [RS_ROLE_START] = N_("Start"),       [RS_ROLE_START_TIME] = N_("Start time"),
      [RS_ROLE_END] = N_("End"),           [RS_ROLE_END_TIME] = N_("End time"),
      [RS_ROLE_DURATION] = N_("Duration"), [RS_ROLE_ALL_DAY] = N_("All day"),
      [RS_ROLE_STATUS] = N_("Status"),     [RS_ROLE_DAYS] = N_("Weekdays"),
      [RS_ROLE_GUEST] = N_("Booked for"),
  };
  return _(titles[role]);
}

RsRole rs_mapping_get_role(const RsSource *source, int column) {
  return rs_source_get_role(source, column);
}

static void switch_off_rival_end(int *roles, RsRole role) {
  if (role == RS_ROLE_END_TIME || (role == RS_ROLE_END && roles[RS_ROLE_DAYS] == RS_NO_COLUMN))
    roles[RS_ROLE_DURATION] = RS_NO_COLUMN;
  if (role == RS_ROLE_DURATION)
    roles[RS_ROLE_END_TIME] = RS_NO_COLUMN;
  if (role == RS_ROLE_DURATION && roles[RS_ROLE_DAYS] == RS_NO_COLUMN)
    roles[RS_ROLE_END] = RS_NO_COLUMN;
}

void rs_mapping_set_column(const RsSource *source, RsReadOptions *reading, RsRole role,
                           int column) {
  int roles[RS_N_ROLES];
  for (RsRole other = 0; other < RS_N_ROLES; other++)
    roles[other] = source->roles[other] == column ? RS_NO_COLUMN : source->roles[other];
  roles[role] = column;
  if (column != RS_NO_COLUMN)
    switch_off_rival_end(roles, role);
  for (RsRole other = 0; other < RS_N_ROLES; other++) {
    /* Unless it is pinned, a role could move to a column that has just become free. The room is
     * left open, as later rows may yet show that it needs a building. */
    if (other != role && roles[other] == source->roles[other] &&
        (roles[other] == RS_NO_COLUMN || source->rivals[other] || other >= RS_ROLE_ALL_DAY ||
         other < RS_N_PLACE_ROLES))
      continue;
    g_autofree char *value = rs_roles_format_option(roles, other);
    /* To have no room column is not yet to have chosen one room. */
    gboolean lacks_room = other < RS_N_PLACE_ROLES && g_str_equal(value, RS_OPTION_NONE);
    rs_read_options_set(reading, rs_role_get_option(other),
                        lacks_room ? RS_OPTION_NONE "+" RS_OPTION_NONE : value, NULL);
  }
}

gboolean rs_mapping_is_one_room(const RsSource *source) {
  return source->is_one_room;
}

void rs_mapping_set_one_room(RsReadOptions *reading, gboolean one_room) {
  if (one_room || rs_read_options_is_one_room(reading))
    rs_read_options_set(reading, "room", one_room ? RS_OPTION_NONE : NULL, NULL);
}

GStrv rs_mapping_list_statuses(const RsSource *source) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  int column = source->roles[RS_ROLE_STATUS];
  g_hash_table_add(seen, g_strdup(""));
  if (source->header)
    g_hash_table_add(seen, rs_natural_key(rs_head_row_get_cell(source->header, column)));
  for (guint i = 0; i < source->n_rows; i++) {
    const char *cell = rs_head_row_get_cell(&source->rows[i], column);
    g_autofree char *value = rs_span_dup(rs_natural_trim(rs_span_of(cell)));
    if (g_hash_table_add(seen, rs_natural_key(value)))
      g_strv_builder_add(values, value);
  }
  return g_strv_builder_end(values);
}

gboolean rs_mapping_is_status_ignored(const RsSource *source, const char *status) {
  return rs_source_ignores_status(source, source->roles[RS_ROLE_STATUS], rs_span_of(status));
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
  return source->date_order;
}

gboolean rs_mapping_has_date_order(const RsSource *source) {
  return source->head_evidence.signs != 0;
}

static gboolean is_room_in_head(const RsSource *source, const char *name) {
  g_autofree char *wanted = rs_natural_key(name);
  for (guint i = 0; *wanted && i < source->n_rows; i++) {
    g_autofree char *key =
        rs_natural_key(rs_head_row_get_cell(&source->rows[i], source->roles[RS_ROLE_ROOM]));
    if (g_str_equal(key, wanted))
      return TRUE;
  }
  return FALSE;
}

/* "A, B" is a list if A or B is also booked alone; "Smith Hall, floor 2" is not. */
static gboolean looks_like_list(const RsSource *source, const char *cell, const char *separator) {
  if (!strstr(cell, separator) || rs_vocabulary_is_placeholder(rs_span_of(cell)))
    return FALSE;
  g_auto(GStrv) names = g_strsplit(cell, separator, 8);
  for (GStrv name = names; *name; name++)
    if (*separator == ';' || is_room_in_head(source, *name))
      return TRUE;
  return FALSE;
}

const char *rs_mapping_suggest_room_separator(const RsSource *source, const RsRules *rules,
                                              const char **example) {
  static const char *const separators[] = {";", ",", "/", "+", "&", "|", "\n"};
  const char *in_use = rules ? rs_rules_get_room_separator(rules) : ";";
  for (gsize i = 0; i < G_N_ELEMENTS(separators); i++)
    for (guint row = 0; !g_str_equal(in_use, separators[i]) && row < source->n_rows; row++) {
      const char *cell = rs_head_row_get_cell(&source->rows[row], source->roles[RS_ROLE_ROOM]);
      if (!looks_like_list(source, cell, separators[i]))
        continue;
      if (example)
        *example = cell;
      return separators[i];
    }
  return NULL;
}

char *rs_mapping_get_fingerprint(const RsSource *source) {
  if (!source->header)
    return NULL;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  for (GStrv cell = source->header->cells; *cell; cell++)
    g_checksum_update(checksum, (const guchar *)*cell, (gssize)strlen(*cell) + 1);
  return g_strndup(g_checksum_get_string(checksum), 32);
}
