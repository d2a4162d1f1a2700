/* The stages that each slice of a job's final merge goes through, in order. */
#include "booking/entry.h"
#include "booking/source-join.h"
#include "check/check.h"
#include "check/result-private.h"
#include "export/early-list.h"
#include "job/job-private.h"
#include "table/writing/sorted-file.h"

#define MAX_STAGES (5 + RS_EARLY_LIST_STAGES + RS_SORTED_FILE_MAX_STAGES)
#define FREE_FETCHES 20000

/* What has gone down a pipe cannot be written again if twins turn up. */
static gboolean can_be_early(const RsJob *job, RsExportPart part) {
  const RsOutput *output = job->outputs[part];
  return output && (!job->lookout.twins || rs_output_can_start_over(output));
}

/* Nothing is written early by a job that is likely to start over, or to be refused. */
static void choose_early_outputs(RsJob *job, const RsPlan *plan) {
  if (job->is_tentative || (job->rows.rows && job->rows.rows == job->rows.problems))
    return;
  const char *sorted = job->paths[RS_EXPORT_SORTED];
  const char *conflicts = job->paths[RS_EXPORT_CONFLICTS];
  job->written[RS_EXPORT_SORTED] =
      can_be_early(job, RS_EXPORT_SORTED) && rs_sorted_file_takes(sorted);
  job->written[RS_EXPORT_CONFLICTS] = rs_job_get_bareness(job) == RS_BARE_NONE &&
                                      can_be_early(job, RS_EXPORT_CONFLICTS) &&
                                      rs_early_list_takes(conflicts, plan);
}

/* Stops the merge as soon as it is on course to want too many rows. */
static gboolean weigh_fetches(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  RsJob *job = data;
  double done = (double)(slice->position + slice->n_records) /
                (double)rs_sorter_get_stats(job->result->sorter).records;
  guint64 wanted = rs_store_get_count(job->result->lists[RS_LIST_CONFLICTS]);
  job->too_many_fetches |= (double)wanted > FREE_FETCHES + (double)job->most_fetches * done;
  return !job->too_many_fetches;
}

gboolean rs_job_merge(RsJob *job, GError **error) {
  RsResult *result = job->result;
  const RsPlan *plan = rs_sorter_get_plan(result->sorter);
  choose_early_outputs(job, plan);
  RsSliceStage stages[MAX_STAGES];
  guint n_stages = 0;

  g_autoptr(RsCheck) check = rs_check_new(result, job->keep, &job->rows, &job->lookout,
                                          (plan->spare_bytes - RS_FIXED_SPARE_BYTES) / 2);
  stages[n_stages++] = rs_check_get_sweep_stage(check);
  if (rs_job_get_bareness(job) != RS_BARE_NONE)
    stages[n_stages++] = (RsSliceStage){weigh_fetches, job, TRUE};

  g_autoptr(RsEarlyList) list = NULL;
  if (job->written[RS_EXPORT_CONFLICTS]) {
    list = rs_early_list_new(result, !(job->keep_for_caller & RS_KEEP_CONFLICTS),
                             job->outputs[RS_EXPORT_CONFLICTS], error);
    if (!list)
      return FALSE;
    rs_early_list_get_stages(list, stages + n_stages);
    n_stages += RS_EARLY_LIST_STAGES;
  }
  stages[n_stages++] = rs_check_get_storing_stage(check);

  g_autoptr(RsSortedFile) file = NULL;
  if (job->written[RS_EXPORT_SORTED]) {
    file = rs_sorted_file_new(rs_source_join_new_in_one_style(job->sources), rs_entry_get_row, plan,
                              job->outputs[RS_EXPORT_SORTED], error);
    if (!file)
      return FALSE;
    n_stages += rs_sorted_file_get_stages(file, stages + n_stages);
  }

  g_autoptr(RsCensusTaker) census =
      rs_census_taker_new(result->census, job->sources, job->rules, job->keep, job->scratch,
                          result->spare_tuning.memory / 32);
  if (census)
    stages[n_stages++] = rs_census_taker_get_stage(census);

  g_autoptr(RsOccupancyWriter) slots = NULL;
  if (job->keep & RS_KEEP_TABLE) {
    slots = rs_occupancy_writer_new(job->rules, result->census, job->scratch,
                                    result->spare_tuning.memory / 32);
    stages[n_stages++] = rs_occupancy_writer_get_stage(slots);
    stages[n_stages++] = rs_time_shape_get_stage(&result->time_shape);
  }

  return rs_sorter_merge(result->sorter, stages, n_stages, job->progress, error) &&
         (!slots || (result->occupancy = rs_occupancy_writer_finish(slots, error))) &&
         (!census || rs_census_taker_finish(census, error)) && rs_check_finish(check, error) &&
         (!list || rs_early_list_finish(list, job->progress, error));
}
