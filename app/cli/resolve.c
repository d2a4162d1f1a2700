#include "base/words.h"
#include "check/summary.h"
#include "commands.h"
#include "export/copy/outputs.h"
#include "export/notices/file.h"
#include "findings.h"
#include "job/job.h"
#include "repair/suggest.h"
#include "report.h"
#include "table/values/moment.h"
#include "table/writing/format.h"
#include "terminal.h"

#include <glib/gi18n.h>

typedef struct {
  char *corrected_path, *changes_path, *notices_path, *keep, *like, *first_day;
  RsRepairOptions repair;
  RsOutput *corrected, *changes, *notices;
  RsJob *job;
  RsReview *review;
  RsProposal *proposal;
} Run;

static void run_clear(Run *run) {
  g_clear_pointer(&run->proposal, rs_proposal_unref);
  g_clear_pointer(&run->review, rs_review_unref);
  g_clear_pointer(&run->job, rs_job_free);
  g_clear_pointer(&run->corrected, rs_output_free);
  g_clear_pointer(&run->changes, rs_output_free);
  g_clear_pointer(&run->notices, rs_output_free);
  g_free(run->notices_path);
  g_free(run->corrected_path);
  g_free(run->changes_path);
  g_free(run->keep);
  g_free(run->like);
  g_free(run->first_day);
  rs_repair_options_clear(&run->repair);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static gboolean refuse_several(GError **error) {
  return rs_fail(error, RS_ERROR_OPTION,
                 _("A corrected copy is made from one file. Name only one."));
}

static gboolean refuse_bundle(GError **error) {
  return rs_fail(error, RS_ERROR_OPTION,
                 _("A corrected copy is made from one file, and that folder or archive holds "
                   "several. Name one of them, unpacked, or save all their copies in the window."));
}

static gboolean read_first_day(Run *run, GError **error) {
  RsMoment moment;
  run->repair.has_first_day = TRUE;
  if (rs_moment_parse_date(rs_span_of(run->first_day), RS_DATE_ORDER_UNKNOWN, &moment) ==
          RS_MOMENT_OK &&
      !(moment.flags & (RS_MOMENT_EITHER_ORDER | RS_MOMENT_BARE_NUMBER | RS_MOMENT_HAS_TIME))) {
    run->repair.first_day = moment.day;
    return TRUE;
  }
  g_autofree char *shown = g_utf8_make_valid(run->first_day, -1);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("--from cannot be “%s”. Give a day, such as 2031-03-02."), shown);
}

static gboolean check_options(Run *run, const RsOptions *options, GError **error) {
  if (run->first_day && !read_first_day(run, error))
    return FALSE;
  run->repair.keep = g_strcmp0(run->keep, "first") == 0 ? RS_KEEP_FIRST : RS_KEEP_MOST;
  if (run->keep && !g_strv_contains((const char *[]){"most", "first", NULL}, run->keep)) {
    g_autofree char *shown = g_utf8_make_valid(run->keep, -1);
    return rs_fail(error, RS_ERROR_OPTION, _("--keep cannot be “%s”. Give most or first."), shown);
  }
  if (!run->corrected_path)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Say where the corrected copy is to go, with --corrected OUT."));
  /* One of two may be the room list. */
  return g_strv_length(options->files) <= 2 || refuse_several(error);
}

static gboolean open_output(const char *path, GPtrArray *sources, RsOutput **output,
                            GError **error) {
  const char *inputs[] = {rs_table_get_path(rs_source_get_table(sources->pdata[0])), NULL};
  return !path || (*output = rs_output_open_derived(path, inputs, error));
}

