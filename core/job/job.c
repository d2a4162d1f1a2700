/* A job's phases, in order:
 *
 *   read and sort    rows become bookings, and chunks of them become runs    check/read.c
 *   merge rounds     only if there are more runs than the fan-in             sort/round.c
 *   final merge      feeds the check and the CSV outputs, slice by slice     job/merge.c
 *   weigh            other readings, if the facts leave a doubt              job/trials.c
 *   fetch            the rows in conflict, if no others are wanted           check/fetch.c
 *   save             writes the lists, then gives every output its name      export/export.c
 *
 * It starts over whenever the rows show that they were read wrongly. */
#include "job/job-private.h"

#include "base/error.h"
#include "booking/entry.h"
#include "check/fetch.h"
#include "check/last-day.h"
#include "check/read.h"
#include "check/result-private.h"
#include "check/shared-events.h"
#include "table/writing/format.h"

#include <glib/gi18n-lib.h>

/* A result that is browsed is also filtered and put in other orders, which takes memory too. */
static gsize memory_for_views(const RsTuning *tuning, RsKeep keep) {
  return keep & RS_KEEP_TABLE ? rs_tuning_get_memory(tuning) / 4 : 0;
}

static RsPlan make_plan(GPtrArray *sources, const RsRules *rules, const RsTuning *tuning,
                        RsKeep keep, const char *sorted_path) {
  RsTuning for_sorting = *tuning;
  for_sorting.memory_taken += memory_for_views(tuning, keep);
  guint64 rows = 0;
  guint64 bytes = 0;
  rs_estimate_bookings(sources, rules, &rows, &bytes);
  RsPlan plan = rs_plan_make(&for_sorting, rows, bytes);
  plan.scratch_bytes += rs_format_estimate_scratch(sorted_path, bytes);
  return plan;
}

RsPlan rs_job_plan(GPtrArray *sources, const RsRules *rules, const RsTuning *tuning) {
  return make_plan(sources, rules, tuning, RS_KEEP_ALL, NULL);
}

RsJob *rs_job_new(const RsJobOptions *options, RsProgress *progress) {
  RsJob *job = g_new0(RsJob, 1);
  job->sources = rs_sources_new();
  for (guint i = 0; i < options->sources->len; i++)
    g_ptr_array_add(job->sources, rs_source_ref(options->sources->pdata[i]));
  job->rules = options->rules ? rs_rules_ref(options->rules) : rs_rules_new();
  job->scratch = rs_scratch_ref(options->scratch);
  job->tuning = options->tuning;
  job->keep = job->keep_for_caller = options->keep;
  job->progress = progress ? rs_progress_ref(progress) : NULL;
  job->paths[RS_EXPORT_SORTED] = g_strdup(options->sorted_path);
  job->paths[RS_EXPORT_CONFLICTS] = g_strdup(options->conflicts_path);
  job->paths[RS_EXPORT_PROBLEMS] = g_strdup(options->problems_path);
  job->paths[RS_EXPORT_MISFITS] = g_strdup(options->misfits_path);
  job->paths[RS_EXPORT_USAGE] = g_strdup(options->usage_path);
  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++)
    if (job->paths[part])
      job->keep |= rs_export_get_needs(part, job->paths[part]);
  job->plan =
      make_plan(job->sources, job->rules, &job->tuning, job->keep, job->paths[RS_EXPORT_SORTED]);
  job->withdrawn = g_ptr_array_new_with_free_func((GDestroyNotify)rs_result_unref);
  return job;
}

void rs_job_free(RsJob *job) {
  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++)
    g_free(job->paths[part]);
  if (job->result)
    rs_result_unref(job->result);
  g_ptr_array_unref(job->withdrawn);
  g_ptr_array_unref(job->sources);
  rs_rules_unref(job->rules);
  rs_scratch_unref(job->scratch);
  g_clear_pointer(&job->progress, rs_progress_unref);
  g_free(job);
}

RsPlan rs_job_get_plan(const RsJob *job) {
  return job->plan;
}

RsResult *rs_job_get_result(RsJob *job) {
  return job->shown;
}

/* Before the work, so that a wrong path costs no waiting. */
static gboolean open_outputs(RsJob *job, GError **error) {
  const char *paths[RS_JOB_PARTS + 1] = {NULL};
  for (RsExportPart part = 0, count = 0; part < RS_JOB_PARTS; part++)
    if (job->paths[part])
      paths[count++] = job->paths[part];
  g_autofree const char **inputs = g_new0(const char *, job->sources->len + 2);
  inputs[job->sources->len] = rs_rules_get_list_path(job->rules);
  for (guint i = 0; i < job->sources->len; i++)
    inputs[i] = rs_table_get_path(rs_source_get_table(job->sources->pdata[i]));
  if (!rs_output_check_paths(paths, inputs, error))
    return FALSE;

  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++) {
    if (!job->paths[part] || job->outputs[part])
      continue;
    if (!rs_export_check_path(part, job->paths[part], error))
      return FALSE;
    job->outputs[part] = rs_output_open_derived(job->paths[part], inputs, error);
    if (!job->outputs[part])
      return FALSE;
  }
  return TRUE;
}

