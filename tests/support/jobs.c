#include "support/jobs.h"

RsResult *rs_test_run_job(const char *const *names, RsJobOptions options, RsProgress *progress,
                          GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  for (const char *const *name = names; *name; name++) {
    g_autofree char *path = rs_test_path(*name);
    if (!rs_sources_open(sources, path, NULL, scratch, progress, error))
      return NULL;
  }
  options.sources = sources;
  options.scratch = scratch;
  g_autoptr(RsJob) job = rs_job_new(&options, progress);
  return rs_job_run(job, error) ? rs_result_ref(rs_job_get_result(job)) : NULL;
}

RsResult *rs_test_check(const char *text, RsRules *rules) {
  g_free(rs_test_write("in.csv", text));
  g_autoptr(GError) error = NULL;
  RsResult *result =
      rs_test_run_job((const char *[]){"in.csv", NULL},
                      (RsJobOptions){.rules = rules, .keep = RS_KEEP_ALL}, NULL, &error);
  g_assert_no_error(error);
  return result;
}

RsTimetable *rs_test_timetable(RsResult *result) {
  RsTimetable *timetable = rs_timetable_new(result);
  g_test_queue_destroy((GDestroyNotify)rs_timetable_unref, timetable);
  return timetable;
}