/* Whatever can be refused is refused before the work. */
static gboolean check(Run *run, RsOptions *options, GError **error) {
  const char *outputs[] = {run->corrected_path,
                           run->changes_path ? run->changes_path : run->notices_path,
                           run->changes_path ? run->notices_path : NULL, NULL};
  if (!rs_output_check_paths(outputs, (const char *const *)options->files, error))
    return FALSE;
  g_autoptr(GPtrArray) sources = rs_options_open_sources(options, error);
  if (!sources || !rs_review_check_like(sources, run->like, error) ||
      !rs_repair_options_check(&run->repair, sources, error) ||
      (rs_corrected_skip(sources, 0) < sources->len && !refuse_bundle(error)) ||
      !rs_corrected_check_path(sources, 0, run->corrected_path, error) ||
      (run->changes_path && !rs_format_check_table(run->changes_path, error)) ||
      (run->notices_path && !rs_notices_check_path(run->notices_path, error)) ||
      !open_output(run->notices_path, sources, &run->notices, error) ||
      !open_output(run->corrected_path, sources, &run->corrected, error) ||
      !open_output(run->changes_path, sources, &run->changes, error))
    return FALSE;
  run->job = rs_job_new(&(RsJobOptions){sources, options->rules, options->scratch,
                                        rs_options_get_tuning(options), RS_KEEP_ALL},
                        options->progress);
  RsPlan plan = rs_job_get_plan(run->job);
  rs_options_warn_of_space(options, &plan);
  return rs_job_run(run->job, error);
}

static gboolean propose(Run *run, RsProgress *progress, GError **error) {
  run->review = rs_review_open(rs_job_get_result(run->job), NULL, progress, error);
  if (!run->review || !rs_review_set_like(run->review, run->like, progress, error))
    return FALSE;
  run->proposal = rs_proposal_new(run->review, &run->repair, progress, error);
  return run->proposal != NULL;
}

static gboolean write_notices(const Run *run, RsProgress *progress, GError **error) {
  g_autoptr(RsNotices) notices = rs_notices_new(run->review, run->proposal, progress, error);
  return notices && rs_notices_write(notices, run->notices, progress, error) &&
         rs_output_flush(run->notices, error);
}

static gboolean save(const Run *run, RsProgress *progress, GError **error) {
  return rs_corrected_write(run->review, run->proposal, run->corrected, progress, error) &&
         (!run->changes ||
          (rs_change_list_write(run->review, run->proposal, run->changes, progress, error) &&
           rs_output_flush(run->changes, error))) &&
         (!run->notices || write_notices(run, progress, error)) &&
         rs_progress_check(progress, error) &&
         rs_output_commit_all((RsOutput *[]){run->corrected, run->changes, run->notices}, 3, error);
}

static gboolean resolve(Run *run, RsOptions *options, GError **error) {
  G_GNUC_UNUSED g_autoptr(RsProgressLine) line = rs_progress_line_new(options->progress);
  gboolean done = check(run, options, error) && propose(run, options->progress, error) &&
                  save(run, options->progress, error);
  rs_progress_end(options->progress);
  return done;
}

static void print_json(FILE *stream, const RsOptions *options, const Run *run) {
  RsResult *result = rs_job_get_result(run->job);
  RsProposalCounts counts = rs_proposal_get_counts(run->proposal);
  g_autoptr(JsonObject) object =
      rs_report_json_new(options, rs_result_get_sorter(result), rs_result_get_counts(result).rows);
  rs_report_json_add_result(object, result);
  json_object_set_int_member(object, "moved", (gint64)counts.moved);
  json_object_set_int_member(object, "removed", (gint64)counts.removed);
  json_object_set_int_member(object, "unresolved", (gint64)counts.unresolved);
  rs_report_json_print(stream, object);
}

static gboolean print_lines(FILE *stream, const Run *run, char *heading, guint64 first,
                            guint64 count, GError **error) {
  g_autofree char *owned = heading;
  if (count)
    rs_terminal_say(stream, "\n%s", owned);
  return run->changes || rs_findings_print_changes(stream, run->proposal, first, count, error);
}

static char *word_changes(RsProposalCounts counts) {
  g_autofree char *moved = rs_words_counted(
      ngettext("%s booking was moved.", "%s bookings were moved.", counts.moved), counts.moved);
  g_autofree char *removed = rs_words_counted(
      ngettext("%s duplicate was removed.", "%s duplicates were removed.", counts.removed),
      counts.removed);
  return g_strstrip(g_strjoin(" ", counts.moved ? moved : "", counts.removed ? removed : "", NULL));
}