static gboolean has_people(const RsJob *job) {
  return rs_source_get_reading(job->sources->pdata[0])->people.n_kinds > 1;
}

/* Until the rows show nothing that changes how they are read. */
static gboolean read_and_sort(RsJob *job, GError **error) {
  for (gboolean again = TRUE; again;) {
    g_autoptr(RsRoomNames) shapes = rs_room_names_new();
    if (rs_census_needs_rows(job->sources, job->rules))
      job->most_fetches = 0;
    RsPlan plan = job->plan;
    if (rs_job_get_bareness(job) == RS_BARE_ALL)
      plan.loose_bytes = plan.scratch_bytes;
    if (has_people(job))
      plan.number_bytes = RS_ENTRY_START_BYTES;
    if (job->sorter)
      rs_sorter_discard(job->sorter);
    job->sorter = rs_sorter_new(&plan, job->scratch);
    if (!rs_read_sources(job->sources, job->rules, rs_job_get_bareness(job), job->sorter,
                         &job->rows, shapes, job->progress, error) ||
        !rs_sources_settle(job->sources, job->rules, &again, error))
      return FALSE;
    if (!again && !job->doubts_are_weighed && rs_room_shapes_leave_doubt(shapes))
      job->lookout.names = rs_room_names_new();
  }
  return rs_sorter_finish(job->sorter, job->progress, error);
}

static gboolean has_room_list_to_place(const RsJob *job) {
  return job->keep & RS_KEEP_TABLE && rs_inventory_get_list(rs_rules_get_inventory(job->rules));
}

/* Begins the final merge's phase, of which this is the first part if it is needed at all. */
static gboolean settle_last_day(RsJob *job, GError **error) {
  gboolean is_open = !job->is_trial && rs_last_day_is_open(job->sources);
  RsSorterStats stats = rs_sorter_get_stats(job->sorter);
  rs_progress_begin(job->progress, RS_PHASE_FINAL_MERGE, stats.merge_rounds,
                    stats.records * (guint)(1 + is_open + has_room_list_to_place(job)));
  return !is_open ||
         rs_last_day_settle(job->sorter, job->sources, job->rules, rs_job_get_bareness(job),
                            job->scratch, job->progress, error);
}

static gboolean has_open_doubts(const RsJob *job) {
  return !job->is_trial && !job->doubts_are_weighed && rs_sources_get_doubts(job->sources)->len;
}

static void start_result(RsJob *job) {
  gsize spare = rs_sorter_get_plan(job->sorter)->spare_bytes;
  job->result = rs_result_new(job->sources, job->rules, job->scratch, g_steal_pointer(&job->sorter),
                              (spare - RS_FIXED_SPARE_BYTES) / 3);
  job->result->spare_tuning =
      (RsTuning){.memory = MAX(memory_for_views(&job->tuning, job->keep), 1),
                 .threads = job->tuning.threads,
                 .nothing_spare = TRUE};
  job->lookout.digest = 0;
  if (!job->doubts_are_weighed)
    job->lookout.twins = rs_twin_finder_new(job->sources, job->rules, rs_job_get_bareness(job));
  job->is_tentative = job->lookout.names || has_open_doubts(job) ||
                      (job->lookout.twins && rs_twins_are_likely(job->sources));
  if (!job->is_tentative)
    job->shown = job->result;
}

/* Tells the sources what the check has found of them. */
static gboolean report_to_sources(RsJob *job, gboolean *again, GError **error) {
  RsJointFacts *facts = rs_sources_get_joint_facts(job->sources);
  RsCounts counts = rs_result_get_counts(job->result);
  facts->outcome = (RsOutcome){counts.rooms - counts.unbooked_rooms, counts.bookings,
                               counts.bookings_in_conflict, counts.pairs, job->lookout.digest};
  if (job->lookout.names)
    rs_room_names_weigh(job->lookout.names, &facts->names);
  return (!job->lookout.twins || rs_twin_finder_finish(job->lookout.twins, error)) &&
         rs_sources_settle(job->sources, job->rules, again, error);
}

/* Gives back what a pass took, and wrote. */
static gboolean withdraw_result(RsJob *job, GError **error) {
  rs_sorter_drop_runs(job->result->sorter);
  if (job->shown == job->result && job->keep & RS_KEEP_TABLE)
    g_ptr_array_add(job->withdrawn, rs_result_ref(job->result));
  job->shown = NULL;
  g_clear_pointer(&job->result, rs_result_unref);
  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++) {
    if (job->written[part])
      g_clear_pointer(&job->outputs[part], rs_output_free);
    job->written[part] = FALSE;
  }
  return open_outputs(job, error);
}

