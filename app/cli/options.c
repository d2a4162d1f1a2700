#include "options.h"

#include "base/pipeline.h"
#include "base/platform/platform.h"
#include "reading/room-file.h"
#include "terminal.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

/* Code and tables of the libraries that a job has not touched when it is planned. */
#define LATER_RESIDENT_BYTES (3 * RS_MIB)
/* Each open file holds its first rows. So many are opened whatever they take. */
#define FEW_FILES 8

static gboolean parse_memory(const char *text, const char *origin, gsize *memory, GError **error) {
  static const char units[] = "KMGT";
  char *end = NULL;
  double amount = g_ascii_strtod(text, &end);
  end += strspn(end, " ");
  const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL;
  if (unit) {
    amount = ldexp(amount, 10 * (int)(unit - units + 1));
    end++;
  }
  if ((*end && g_ascii_strcasecmp(end, "B") != 0 && g_ascii_strcasecmp(end, "iB") != 0) ||
      !(amount >= RS_MIN_MEMORY && amount <= 0x1p44))
    return rs_fail(error, RS_ERROR_OPTION,
                   _("%s takes a size of at least 32M, such as 256M or 2G, not “%s”."), origin,
                   text);
  *memory = (gsize)amount;
  return TRUE;
}

static gboolean parse_seconds(const char *text, const char *origin, double *seconds,
                              GError **error) {
  char *end = NULL;
  *seconds = g_ascii_strtod(text, &end);
  return (!*end && *seconds > 0 && isfinite(*seconds)) ||
         rs_fail(error, RS_ERROR_OPTION, _("%s takes a number of seconds above 0, not “%s”."),
                 origin, text);
}

gboolean rs_options_set_engine(RsOptions *options, const char *name, const char *value,
                               const char *origin, GError **error) {
  RsTuning *tuning = &options->tuning;
  if (g_str_equal(name, "memory"))
    return parse_memory(value, origin, &tuning->memory, error);
  if (g_str_equal(name, "timeout"))
    return parse_seconds(value, origin, &options->timeout, error);

  guint least = g_str_equal(name, "fan-in") ? RS_MIN_FAN_IN : 1;
  guint64 number = 0;
  if (!g_ascii_string_to_unsigned(value, 10, least, G_MAXUINT64, &number, NULL))
    return rs_fail(error, RS_ERROR_OPTION, _("%s takes a whole number of at least %u, not “%s”."),
                   origin, least, value);
  if (g_str_equal(name, "chunk-rows"))
    tuning->chunk_rows = number;
  else
    *(g_str_equal(name, "fan-in") ? &tuning->fan_in : &tuning->threads) =
        (guint)MIN(number, G_MAXINT);
  return TRUE;
}

static gboolean take_engine(const char *option, const char *value, gpointer data, GError **error) {
  return rs_options_set_engine(data, option + strlen("--"), value, option, error);
}

static gboolean check_text(const char *option, const char *value, GError **error) {
  return !value || g_utf8_validate(value, -1, NULL) ||
         rs_fail(error, RS_ERROR_OPTION, _("The value of %s is not UTF-8 text."), option);
}

static gboolean take_reading(const char *option, const char *value, gpointer data, GError **error) {
  const RsOptions *options = data;
  return check_text(option, value, error) &&
         rs_read_options_add(options->reading, option + strlen("--"), value ? value : "", error);
}

static gboolean take_rule(const char *option, const char *value, gpointer data, GError **error) {
  const RsOptions *options = data;
  return check_text(option, value, error) &&
         rs_rules_add(options->rules, option + strlen("--"), value, error);
}

/* As a file name, a value is not converted from the locale, which in a script is often ASCII. */
#define CALLBACK(name, func, description, value_name)                                              \
  { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, func, description, value_name }

