#include "table/read-options.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/dialect.h"
#include "table/values/moment.h"
#include "table/values/zone.h"

#include <glib/gi18n-lib.h>

static const RsReadOption options[] = {
    {"room", N_("COLUMN[+COLUMN]"),
     N_("The room, or its building and the room; “none” checks all rows as one room, and "
        "“per-file” each file as a room of its own")},
    {"start", N_("COLUMN[+COLUMN]"), N_("The start, or its date and its time")},
    {"end", N_("COLUMN[+COLUMN]"), N_("The end, or its date and its time")},
    {"duration", N_("COLUMN"), N_("How long a booking lasts, in place of its end")},
    {"length", N_("LENGTH"),
     N_("How long each booking lasts in a file with no ends, such as 30min")},
    {"status", N_("COLUMN"), N_("Whether a booking is cancelled")},
    {"days", N_("COLUMN"), N_("The weekdays on which a booking meets every week")},
    {"weeks", N_("COLUMN"), N_("The weeks in which it meets, such as 1-6,8-12 or odd")},
    {"week-numbers", "term|calendar", N_("Whether week 1 is the first of the term or of the year")},
    {"period", N_("COLUMN[+COLUMN]"), N_("The periods of a lesson, or its first and its last")},
    {"terms", N_("COLUMN"), N_("The term of each row; rows of different terms do not meet")},
    {"term-name", N_("NAME"), N_("Which of those terms --term gives the dates of")},
    {"term-parts", N_("COLUMN"), N_("The part of its term in which a row meets, such as a half")},
    {"whole-term", N_("NAME"), N_("Which of those parts runs for the whole term")},
    {"repeat", N_("COLUMN"),
     N_("How a booking repeats; “none” if each meeting has a row of its own")},
    {"repeat-end", N_("COLUMN"),
     N_("The last date of a repeating booking, or its number of meetings")},
    {"except", N_("COLUMN"), N_("The dates on which a repeating booking does not meet")},
    {"extra-dates", N_("COLUMN"), N_("Further dates on which a booking meets")},
    {"all-day", N_("COLUMN"), N_("Whether a booking holds whole days")},
    {"guest", N_("COLUMN"), N_("Who or what a booking is for")},
    {"also", N_("COLUMN"),
     N_("Also check a teacher, a class or a van, which cannot be in two places; may be given many "
        "times, and “usual” finds teachers and classes")},
    {"size", N_("COLUMN"), N_("How many people a booking is for")},
    {"needs", N_("COLUMN"), N_("The features that a booking needs of its room")},
    {"same-booking", N_("COLUMN"), N_("The reference that all rows of one booking share")},
    {"times", "booked|actual", N_("Which times to check, where a file has both")},
    {"free-days", "check|ignore",
     N_("Whether all-day events that are marked as free hold their room")},
    {"ignore-status", N_("LIST"), N_("More status values to ignore, separated by semicolons")},
    {"check-status", N_("LIST"), N_("Status values to check although they say cancelled")},
    {"date-order", "dmy|mdy", N_("Whether the day or the month comes first in 3/4/2024")},
    {"year", N_("YEAR"), N_("The year of dates that name none")},
    {"decimal", "point|comma", N_("Which mark stands before the decimals in 1,234 or 1.234")},
    {"end-date", "inclusive|exclusive", N_("Whether the last day of a booking is taken or free")},
    {"duration-unit", N_("UNIT"), N_("What a duration counts, such as minutes, hours or days")},
    {"zone", N_("NAME"), N_("The time zone of times that name none, such as Europe/Berlin")},
    {"delimiter", "C", N_("The character between cells, or “tab”")},
    {"encoding", N_("NAME"), N_("The character set, such as windows-1252")},
    {"sheet", N_("NAME"), N_("A sheet of a workbook; may be given many times")},
    {"sheet-names", "site|none", N_("Whether each sheet is a site with rooms of its own")},
    {"grid", "rooms|none", N_("Whether a file is a grid that has rooms along one edge")},
    {"header", N_("ROW|none"), N_("The row that has the names of the columns")},
    {"no-header", NULL, N_("The first row is data, not the names of the columns")},
    {NULL},
};

struct RsReadOptions {
  char *values[G_N_ELEMENTS(options)];
};

const RsReadOption *rs_read_options_list_known(void) {
  return options;
}

RsReadOptions *rs_read_options_new(void) {
  return g_new0(RsReadOptions, 1);
}

RsReadOptions *rs_read_options_copy(const RsReadOptions *reading) {
  RsReadOptions *copy = rs_read_options_new();
  for (gsize i = 0; options[i].name; i++)
    copy->values[i] = g_strdup(reading->values[i]);
  return copy;
}

void rs_read_options_free(RsReadOptions *reading) {
  for (gsize i = 0; reading && options[i].name; i++)
    g_free(reading->values[i]);
  g_free(reading);
}

/* The index of the closing entry if there is no such option. */
static gsize find_option(const char *name) {
  gsize index = 0;
  while (options[index].name && !g_str_equal(options[index].name, name))
    index++;
  return index;
}

static char parse_delimiter(const char *value) {
  if (g_ascii_strcasecmp(value, "tab") == 0 || g_str_equal(value, "\\t"))
    return '\t';
  return strlen(value) == 1 && rs_dialect_allows_separator(*value) ? *value : '\0';
}

static gboolean is_either(const char *value, const char *one, const char *other) {
  return g_str_equal(value, one) || g_str_equal(value, other);
}