/* Sets `again` if its result is not the job's. */
static gboolean run_pass(RsJob *job, gboolean *again, GError **error) {
  if (!read_and_sort(job, error) || !settle_last_day(job, error))
    return FALSE;
  start_result(job);
  if (has_room_list_to_place(job) &&
      !rs_census_find_unbooked(job->result->census, job->result->sorter, job->sources, job->rules,
                               job->progress, error))
    return FALSE;
  g_autoptr(GError) failure = NULL;
  if (rs_job_merge(job, &failure))
    return report_to_sources(job, again, error);
  job->most_fetches = 0;
  job->too_many_fetches = FALSE;
  *again = TRUE;
  return rs_error_pass_on(&failure, error);
}

static gboolean can_be_bare(const RsJob *job) {
  const RsOutput *sorted = job->outputs[RS_EXPORT_SORTED];
  return !(job->keep & RS_KEEP_TABLE) &&
         (!sorted || (has_people(job) && rs_output_can_start_over(sorted)));
}

static gboolean write_part(RsJob *job, RsExportPart part, GError **error) {
  if (!job->outputs[part] || job->written[part])
    return TRUE;
  g_autoptr(RsTimetable) timetable = rs_timetable_new(job->result);
  return job->written[part] = rs_export_write(timetable, &(RsExportOptions){part},
                                              job->outputs[part], job->progress, error);
}

/* It takes the memory of the sorted rows, so they are saved first. */
static gboolean fetch_rows(RsJob *job, GError **error) {
  RsBareness bare = rs_job_get_bareness(job);
  return bare == RS_BARE_NONE || (write_part(job, RS_EXPORT_SORTED, error) &&
                                  rs_fetch_conflicts(job->result, bare, job->progress, error));
}

/* Periods with no bells have no minutes between them to count, and never stand beside times. */
static void drop_changeover_for_periods(RsJob *job) {
  gboolean has_periods = FALSE;
  for (guint i = 0; i < job->sources->len; i++)
    has_periods |= rs_source_get_column(job->sources->pdata[i], RS_ROLE_PERIOD) != RS_NO_COLUMN;
  if (!has_periods || rs_rules_get_series(job->rules)->has_bells ||
      !rs_rules_get_longest_gap(job->rules))
    return;
  g_autoptr(RsRules) given = job->rules;
  job->rules = rs_rules_copy_without_changeover(given);
}

/* With bare bookings where those will do, and with whole ones if too many rows are wanted. */
static gboolean find_conflicts(RsJob *job, GError **error) {
  drop_changeover_for_periods(job);
  if (can_be_bare(job))
    job->most_fetches = rs_fetch_count_worthwhile(job->sources, job->rules, &job->plan);
  for (;;) {
    gboolean again = FALSE, is_run = run_pass(job, &again, error);
    g_clear_pointer(&job->lookout.names, rs_room_names_free);
    g_clear_pointer(&job->lookout.twins, rs_twin_finder_free);
    if (!is_run)
      return FALSE;
    if (!again && !has_open_doubts(job))
      return job->is_trial || fetch_rows(job, error);
    job->doubts_are_weighed |= !again;
    if (!withdraw_result(job, error) ||
        (!again &&
         !rs_job_weigh_doubts(job, rs_sources_get_joint_facts(job->sources)->outcome, error)))
      return FALSE;
  }
}

static gboolean refuse_if_only_problems(RsJob *job, GError **error) {
  if (!job->rows.rows || job->rows.problems < job->rows.rows)
    return TRUE;
  g_autoptr(RsResultReader) reader = rs_result_reader_new(job->result);
  RsUnchecked first;
  if (!rs_result_read_unchecked(reader, RS_ROW_PROBLEM, 0, &first, error))
    return FALSE;
  const RsSource *source = job->sources->pdata[first.row.file];
  g_autofree char *reason = rs_source_explain(source, &first);
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, first.row.number);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("Not one row of “%s” could be checked. See whether the right columns are used. "
                   "Row %s: %s"),
                 rs_table_get_name(rs_source_get_table(source)), number, reason);
}

static gboolean save(RsJob *job, GError **error) {
  g_autoptr(RsTimetable) timetable = rs_timetable_new(job->result);
  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++) {
    RsOutput *output = job->outputs[part];
    if (output && !((job->written[part] || rs_export_write(timetable, &(RsExportOptions){part},
                                                           output, job->progress, error)) &&
                    rs_output_flush(output, error)))
      return FALSE;
  }
  return rs_progress_check(job->progress, error) &&
         rs_output_commit_all(job->outputs, RS_JOB_PARTS, error);
}

gboolean rs_job_run(RsJob *job, GError **error) {
  gboolean done =
      open_outputs(job, error) && rs_sources_survey(job->sources, job->progress, error) &&
      rs_sources_prepare(job->sources, job->rules, error) &&
      rs_shared_events_find(job->sources, job->rules, job->scratch, job->progress, error) &&
      find_conflicts(job, error) &&
      (job->is_trial || (refuse_if_only_problems(job, error) && save(job, error)));
  job->shown = done ? job->result : job->shown;
  for (RsExportPart part = 0; part < RS_JOB_PARTS; part++)
    g_clear_pointer(&job->outputs[part], rs_output_free);
  g_clear_pointer(&job->sorter, rs_sorter_free);
  if (!job->is_trial)
    rs_progress_end(job->progress);
  return done;
}