static void add_engine_options(GOptionContext *context, RsOptions *options) {
  const GOptionEntry entries[] = {
      CALLBACK("memory", take_engine, N_("The most memory to use (256M; at least 32M)"),
               N_("SIZE")),
      CALLBACK("chunk-rows", take_engine, N_("Rows to sort at a time (automatic)"), "N"),
      CALLBACK("fan-in", take_engine, N_("Runs to merge at a time (automatic; at least 2)"), "N"),
      CALLBACK("threads", take_engine, N_("Threads to work on (one for each core)"), "N"),
      {"temp-dir", 0, 0, G_OPTION_ARG_FILENAME, &options->temp_dir,
       N_("The scratch folder (in your cache folder)"), N_("DIR")},
      CALLBACK("timeout", take_engine, N_("Give up after this long"), N_("SECONDS")),
      G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static void add_reading_options(GOptionContext *context, const char *const *wanted) {
  for (const RsReadOption *option = rs_read_options_list_known(); option->name; option++) {
    GOptionEntry entries[] = {
        CALLBACK(option->name, take_reading, option->description, option->value_name),
        G_OPTION_ENTRY_NULL};
    if (!option->value_name)
      entries[0].flags = G_OPTION_FLAG_NO_ARG;
    /* Bookings have no numbers to read. */
    if (wanted ? g_strv_contains(wanted, option->name) : !g_str_equal(option->name, "decimal"))
      g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  }
}

static void add_rule_options(GOptionContext *context, RsOptions *options) {
  const GOptionEntry entries[] = {
      {"rooms", 0, 0, G_OPTION_ARG_FILENAME, &options->room_list,
       N_("A table with a row for each room: its other names, seats, units and so on"), N_("FILE")},
      CALLBACK("gap", take_rule, N_("A room needs this long between bookings"), N_("MINUTES")),
      CALLBACK("shared", take_rule, N_("The room takes N bookings at once, or any number"),
               N_("ROOM[=N]")),
      CALLBACK("split-rooms", take_rule, N_("What stands between several rooms in a cell (;)"),
               N_("SEP")),
      CALLBACK("contains", take_rule, N_("A booking of the whole takes each of its parts"),
               N_("WHOLE=PART,PART")),
      CALLBACK("same-room", take_rule, N_("These names are one room; “none” if no two are"),
               N_("NAME=OTHER[;OTHER]")),
      CALLBACK("ignore", take_rule, N_("Ignore the rows with this cell"), N_("COLUMN=VALUE")),
      CALLBACK("term", take_rule, N_("The dates of a timetable that has only weekdays"),
               N_("FIRST..LAST")),
      CALLBACK("closed", take_rule,
               N_("Repeating bookings skip these days; may be given many times"), N_("DAY[..DAY]")),
      CALLBACK("bells", take_rule,
               N_("The times of the periods, as in 1=08:00-08:45;2=08:50-09:35"), N_("LIST")),
      CALLBACK("until", take_rule,
               N_("How far to check a series with no end (a year past the last date)"), N_("DAY")),
      CALLBACK("open", take_rule, N_("The open hours, for usage (Mon-Fri 08:00-18:00)"),
               N_("HOURS")),
      G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

gboolean rs_options_parse(RsOptions *options, const RsCommandHelp *command, char ***arguments,
                          GError **error) {
  options->reading = rs_read_options_new();
  options->rules = rs_rules_new();
  g_autoptr(GOptionContext) context = g_option_context_new(command->parameters);
  g_option_context_set_summary(context, command->summary);
  g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
  g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, options, NULL));
  const GOptionEntry general[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, N_("Print the summary as JSON")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &options->version, N_("Print the version")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->files},
      G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries(context, command->entries, GETTEXT_PACKAGE);
  add_reading_options(context, command->reading);
  if (!command->reading)
    add_rule_options(context, options);
  add_engine_options(context, options);
  g_option_context_add_main_entries(context, general, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv(context, arguments, error))
    return FALSE;
  g_auto(GStrv) typed = options->files;
  options->files = typed ? rs_process_expand_names((const char *const *)typed) : NULL;
  return TRUE;
}

void rs_options_clear(RsOptions *options) {
  g_strfreev(options->files);
  g_free(options->temp_dir);
  g_free(options->room_list);
  g_clear_pointer(&options->reading, rs_read_options_free);
  g_clear_pointer(&options->rules, rs_rules_unref);
  g_clear_pointer(&options->scratch, rs_scratch_unref);
  g_clear_pointer(&options->progress, rs_progress_unref);
}

gboolean rs_options_start(RsOptions *options, GError **error) {
  if (!options->files)
    return rs_fail(error, RS_ERROR_OPTION, _("Name a file to read, or “-” for standard input."));
  /* The holes that rows of a megabyte leave in each thread's heap would break a small cap. */
  gsize memory = rs_tuning_get_memory(&options->tuning);
  guint threads = options->tuning.threads ? options->tuning.threads : g_get_num_processors();
  if (memory < RS_DEFAULT_MEMORY && memory / MAX(threads, 2) < RS_MIN_MEMORY)
    rs_memory_return_large_blocks();
  options->progress = rs_progress_new(NULL, options->timeout);
  options->scratch = rs_scratch_new(options->temp_dir);
  /* A folder that was named should fail now, not only on the day when a file needs it. */
  return !options->temp_dir || rs_scratch_open(options->scratch, error);
}

gboolean rs_options_check_memory(const RsOptions *options, gsize peak_before, guint n_open,
                                 GError **error) {
  return n_open < FEW_FILES ||
         rs_memory_get_peak() <= peak_before + rs_tuning_get_memory(&options->tuning) / 2 ||
         rs_fail(error, RS_ERROR_LIMIT,
                 _("There is memory for only %u of these files at once. Allow more with --memory."),
                 n_open);
}

GPtrArray *rs_options_open_sources(RsOptions *options, GError **error) {
  g_autoptr(GPtrArray) sources = rs_sources_new();
  gsize peak = rs_memory_get_peak();
  for (char **file = options->files; *file; file++) {
    if (!rs_options_check_memory(options, peak, sources->len, error))
      return NULL;
    if (!rs_sources_open(sources, *file, options->reading, options->scratch, options->progress,
                         error))
      return NULL;
  }
  return rs_sources_add_room_list(sources, options->room_list, options->rules, options->scratch,
                                  options->progress, NULL, error)
             ? g_steal_pointer(&sources)
             : NULL;
}

RsTuning rs_options_get_tuning(const RsOptions *options) {
  RsTuning tuning = options->tuning;
  tuning.memory_taken = rs_memory_get_peak() + LATER_RESIDENT_BYTES;
  return tuning;
}

void rs_options_warn_of_space(const RsOptions *options, const RsPlan *plan) {
  if (!plan->scratch_bytes)
    return;
  g_autofree char *shortage =
      rs_plan_describe_shortage(plan, rs_scratch_get_free_space(options->scratch));
  if (shortage)
    rs_terminal_say(stderr, _("Warning: %s"), shortage);
}

RsExitStatus rs_print_version(void) {
  puts("roomsort-cli " RS_VERSION);
  return RS_EXIT_DONE;
}
