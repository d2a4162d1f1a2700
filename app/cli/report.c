#include "report.h"

#include "base/output.h"
#include "base/platform/platform.h"
#include "base/words.h"
#include "booking/row-parser.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "terminal.h"

#include <glib/gi18n.h>

FILE *rs_report_choose_stream(const char *const *outputs, guint n_outputs) {
  for (guint i = 0; i < n_outputs; i++)
    if (outputs[i] && rs_output_is_standard(outputs[i]))
      return stderr;
  return stdout;
}

static void set_count(JsonObject *object, const char *name, guint64 count) {
  json_object_set_int_member(object, name, (gint64)count);
}

static char *name_phase(const RsPhase *phase) {
  static const char *const names[] = {[RS_PHASE_READ] = "read_and_sort",
                                      [RS_PHASE_FINAL_MERGE] = "final_merge",
                                      [RS_PHASE_RESOLVE] = "resolve",
                                      [RS_PHASE_WRITE] = "save"};
  return phase->kind == RS_PHASE_MERGE ? g_strdup_printf("merge_round_%u", phase->round)
                                       : g_strdup(names[phase->kind]);
}

static JsonObject *list_phases(RsProgress *progress) {
  JsonObject *object = json_object_new();
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  for (guint i = 0; i < phases->len; i++) {
    const RsPhase *phase = &g_array_index(phases, RsPhase, i);
    g_autofree char *name = name_phase(phase);
    gint64 before = json_object_get_int_member_with_default(object, name, 0);
    json_object_set_int_member(object, name, before + phase->elapsed_us / 1000);
  }
  return object;
}

static gboolean was_chunk_lowered(RsSorter *sorter) {
  return rs_sorter_get_plan(sorter)->chunk_rows_lowered;
}

static gboolean was_fan_in_lowered(const RsOptions *options, RsSorter *sorter) {
  return rs_sorter_get_stats(sorter).fan_in < options->tuning.fan_in;
}

JsonObject *rs_report_json_new(const RsOptions *options, RsSorter *sorter, guint64 rows) {
  RsSorterStats stats = rs_sorter_get_stats(sorter);
  JsonObject *object = json_object_new();
  set_count(object, "rows", rows);
  set_count(object, "runs", stats.runs);
  set_count(object, "merge_rounds", stats.merge_rounds);
  set_count(object, "chunk_rows", rs_sorter_get_plan(sorter)->chunk_rows);
  set_count(object, "fan_in", stats.fan_in);
  json_object_set_boolean_member(object, "lowered",
                                 was_chunk_lowered(sorter) || was_fan_in_lowered(options, sorter));
  set_count(object, "scratch_bytes", rs_scratch_get_peak(options->scratch));
  json_object_set_object_member(object, "phases", list_phases(options->progress));
  set_count(object, "elapsed_ms", (guint64)rs_progress_get_elapsed_us(options->progress) / 1000);
  return object;
}

static char *describe_file(const RsResult *result, RsSource *source) {
  g_autofree char *description =
      rs_source_describe_with_example(source, rs_result_get_rules(result));
  return g_strconcat(rs_table_get_name(rs_source_get_table(source)), ": ", description, NULL);
}

static JsonObject *list_people(const RsResult *result, const RsCounts *counts) {
  JsonObject *kinds = json_object_new();
  for (guint kind = 0; kind < rs_result_count_kinds(result); kind++) {
    if (!rs_result_get_kind_name(result, kind))
      continue;
    JsonObject *own = json_object_new();
    set_count(own, "groups", counts->of_kind[kind].groups);
    set_count(own, "distinct", counts->of_kind[kind].distinct);
    set_count(own, "bookings_in_conflict", counts->of_kind[kind].bookings_in_conflict);
    set_count(own, "pairs", counts->of_kind[kind].pairs);
    json_object_set_object_member(kinds, rs_result_get_kind_name(result, kind), own);
  }
  return kinds;
}

