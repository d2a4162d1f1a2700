#include "check/summary.h"
#include "commands.h"
#include "config.h"
#include "findings.h"
#include "job/job.h"
#include "report.h"
#include "terminal.h"
#include "timetables.h"

#include <glib/gi18n.h>

static gboolean has_series(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_reading_has_series(rs_source_get_reading(sources->pdata[i])))
      return TRUE;
  return FALSE;
}

static RsJob *run_job(RsOptions *options, RsJobOptions *job_options, GError **error) {
  G_GNUC_UNUSED g_autoptr(RsProgressLine) line = rs_progress_line_new(options->progress);
  g_autoptr(GPtrArray) sources = rs_options_open_sources(options, error);
  if (!sources)
    return NULL;
  /* The first few conflicts of a timetable may all be meetings of one. */
  if (!options->json && !job_options->conflicts_path && has_series(sources))
    job_options->keep |= RS_KEEP_CONFLICTS;
  job_options->sources = sources;
  job_options->rules = options->rules;
  job_options->scratch = options->scratch;
  job_options->tuning = rs_options_get_tuning(options);
  g_autoptr(RsJob) job = rs_job_new(job_options, options->progress);
  RsPlan plan = rs_job_get_plan(job);
  rs_options_warn_of_space(options, &plan);
  return rs_job_run(job, error) ? g_steal_pointer(&job) : NULL;
}

static void print_json(FILE *stream, const RsOptions *options, RsResult *result) {
  RsCounts counts = rs_result_get_counts(result);
  g_autoptr(JsonObject) object =
      rs_report_json_new(options, rs_result_get_sorter(result), counts.rows);
  rs_report_json_add_result(object, result);
  rs_report_json_print(stream, object);
}

/* What was saved as a list is not printed again. */
static gboolean print_words(FILE *stream, const RsOptions *options, const RsJobOptions *saved,
                            RsResult *result, GError **error) {
  RsCounts counts = rs_result_get_counts(result);
  g_autofree char *headline = rs_summary_headline(&counts);
  g_autofree char *details = rs_summary_details(result, &counts);
  rs_terminal_say(stream, "%s\n%s", headline, details);
  if ((!saved->conflicts_path &&
       !rs_findings_print_conflicts(stream, result, saved->keep & RS_KEEP_CONFLICTS, error)) ||
      (!saved->misfits_path && !rs_findings_print_misfits(stream, result, error)) ||
      (!saved->problems_path && !rs_findings_print_problems(stream, result, error)))
    return FALSE;
  fputc('\n', stream);
  rs_report_reading(stream, result);
  rs_report_engine(stream, options, rs_result_get_sorter(result));
  return TRUE;
}

RsExitStatus rs_command_check(char ***arguments, GError **error) {
  g_autofree char *sorted = NULL;
  g_autofree char *conflicts = NULL;
  g_autofree char *problems = NULL;
  g_autofree char *misfits = NULL;
  g_autofree char *timetables = NULL;
  g_autofree char *per = NULL;
  g_autofree char *usage = NULL;
  g_autofree char *config = NULL;
  gboolean strict = FALSE;
  const GOptionEntry entries[] = {
      {"sorted", 0, 0, G_OPTION_ARG_FILENAME, &sorted, N_("Save the sorted file"), N_("OUT")},
      {"conflicts", 0, 0, G_OPTION_ARG_FILENAME, &conflicts,
       N_("Save the conflict list (.csv, .xlsx or .pdf)"), N_("OUT")},
      {"problems", 0, 0, G_OPTION_ARG_FILENAME, &problems,
       N_("Save the rows that could not be checked"), N_("OUT")},
      {"too-small", 0, 0, G_OPTION_ARG_FILENAME, &misfits,
       N_("Save the rows whose room lacks seats or features"), N_("OUT")},
      {"timetables", 0, 0, G_OPTION_ARG_FILENAME, &timetables,
       N_("Save timetables to hand out: pages (.pdf) or calendars (.zip)"), N_("OUT")},
      {"per", 0, 0, G_OPTION_ARG_FILENAME, &per,
       N_("Make a timetable for each name in this column, not for each room"), N_("COLUMN")},
      {"usage", 0, 0, G_OPTION_ARG_FILENAME, &usage,
       N_("Save how much each room is used (.csv or .xlsx)"), N_("OUT")},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
       N_("Exit with status 3 if there are conflicts or problems")},
      {"config", 0, 0, G_OPTION_ARG_FILENAME, &config, N_("Read an appsettings.json"), N_("FILE")},
      G_OPTION_ENTRY_NULL,
  };
  const RsCommandHelp help = {N_("FILE…"), N_("Sort bookings and find every conflict"), entries};
  g_auto(RsOptions) options = {0};
  if (!rs_options_parse(&options, &help, arguments, error))
    return RS_EXIT_FAILED;
  if (options.version)
    return rs_print_version();
  if ((config && !rs_config_apply(config, &options, &sorted, error)) ||
      !rs_options_start(&options, error))
    return RS_EXIT_FAILED;

  if (per && !timetables) {
    rs_fail(error, RS_ERROR_OPTION, _("--per needs --timetables OUT."));
    return RS_EXIT_FAILED;
  }
  const char *const outputs[] = {sorted, conflicts, problems, misfits, usage};
  g_autoptr(RsOutput) handouts = NULL;
  if (timetables &&
      !(handouts = rs_timetables_open(&options, timetables, outputs, G_N_ELEMENTS(outputs), error)))
    return RS_EXIT_FAILED;
  FILE *stream = rs_report_choose_stream(outputs, G_N_ELEMENTS(outputs));
  RsJobOptions job_options = {.keep = handouts ? RS_KEEP_ALL : 0,
                              .sorted_path = sorted,
                              .conflicts_path = conflicts,
                              .problems_path = problems,
                              .misfits_path = misfits,
                              .usage_path = usage};
  g_autoptr(RsJob) job = run_job(&options, &job_options, error);
  if (!job)
    return RS_EXIT_FAILED;
  RsResult *result = rs_job_get_result(job);
  if (handouts && !rs_timetables_save(&options, result, per, handouts, error))
    return RS_EXIT_FAILED;
  if (options.json)
    print_json(stream, &options, result);
  else if (!print_words(stream, &options, &job_options, result, error))
    return RS_EXIT_FAILED;
  RsCounts counts = rs_result_get_counts(result);
  return strict && (counts.groups || counts.problems) ? RS_EXIT_STRICT : RS_EXIT_DONE;
}