/* A column of lengths may be named in place of one. */
static gboolean is_length_or_name(const char *value) {
  RsDuration length;
  if (rs_duration_parse(rs_span_of(value), 0, &length) != RS_MOMENT_OK)
    return g_unichar_isalpha(g_utf8_get_char(value));
  return !length.needs_unit && length.seconds > 0;
}

/* Translated: what the option takes, or NULL if `value` is such a thing. */
static const char *find_fault(const RsReadOption *option, const char *value) {
  if (g_str_equal(option->name, "date-order"))
    return is_either(value, "dmy", "mdy") ? NULL : _("Give dmy or mdy.");
  if (g_str_equal(option->name, "decimal"))
    return is_either(value, "point", "comma") ? NULL : _("Give point or comma.");
  if (g_str_equal(option->name, "end-date"))
    return is_either(value, "inclusive", "exclusive") ? NULL : _("Give inclusive or exclusive.");
  if (g_str_equal(option->name, "times"))
    return is_either(value, "booked", "actual") ? NULL : _("Give booked or actual.");
  if (g_str_equal(option->name, "week-numbers"))
    return is_either(value, "term", "calendar") ? NULL : _("Give term or calendar.");
  if (g_str_equal(option->name, "free-days"))
    return is_either(value, "check", "ignore") ? NULL : _("Give check or ignore.");
  if (g_str_equal(option->name, "sheet-names"))
    return is_either(value, "site", RS_OPTION_NONE) ? NULL : _("Give site or none.");
  if (g_str_equal(option->name, "duration-unit"))
    return rs_duration_find_unit(value) ? NULL : _("Give a unit such as minutes, hours or days.");
  if (g_str_equal(option->name, "length"))
    return is_length_or_name(value) ? NULL : _("Give a length with its unit, such as 30min or 2h.");
  if (g_str_equal(option->name, "year"))
    return g_ascii_string_to_unsigned(value, 10, 1900, 9998, NULL, NULL)
               ? NULL
               : _("Give a year with four digits.");
  if (g_str_equal(option->name, "grid"))
    return is_either(value, "rooms", RS_OPTION_NONE) ? NULL : _("Give rooms or none.");
  if (g_str_equal(option->name, "zone"))
    return rs_zone_exists(value) ? NULL : _("Give a time zone such as Europe/Berlin or UTC.");
  if (g_str_equal(option->name, "delimiter"))
    return parse_delimiter(value) ? NULL : _("Give one character such as a semicolon, or “tab”.");
  if (g_str_equal(option->name, "encoding"))
    return rs_charset_look_up(value) ? NULL
                                     : _("Give a character set such as UTF-8 or windows-1252.");
  if (g_str_equal(option->name, "header"))
    return g_ascii_string_to_unsigned(value, 10, 1, G_MAXUINT64, NULL, NULL)
               ? NULL
               : _("Give a row’s number from 1, or “none”.");
  if (!option->value_name)
    return *value ? _("It takes no value.") : NULL;
  if (g_str_has_prefix(option->value_name, "COLUMN") && strspn(value, "0") == strlen(value))
    return _("Give a column’s name, or its number from 1.");
  return NULL;
}

gboolean rs_read_options_set(RsReadOptions *reading, const char *option, const char *value,
                             GError **error) {
  if (g_str_equal(option, "header") && g_strcmp0(value, RS_OPTION_NONE) == 0) {
    option = "no-header";
    value = "";
  }
  gsize index = find_option(option);
  if (!options[index].name)
    return rs_fail(error, RS_ERROR_OPTION, _("There is no option --%s."), option);
  g_autofree char *text = value ? g_utf8_make_valid(value, -1) : NULL;
  const char *fault = text ? find_fault(&options[index], text) : NULL;
  if (fault)
    return rs_fail(error, RS_ERROR_OPTION, _("--%s cannot be “%s”. %s"), option, text, fault);
  /* Each takes the other back. */
  if (text && is_either(option, "header", "no-header")) {
    g_clear_pointer(&reading->values[find_option("header")], g_free);
    g_clear_pointer(&reading->values[find_option("no-header")], g_free);
  }
  g_free(reading->values[index]);
  reading->values[index] = g_steal_pointer(&text);
  return TRUE;
}

gboolean rs_read_options_add(RsReadOptions *reading, const char *option, const char *value,
                             GError **error) {
  const char *separator = g_str_equal(option, "sheet")  ? RS_SHEET_SEPARATOR
                          : g_str_equal(option, "also") ? RS_COLUMN_SEPARATOR
                                                        : NULL;
  const char *earlier = separator && value ? rs_read_options_get(reading, option) : NULL;
  g_autofree char *all = earlier ? g_strconcat(earlier, separator, value, NULL) : NULL;
  return rs_read_options_set(reading, option, all ? all : value, error);
}

const char *rs_read_options_get(const RsReadOptions *reading, const char *option) {
  return reading->values[find_option(option)];
}

RsTableOptions rs_read_options_for_table(const RsReadOptions *reading) {
  const char *delimiter = rs_read_options_get(reading, "delimiter");
  return (RsTableOptions){.separator = delimiter ? parse_delimiter(delimiter) : '\0',
                          .encoding = rs_read_options_get(reading, "encoding"),
                          .sheet = rs_read_options_get(reading, "sheet")};
}

gboolean rs_read_options_is_one_room(const RsReadOptions *reading) {
  const char *room = rs_read_options_get(reading, "room");
  return room && is_either(room, RS_OPTION_NONE, RS_OPTION_PER_FILE);
}
