/* Roles as the options name them, both ways. */
#include "base/error.h"
#include "booking/reading/source-private.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

/* An option names the column of its main role, or two columns: those of `first` and `second`. */
typedef struct {
  const char *name;
  RsRole first, second, main;
} Option;

static const Option options[] = {
    {"room", RS_ROLE_BUILDING, RS_ROLE_ROOM, RS_ROLE_ROOM},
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
  while (option->first != role && option->second != role)
    option++;
  return option;
}

const char *rs_role_get_option(RsRole role) {
  return find_option(role)->name;
}

static char *format_column(int column) {
  return column == RS_NO_COLUMN ? g_strdup(RS_READING_NONE) : g_strdup_printf("%d", column + 1);
}

char *rs_roles_format_option(const int *roles, RsRole role) {
  const Option *option = find_option(role);
  RsRole other = option->main == option->first ? option->second : option->first;
  if (other == option->main || roles[other] == RS_NO_COLUMN)
    return format_column(roles[option->main]);
  g_autofree char *first = format_column(roles[option->first]);
  g_autofree char *second = format_column(roles[option->second]);
  return g_strconcat(first, "+", second, NULL);
}

static gboolean find_column(const RsSource *source, const char *name, int *column) {
  *column = RS_NO_COLUMN;
  if (g_str_equal(name, RS_READING_NONE) || g_str_equal(name, RS_READING_PER_FILE))
    return TRUE;
  *column = rs_header_find_column((const char *const *)source->names, name);
  return *column != RS_NO_COLUMN;
}

/* A name may have a plus sign of its own. */
static gboolean find_pair(const RsSource *source, const char *value, int *first, int *second) {
  for (const char *plus = value; (plus = strchr(plus, '+')); plus++) {
    g_autofree char *name = g_strndup(value, (gsize)(plus - value));
    if (find_column(source, name, first) && find_column(source, plus + 1, second))
      return TRUE;
  }
  return FALSE;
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
  int first = RS_NO_COLUMN, second = RS_NO_COLUMN;
  if (find_column(source, value, &first)) {
    source->roles[is_moment && holds_times(source, first) ? option->second : option->main] = first;
  } else if (option->first != option->second && find_pair(source, value, &first, &second)) {
    gboolean is_swapped = is_moment && holds_times(source, first) && second != RS_NO_COLUMN &&
                          rs_column_holds_dates(&source->columns[second]);
    source->roles[option->first] = is_swapped ? second : first;
    source->roles[option->second] = is_swapped ? first : second;
  } else {
    note_fault(source, option, value);
  }
  is_given[option->first] = is_given[option->second] = TRUE;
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
      !g_str_has_prefix(rs_source_get_option(source, "start"), RS_READING_NONE "+"))
    is_given[RS_ROLE_START] = FALSE;
  source->is_one_room = rs_reading_is_one_room(source->reading);
  g_clear_pointer(&source->own_room, g_free);
  if (g_strcmp0(rs_source_get_option(source, "room"), RS_READING_PER_FILE) == 0)
    source->own_room = name_room_after_file(source);
}