void rs_report_json_add_result(JsonObject *object, RsResult *result) {
  RsCounts counts = rs_result_get_counts(result);
  set_count(object, "checked", counts.checked);
  set_count(object, "ignored", counts.ignored);
  set_count(object, "problems", counts.problems);
  set_count(object, "bookings", counts.bookings);
  set_count(object, "rooms", counts.rooms - counts.unbooked_rooms);
  set_count(object, "too_small", rs_result_count_misfits(result));
  set_count(object, "groups", counts.of_kind[RS_KIND_ROOMS].groups);
  set_count(object, "distinct", counts.of_kind[RS_KIND_ROOMS].distinct);
  set_count(object, "bookings_in_conflict", counts.of_kind[RS_KIND_ROOMS].bookings_in_conflict);
  set_count(object, "pairs", counts.of_kind[RS_KIND_ROOMS].pairs);
  if (!rs_summary_is_of_rooms(result))
    json_object_set_object_member(object, "also", list_people(result, &counts));
  JsonArray *files = json_array_new();
  GPtrArray *sources = rs_result_get_sources(result);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *description = describe_file(result, sources->pdata[i]);
    json_array_add_string_element(files, description);
  }
  json_object_set_array_member(object, "read_as", files);
  JsonArray *array = json_array_new();
  g_auto(GStrv) notes = rs_result_list_room_notes(result);
  for (GStrv note = notes; *note; note++)
    json_array_add_string_element(array, *note);
  json_object_set_array_member(object, "room_notes", array);
}

void rs_report_json_print(FILE *stream, JsonObject *object) {
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, FALSE);
  rs_process_print(stream, text);
  rs_process_print(stream, "\n");
}

static JsonArray *list_arguments(const char *option, const char *value) {
  JsonArray *arguments = json_array_new();
  g_autofree char *name = g_strconcat("--", option, NULL);
  g_auto(GStrv) values =
      g_strsplit(value, RS_SHEET_SEPARATOR, g_str_equal(option, "sheet") ? -1 : 1);
  for (GStrv each = values; *each; each++) {
    json_array_add_string_element(arguments, name);
    json_array_add_string_element(arguments, *each);
  }
  return arguments;
}

void rs_report_json_question(const GError *error) {
  const RsQuestion *question = rs_error_get_question(error);
  if (!question)
    return;
  g_autoptr(JsonObject) object = json_object_new();
  JsonArray *answers = json_array_new();
  for (guint i = 0; i < question->choices->len; i++)
    json_array_add_array_element(
        answers,
        list_arguments(question->option, g_array_index(question->choices, RsChoice, i).value));
  json_object_set_string_member(object, "question", question->text);
  json_object_set_array_member(object, "answers", answers);
  rs_report_json_print(stdout, object);
}

void rs_report_reading(FILE *stream, const RsResult *result) {
  GPtrArray *sources = rs_result_get_sources(result);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *description = describe_file(result, sources->pdata[i]);
    rs_terminal_say(stream, "%s", description);
  }
  g_auto(GStrv) rules = rs_rules_describe(rs_result_get_rules(result));
  for (char **rule = rules; *rule; rule++)
    rs_terminal_say(stream, "%s", *rule);
  g_auto(GStrv) notes = rs_result_list_room_notes(result);
  for (GStrv note = notes; *note; note++)
    rs_terminal_say(stream, "%s", *note);
}

void rs_report_engine(FILE *stream, const RsOptions *options, RsSorter *sorter) {
  RsSorterStats stats = rs_sorter_get_stats(sorter);
  if (was_chunk_lowered(sorter))
    rs_terminal_say(stream, _("The chunk size was lowered to %u rows to stay within the memory."),
                    rs_sorter_get_plan(sorter)->chunk_rows);
  if (was_fan_in_lowered(options, sorter))
    rs_terminal_say(stream, _("The fan-in was lowered to %u to stay within the memory."),
                    stats.fan_in);
  g_autofree char *time =
      rs_words_seconds((double)rs_progress_get_elapsed_us(options->progress) / G_USEC_PER_SEC);
  g_autofree char *runs = rs_words_counted(ngettext("%s run", "%s runs", stats.runs), stats.runs);
  g_autofree char *rounds = rs_words_counted(
      ngettext("%s merge round", "%s merge rounds", stats.merge_rounds), stats.merge_rounds);
  /* Translators: as in "Done in 0.4 seconds (3 runs, 1 merge round)." */
  rs_terminal_say(stream, _("Done in %s (%s, %s)."), time, runs, rounds);
}
