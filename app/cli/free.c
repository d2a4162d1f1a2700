#include "commands.h"
#include "job/job.h"
#include "report.h"
#include "terminal.h"
#include "timetable/free-rooms.h"

#include <glib/gi18n.h>

typedef struct {
  char *from, *to, *seats, *features;
  RsFreeQuery query;
  RsJob *job;
  RsFreeRooms *found;
} Run;

static void run_clear(Run *run) {
  g_clear_pointer(&run->found, rs_free_rooms_free);
  g_clear_pointer(&run->job, rs_job_free);
  g_free(run->from);
  g_free(run->to);
  g_free(run->seats);
  g_free(run->features);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static gboolean make_query(Run *run, GError **error) {
  guint64 seats = 0;
  if (!run->from || !run->to)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Say when the room is wanted, as in --from '2027-03-31 14:00' --to 15:30."));
  if (run->seats && !g_ascii_string_to_unsigned(run->seats, 10, 0, RS_MAX_SEATS, &seats, NULL)) {
    g_autofree char *shown = g_utf8_make_valid(run->seats, -1);
    return rs_fail(error, RS_ERROR_OPTION, _("--seats cannot be “%s”. Give a whole number."),
                   shown);
  }
  run->query = (RsFreeQuery){run->from, run->to, (guint)seats, run->features, RS_MAX_FREE_ROOMS};
  return TRUE;
}

static gboolean search(Run *run, RsProgress *progress, GError **error) {
  RsResult *result = rs_job_get_result(run->job);
  g_autoptr(RsReview) review = rs_review_open(result, NULL, progress, error);
  g_auto(RsClock) clock = {0};
  return review && rs_clock_init(&clock, result, error) &&
         (run->found = rs_free_rooms_find(review, &clock, &run->query, progress, error));
}

static gboolean find(Run *run, RsOptions *options, GError **error) {
  G_GNUC_UNUSED g_autoptr(RsProgressLine) line = rs_progress_line_new(options->progress);
  g_autoptr(GPtrArray) sources = rs_options_open_sources(options, error);
  if (!sources)
    return FALSE;
  run->job = rs_job_new(&(RsJobOptions){sources, options->rules, options->scratch,
                                        rs_options_get_tuning(options), RS_KEEP_ALL},
                        options->progress);
  RsPlan plan = rs_job_get_plan(run->job);
  rs_options_warn_of_space(options, &plan);
  return rs_job_run(run->job, error) && search(run, options->progress, error);
}

static JsonArray *add_array(JsonObject *object, const char *name) {
  JsonArray *array = json_array_new();
  json_object_set_array_member(object, name, array);
  return array;
}

static void print_json(const RsOptions *options, const Run *run) {
  RsResult *result = rs_job_get_result(run->job);
  const RsFreeRooms *found = run->found;
  g_autoptr(JsonObject) object =
      rs_report_json_new(options, rs_result_get_sorter(result), rs_result_get_counts(result).rows);
  rs_report_json_add_result(object, result);
  JsonArray *names = add_array(object, "free");
  for (guint i = 0; i < found->rooms->len; i++)
    json_array_add_string_element(names, g_array_index(found->rooms, RsOfferedRoom, i).name);
  JsonArray *times = add_array(object, "other_times");
  for (guint i = 0; i < found->other_times->len; i++) {
    const RsOtherTime *other = &g_array_index(found->other_times, RsOtherTime, i);
    JsonObject *time = json_object_new();
    json_object_set_string_member(time, "from", other->from);
    json_object_set_string_member(time, "to", other->to);
    json_object_set_string_member(time, "room", other->room.name);
    json_array_add_object_element(times, time);
  }
  JsonArray *notes = add_array(object, "free_notes");
  for (guint i = 0; i < found->notes->len; i++)
    json_array_add_string_element(notes, found->notes->pdata[i]);
  rs_report_json_print(stdout, object);
}

static void print_room(const char *before, const RsOfferedRoom *room) {
  g_autofree char *facts = rs_offered_room_describe(room);
  rs_terminal_say(stdout, *facts ? "  %s%s (%s)" : "  %s%s%s", before, room->name, facts);
}

static void print_words(const Run *run) {
  const RsFreeRooms *found = run->found;
  g_autofree char *headline = rs_free_rooms_headline(rs_job_get_result(run->job), found);
  g_autofree char *when = rs_asked_time_describe(found->time);
  rs_terminal_say(stdout, "%s\n%s", when, headline);
  for (guint i = 0; i < found->rooms->len; i++)
    print_room("", &g_array_index(found->rooms, RsOfferedRoom, i));
  if (found->other_times->len)
    rs_terminal_say(stdout, "\n%s", _("The nearest times when one is free"));
  for (guint i = 0; i < found->other_times->len; i++) {
    const RsOtherTime *other = &g_array_index(found->other_times, RsOtherTime, i);
    g_autofree char *time = rs_asked_time_describe(other->time);
    g_autofree char *before = g_strconcat(time, ": ", NULL);
    print_room(before, &other->room);
  }
  for (guint i = 0; i < found->notes->len; i++)
    rs_terminal_say(stdout, "\n%s", (const char *)found->notes->pdata[i]);
  fputc('\n', stdout);
  rs_report_reading(stdout, rs_job_get_result(run->job));
}

RsExitStatus rs_command_free(char ***arguments, GError **error) {
  g_auto(RsOptions) options = {0};
  g_auto(Run) run = {0};
  const GOptionEntry entries[] = {
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &run.from,
       N_("The start, as in '2027-03-31 14:00', 'Tue 14:00', or a day alone"), N_("MOMENT")},
      {"to", 0, 0, G_OPTION_ARG_FILENAME, &run.to, N_("The end, whose day may be left out"),
       N_("MOMENT")},
      {"seats", 0, 0, G_OPTION_ARG_FILENAME, &run.seats, N_("How many seats the room must have"),
       "N"},
      {"features", 0, 0, G_OPTION_ARG_FILENAME, &run.features,
       N_("What it must have, as in 'projector,sink'"), N_("LIST")},
      G_OPTION_ENTRY_NULL,
  };
  const RsCommandHelp help = {N_("FILE…"), N_("List the rooms that fit and are free"), entries};
  if (!rs_options_parse(&options, &help, arguments, error))
    return RS_EXIT_FAILED;
  if (options.version)
    return rs_print_version();
  if (!rs_options_start(&options, error) || !make_query(&run, error) ||
      !find(&run, &options, error))
    return RS_EXIT_FAILED;
  if (options.json)
    print_json(&options, &run);
  else
    print_words(&run);
  return RS_EXIT_DONE;
}
