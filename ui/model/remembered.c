#include "model/remembered.h"

#include "base/file-name.h"
#include "model/remembered-rooms.h"
#include "model/stored.h"
#include "reading/mapping.h"
#include "table/formats/ics/calendar.h"

#include <xxhash.h>

#define READING_GROUP "Reading"
#define RULES_GROUP "Rules"
#define BESIDE_ANY_CALENDARS 1

/* These are facts about one file's bytes, dates and rows. The next file with the same header may
 * well differ, and must speak for itself. */
static gboolean is_per_file(const char *option, const char *value) {
  static const char *const options[] = {"date-order", "decimal",   "delimiter", "encoding",
                                        "header",     "no-header", "sheet",     "sheet-names",
                                        "term-name",  "year",      NULL};
  return g_strv_contains(options, option) ||
         (g_str_equal(option, "repeat") && g_strcmp0(value, RS_OPTION_NONE) == 0);
}

static gboolean is_correction(const RsReadOptions *reading, const char *option) {
  const char *value = rs_read_options_get(reading, option);
  return value && !is_per_file(option, value) &&
         !(g_str_equal(option, "also") && g_str_equal(value, RS_OPTION_USUAL));
}

gboolean rs_read_options_has_corrections(const RsReadOptions *reading) {
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++)
    if (is_correction(reading, option->name))
      return TRUE;
  return FALSE;
}

void rs_read_options_drop_corrections(RsReadOptions *reading) {
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++)
    if (is_correction(reading, option->name))
      rs_read_options_set(reading, option->name, NULL, NULL);
}

void rs_read_options_copy_corrections(RsReadOptions *reading, const RsReadOptions *from) {
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++)
    if (is_correction(from, option->name) || is_correction(reading, option->name))
      rs_read_options_set(
          reading, option->name,
          is_correction(from, option->name) ? rs_read_options_get(from, option->name) : NULL, NULL);
}

/* All calendars have the same header, so each goes by its own name and its file's. NULL for any
 * other table. */
static char *name_calendar(const RsSource *source) {
  const RsTable *table = rs_source_get_table(source);
  const RsCalendar *calendar = rs_calendar_of(table);
  if (!calendar)
    return NULL;
  g_autofree char *file = rs_file_name_drop_download_mark(rs_table_get_name(table));
  return g_strjoin("\n", file, calendar->name, NULL);
}

guint64 rs_remembered_hash_calendars(GPtrArray *sources) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guint64 sum = 0;
  for (guint i = 0; i < sources->len; i++) {
    char *name = name_calendar(sources->pdata[i]);
    sum += name ? XXH3_64bits(name, strlen(name)) : 0;
    if (name && !g_hash_table_add(names, name))
      return 0;
  }
  return sum;
}

char *rs_remembered_get_key(const RsSource *source, guint64 calendars) {
  g_autofree char *name = name_calendar(source);
  if (!name || !calendars)
    return rs_mapping_get_fingerprint(source);
  return g_strdup_printf("calendar-%016" G_GINT64_MODIFIER "x",
                         (guint64)XXH3_64bits_withSeed(name, strlen(name), calendars));
}

static char *get_file_name(const char *key) {
  return key ? g_strdup_printf("headers/%s.ini", key) : NULL;
}

static GKeyFile *load(const char *key) {
  g_autofree char *name = get_file_name(key);
  return name ? rs_stored_load(name) : g_key_file_new();
}

static void save(const char *key, const char *group, GKeyFile *values) {
  g_autofree char *name = get_file_name(key);
  if (name)
    rs_stored_save(name, group, values);
  else
    g_key_file_unref(values);
}

void rs_remember_corrections(const char *key, const RsReadOptions *reading) {
  GKeyFile *values = g_key_file_new();
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++)
    if (is_correction(reading, option->name))
      g_key_file_set_string(values, READING_GROUP, option->name,
                            rs_read_options_get(reading, option->name));
  save(key, READING_GROUP, values);
}

RsReadOptions *rs_recall_corrections(const char *key) {
  g_autoptr(GKeyFile) file = load(key);
  RsReadOptions *reading = rs_read_options_new();
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++) {
    g_autofree char *value = g_key_file_get_string(file, READING_GROUP, option->name, NULL);
    if (value && !is_per_file(option->name, value))
      rs_read_options_set(reading, option->name, value, NULL);
  }
  return reading;
}

void rs_remember_rules(const RsSource *source, const RsRules *rules) {
  g_autofree char *key = rs_remembered_get_key(source, BESIDE_ANY_CALENDARS);
  GKeyFile *values = g_key_file_new();
  const char *option = NULL;
  for (guint i = 0; (option = rs_rules_get_option(i)); i++) {
    const char *const *list = rs_rules_list(rules, option);
    if (list[0])
      g_key_file_set_string_list(values, RULES_GROUP, option, list, g_strv_length((GStrv)list));
  }
  /* The list first, since it may have taken over some of the rules. */
  save(key, RS_ROOMS_GROUP,
       rs_room_table_to_key_file(rs_inventory_get_list(rs_rules_get_inventory(rules))));
  save(key, RULES_GROUP, values);
}

RsRules *rs_recall_rules(const RsSource *source) {
  g_autofree char *key = rs_remembered_get_key(source, BESIDE_ANY_CALENDARS);
  g_autoptr(GKeyFile) file = load(key);
  g_autoptr(RsRoomTable) list = rs_room_table_from_key_file(file);
  if (!list && !g_key_file_has_group(file, RULES_GROUP))
    return NULL;
  RsRules *rules = rs_rules_new();
  g_autoptr(GError) error = NULL;
  if (!rs_rules_set_room_list(rules, list, &error))
    g_message("The remembered rooms were not used: %s", error->message);
  const char *option = NULL;
  for (guint i = 0; (option = rs_rules_get_option(i)); i++) {
    g_auto(GStrv) values = g_key_file_get_string_list(file, RULES_GROUP, option, NULL, NULL);
    for (GStrv value = values; value && *value; value++)
      rs_rules_add(rules, option, *value, NULL);
  }
  return rules;
}
