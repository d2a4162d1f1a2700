/* Roles as the options name them, both ways. */
#include "base/error.h"
#include "reading/source-private.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

/* An option names the column of its main role, or several of the roles from `first` to `last`. */
typedef struct {
  const char *name;
  RsRole first, last, main;
} Option;

static const Option options[] = {
    {"room", RS_ROLE_SITE, RS_ROLE_DESK, RS_ROLE_ROOM},
    {"start", RS_ROLE_START, RS_ROLE_START_TIME, RS_ROLE_START},
    {"end", RS_ROLE_END, RS_ROLE_END_TIME, RS_ROLE_END},
    {"duration", RS_ROLE_DURATION, RS_ROLE_DURATION, RS_ROLE_DURATION},
    {"all-day", RS_ROLE_ALL_DAY, RS_ROLE_ALL_DAY, RS_ROLE_ALL_DAY},
    {"status", RS_ROLE_STATUS, RS_ROLE_STATUS, RS_ROLE_STATUS},
    {"days", RS_ROLE_DAYS, RS_ROLE_DAYS, RS_ROLE_DAYS},
    {"guest", RS_ROLE_GUEST, RS_ROLE_GUEST, RS_ROLE_GUEST},
};

static const Option *find_option(RsRole role) {
  const Option *option = options;
  while (role < option->first || role > option->last)
    option++;
  return option;
}

const char *rs_role_get_option(RsRole role) {
  return find_option(role)->name;
}

/* Fewer columns than a room's four leave out the desk, then the site. */
static RsRole get_first_role(const Option *option, guint n_columns) {
  return option->main == RS_ROLE_ROOM && n_columns < RS_N_PLACE_ROLES ? RS_ROLE_ROOM + 1 - n_columns
                                                                      : option->first;
}

char *rs_roles_format_option(const int *roles, RsRole role) {
  const Option *option = find_option(role);
  RsRole first = option->first, last = option->last;
  while (last > option->main && roles[last] == RS_NO_COLUMN)
    last--;
  while (last == option->main && first < last && roles[first] == RS_NO_COLUMN)
    first++;
  GString *value = g_string_new(NULL);
  for (role = first; role <= last; role++) {
    g_string_append(value, role > first ? "+" : "");
    if (roles[role] == RS_NO_COLUMN)
      g_string_append(value, RS_OPTION_NONE);
    else
      g_string_append_printf(value, "%d", roles[role] + 1);
  }
  return g_string_free(value, FALSE);
}

static gboolean find_column(const RsSource *source, const char *name, int *column) {
  *column = RS_NO_COLUMN;
  if (g_str_equal(name, RS_OPTION_NONE) || g_str_equal(name, RS_OPTION_PER_FILE))
    return TRUE;
  *column = rs_header_find_column((const char *const *)source->names, name);
  return *column != RS_NO_COLUMN;
}

/* Returns how many it found, or 0. A name may have a plus sign of its own. */
static guint find_columns(const RsSource *source, const char *value, int *columns, guint most) {
  if (find_column(source, value, columns))
    return 1;
  for (const char *plus = value; most > 1 && (plus = strchr(plus, '+')); plus++) {
    g_autofree char *name = g_strndup(value, (gsize)(plus - value));
    guint n_more = find_column(source, name, columns)
                       ? find_columns(source, plus + 1, columns + 1, most - 1)
                       : 0;
    if (n_more)
      return 1 + n_more;
  }
  return 0;
}

static gboolean holds_times(const RsSource *source, int column) {
  return column != RS_NO_COLUMN &&
         (rs_column_holds_times(&source->columns[column]) ||
          rs_column_holds(&source->columns[column], source->columns[column].time_ranges));
}

static void note_fault(RsSource *source, const Option *option, const char *value) {
  if (source->fault)
    return;
  g_autofree char *names = g_strjoinv(", ", source->names);
  rs_fail(&source->fault, RS_ERROR_INPUT,
          _("“%s” has no column “%s” for --%s. Its columns are: %s."),
          rs_table_get_name(source->table), value, option->name, names);
}

static void take_option(RsSource *source, const Option *option, const char *value,
                        gboolean *is_given) {
  gboolean is_moment = option->main == RS_ROLE_START || option->main == RS_ROLE_END;
  int columns[RS_N_PLACE_ROLES] = {RS_NO_COLUMN, RS_NO_COLUMN};
  guint count = find_columns(source, value, columns, option->last - option->first + 1);
  if (!count)
    note_fault(source, option, value);
  RsRole first = get_first_role(option, count);
  for (guint i = 0; i < count; i++)
    source->roles[first + i] = columns[i];
  if (is_moment && count && holds_times(source, columns[0]) &&
      (count == 1 ||
       (columns[1] != RS_NO_COLUMN && rs_column_holds_dates(&source->columns[columns[1]])))) {
    source->roles[option->first] = count == 1 ? RS_NO_COLUMN : columns[1];
    source->roles[option->last] = columns[0];
  }
  for (RsRole role = option->first; role <= option->last; role++)
    is_given[role] = TRUE;
}

static char *name_room_after_file(const RsSource *source) {
  const char *name = rs_table_get_name(source->table);
  const char *dot = strrchr(name, '.');
  return dot && dot > name ? g_strndup(name, (gsize)(dot - name)) : g_strdup(name);
}

void rs_source_take_given_roles(RsSource *source, gboolean *is_given) {
  for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
    const char *value = rs_source_get_option(source, option->name);
    if (value)
      take_option(source, option, value, is_given);
  }
  /* A start that is only a time still needs its date. */
  if (!rs_source_has(source, RS_ROLE_START) && rs_source_has(source, RS_ROLE_START_TIME) &&
      !g_str_has_prefix(rs_source_get_option(source, "start"), RS_OPTION_NONE "+"))
    is_given[RS_ROLE_START] = FALSE;
  source->is_one_room = rs_read_options_is_one_room(source->reading);
  g_clear_pointer(&source->own_room, g_free);
  if (g_strcmp0(rs_source_get_option(source, "room"), RS_OPTION_PER_FILE) == 0)
    source->own_room = name_room_after_file(source);
}