static gboolean print_words(FILE *stream, const RsOptions *options, const Run *run,
                            GError **error) {
  RsResult *result = rs_job_get_result(run->job);
  RsCounts found = rs_result_get_counts(result);
  RsProposalCounts counts = rs_proposal_get_counts(run->proposal);
  g_autofree char *headline = rs_summary_headline(&found);
  g_autofree char *details = rs_summary_details(result, &found);
  rs_terminal_say(stream, "%s\n%s", headline, details);
  const char *left =
      ngettext("%s booking is unresolved, and stays where it is.",
               "%s bookings are unresolved, and stay where they are.", counts.unresolved);
  const char *people = ngettext(
      "%s booking needs someone who is elsewhere then, and keeps its time.",
      "%s bookings need someone who is elsewhere then, and keep their times.", counts.people);
  guint64 n_changes = counts.changes;
  if (!print_lines(stream, run, word_changes(counts), 0, n_changes, error) ||
      !print_lines(stream, run, rs_words_counted(left, counts.unresolved), n_changes,
                   counts.unresolved, error) ||
      !print_lines(stream, run, rs_words_counted(people, counts.people),
                   n_changes + counts.unresolved, counts.people, error) ||
      !rs_findings_print_problems(stream, result, error))
    return FALSE;
  if (rs_proposal_may_gain(run->proposal))
    rs_terminal_say(
        stream, "\n%s",
        _("--reshuffle may leave fewer unresolved, by moving bookings that are in no conflict."));
  fputc('\n', stream);
  rs_report_reading(stream, result);
  rs_report_engine(stream, options, rs_result_get_sorter(result));
  return TRUE;
}

RsExitStatus rs_command_resolve(char ***arguments, GError **error) {
  g_auto(RsOptions) options = {0};
  g_auto(Run) run = {0};
  const GOptionEntry entries[] = {
      {"corrected", 0, 0, G_OPTION_ARG_FILENAME, &run.corrected_path, N_("Save the corrected copy"),
       N_("OUT")},
      {"changes", 0, 0, G_OPTION_ARG_FILENAME, &run.changes_path,
       N_("Save the change list (.csv or .xlsx)"), N_("OUT")},
      {"notices", 0, 0, G_OPTION_ARG_FILENAME, &run.notices_path,
       N_("Save a message for each person affected (.txt or .pdf)"), N_("OUT")},
      {"keep", 0, 0, G_OPTION_ARG_FILENAME, &run.keep,
       N_("Keep the most bookings in their rooms, or the earlier row"), "most|first"},
      {"like", 0, 0, G_OPTION_ARG_FILENAME, &run.like,
       N_("Move only to a room that is the same in this column"), N_("COLUMN")},
      {"reshuffle", 0, 0, G_OPTION_ARG_NONE, &run.repair.reshuffle,
       N_("Also move bookings that are in no conflict, to make room"), NULL},
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &run.first_day,
       N_("Move nothing that starts before this day"), N_("DAY")},
      {"lock", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &run.repair.locks,
       N_("Move no booking that has this value; may be repeated"), N_("COLUMN=VALUE")},
      G_OPTION_ENTRY_NULL,
  };
  const RsCommandHelp help = {N_("FILE"), N_("Move double bookings to free rooms"), entries};
  if (!rs_options_parse(&options, &help, arguments, error))
    return RS_EXIT_FAILED;
  if (options.version)
    return rs_print_version();
  if (!rs_options_start(&options, error) || !check_options(&run, &options, error) ||
      !resolve(&run, &options, error))
    return RS_EXIT_FAILED;

  const char *caveat = rs_corrected_get_caveat(rs_result_get_sources(rs_job_get_result(run.job)));
  if (caveat)
    rs_terminal_say(stderr, "%s", caveat);
  caveat = rs_corrected_get_format_caveat(rs_result_get_sources(rs_job_get_result(run.job)));
  if (caveat && rs_format_of(run.corrected_path) == RS_FORMAT_WORKBOOK)
    rs_terminal_say(stderr, "%s", caveat);
  FILE *stream = rs_report_choose_stream(
      (const char *[]){run.corrected_path, run.changes_path, run.notices_path}, 3);
  if (options.json)
    print_json(stream, &options, &run);
  else if (!print_words(stream, &options, &run, error))
    return RS_EXIT_FAILED;
  return RS_EXIT_DONE;
}
