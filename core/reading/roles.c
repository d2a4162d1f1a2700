#include "reading/roles.h"

#include "table/header.h"
#include "table/read-options.h"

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
    {"period", RS_ROLE_PERIOD, RS_ROLE_LAST_PERIOD, RS_ROLE_PERIOD},
    {"weeks", RS_ROLE_WEEKS, RS_ROLE_WEEKS, RS_ROLE_WEEKS},
    {"terms", RS_ROLE_SEMESTER, RS_ROLE_SEMESTER, RS_ROLE_SEMESTER},
    {"term-parts", RS_ROLE_TERM_PART, RS_ROLE_TERM_PART, RS_ROLE_TERM_PART},
    {"repeat", RS_ROLE_REPEAT, RS_ROLE_REPEAT, RS_ROLE_REPEAT},
    {"repeat-end", RS_ROLE_REPEAT_END, RS_ROLE_REPEAT_END, RS_ROLE_REPEAT_END},
    {"except", RS_ROLE_SKIPPED, RS_ROLE_SKIPPED, RS_ROLE_SKIPPED},
    {"extra-dates", RS_ROLE_ADDED, RS_ROLE_ADDED, RS_ROLE_ADDED},
    {"guest", RS_ROLE_GUEST, RS_ROLE_GUEST, RS_ROLE_GUEST},
};

const char *rs_role_get_title(RsRole role) {
  static const char *const titles[RS_N_ROLES] = {
      [RS_ROLE_SITE] = N_("Site"),
      [RS_ROLE_DESK] = N_("Desk"),
      [RS_ROLE_BUILDING] = N_("Building"),
      [RS_ROLE_ROOM] = N_("Room"),
      [RS_ROLE_START] = N_("Start"),
      [RS_ROLE_START_TIME] = N_("Start time"),
      [RS_ROLE_END] = N_("End"),
      [RS_ROLE_END_TIME] = N_("End time"),
      [RS_ROLE_DURATION] = N_("Duration"),
      [RS_ROLE_ALL_DAY] = N_("All day"),
      [RS_ROLE_STATUS] = N_("Status"),
      [RS_ROLE_DAYS] = N_("Weekdays"),
      [RS_ROLE_WEEKS] = N_("Weeks"),
      [RS_ROLE_PERIOD] = N_("Period"),
      [RS_ROLE_LAST_PERIOD] = N_("Last period"),
      [RS_ROLE_SEMESTER] = N_("Term"),
      [RS_ROLE_TERM_PART] = N_("Part of term"),
      [RS_ROLE_REPEAT] = N_("Repeats"),
      [RS_ROLE_REPEAT_END] = N_("Repeats until"),
      [RS_ROLE_SKIPPED] = N_("Dates to skip"),
      [RS_ROLE_ADDED] = N_("Extra dates"),
      [RS_ROLE_GUEST] = N_("Booked for"),
  };
  return _(titles[role]);
}

static const Option *find_option(RsRole role) {
  const Option *option = options;
  while (role < option->first || role > option->last)
    option++;
  return option;
}

const char *rs_role_get_option(RsRole role) {
  return find_option(role)->name;
}

static gboolean find_column(const char *const *names, const char *name, int *column) {
  *column = RS_NO_COLUMN;
  if (g_str_equal(name, RS_OPTION_NONE) || g_str_equal(name, RS_OPTION_PER_FILE))
    return TRUE;
  *column = rs_header_find_column(names, name);
  return *column != RS_NO_COLUMN;
}

static void append_column(GString *value, const char *const *names, int column) {
  int found;
  /* A made-up name changes with the language. */
  g_autofree char *made_up = g_strdup_printf(_("Column %u"), (guint)column + 1);
  if (column == RS_NO_COLUMN)
    g_string_append(value, RS_OPTION_NONE);
  else if (names && !g_str_equal(names[column], made_up) && !strpbrk(names[column], "+\r\n") &&
           strspn(names[column], "0") == 0 && find_column(names, names[column], &found) &&
           found == column)
    g_string_append(value, names[column]);
  else
    g_string_append_printf(value, "%d", column + 1);
}

char *rs_format_column(const char *const *names, int column) {
  GString *value = g_string_new(NULL);
  append_column(value, names, column);
  return g_string_free(value, FALSE);
}

char *rs_roles_format_option(const RsRoles *roles, RsRole role, const char *const *names) {
  const Option *option = find_option(role);
  RsRole first = option->first, last = option->last;
  while (last > option->main && !rs_roles_have(roles, last))
    last--;
  while (last == option->main && first < last && !rs_roles_have(roles, first))
    first++;
  GString *value = g_string_new(NULL);
  for (role = first; role <= last; role++)
    append_column(g_string_append(value, role > first ? "+" : ""), names, roles->of[role]);
  return g_string_free(value, FALSE);
}

/* A name may have a plus sign of its own. */
static guint find_columns(const char *const *names, const char *value, int *columns, guint most) {
  if (find_column(names, value, columns))
    return 1;
  for (const char *plus = value; most > 1 && (plus = strchr(plus, '+')); plus++) {
    g_autofree char *name = g_strndup(value, (gsize)(plus - value));
    guint n_more = find_column(names, name, columns)
                       ? find_columns(names, plus + 1, columns + 1, most - 1)
                       : 0;
    if (n_more)
      return 1 + n_more;
  }
  return 0;
}

guint rs_roles_parse_option(RsRoles *roles, RsRole role, const char *value,
                            const char *const *names) {
  const Option *option = find_option(role);
  int columns[RS_N_PLACE_ROLES];
  guint count = find_columns(names, value, columns, option->last - option->first + 1);
  /* Fewer columns than a room's four leave out the desk, then the site. */
  RsRole first = option->main == RS_ROLE_ROOM && count < RS_N_PLACE_ROLES ? RS_ROLE_ROOM + 1 - count
                                                                          : option->first;
  for (guint i = 0; i < count; i++)
    roles->of[first + i] = columns[i];
  return count;
}
