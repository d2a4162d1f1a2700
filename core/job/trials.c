/* Whether an answer could change the result is not guessed: the check is run under that answer. */
#include "base/error.h"
#include "job/job-private.h"

/* Past so many, it is quicker to ask. */
#define MAX_TRIALS 12

/* An answer about one source holds for all that are like it. */
static gboolean applies_to(GPtrArray *sources, const RsQuestion *question, guint file) {
  if (question->file == RS_EVERY_FILE)
    return TRUE;
  const RsFacts *asked = rs_source_get_facts(sources->pdata[question->file]),
                *other = rs_source_get_facts(sources->pdata[file]);
  if (g_str_equal(question->option, "sheet-names"))
    return asked->sheets == other->sheets;
  return g_strv_equal((const char *const *)asked->header.names,
                      (const char *const *)other->header.names);
}

static gboolean is_put_already(const RsJob *job, const GPtrArray *doubts, guint index) {
  const RsQuestion *question =
      rs_error_get_question(((const RsDoubt *)doubts->pdata[index])->question);
  for (guint i = 0; question->file != RS_EVERY_FILE && i < index; i++) {
    const RsQuestion *earlier =
        rs_error_get_question(((const RsDoubt *)doubts->pdata[i])->question);
    if (earlier->file != question->file && g_str_equal(earlier->option, question->option) &&
        g_str_equal(earlier->text, question->text) &&
        applies_to(job->sources, earlier, question->file))
      return TRUE;
  }
  return FALSE;
}

/* A further question, or a refusal, is another outcome too. */
static gboolean try_answer(const RsJob *job, const RsQuestion *question, const char *value,
                           RsOutcome *outcome, GError **error) {
  g_autoptr(RsRules) rules = rs_rules_copy(job->rules);
  g_autoptr(GPtrArray) sources = rs_sources_new();
  gboolean is_rule =
      rs_rules_is_option(question->option) && rs_rules_add(rules, question->option, value, NULL);
  for (guint i = 0; i < job->sources->len; i++) {
    g_autoptr(RsReadOptions) options =
        rs_read_options_copy(rs_source_get_options(job->sources->pdata[i]));
    if (!is_rule && applies_to(job->sources, question, i))
      rs_read_options_set(options, question->option, value, NULL);
    g_ptr_array_add(sources, rs_source_reopen(job->sources->pdata[i], options));
  }
  g_autoptr(RsJob) trial =
      rs_job_new(&(RsJobOptions){sources, rules, job->scratch, job->tuning}, job->progress);
  g_autoptr(GError) failure = NULL;
  trial->is_trial = TRUE;
  gboolean is_run = rs_job_run(trial, &failure);
  *outcome =
      is_run ? rs_sources_get_joint_facts(sources)->outcome : (RsOutcome){.pairs = G_MAXUINT64};
  if (trial->result)
    rs_sorter_drop_runs(rs_result_get_sorter(trial->result));
  return is_run || rs_error_get_question(failure) ||
         g_error_matches(failure, RS_ERROR, RS_ERROR_INPUT) ||
         g_error_matches(failure, RS_ERROR, RS_ERROR_LIMIT) || rs_error_pass_on(&failure, error);
}

gboolean rs_job_weigh_doubts(const RsJob *job, RsOutcome outcome, GError **error) {
  const GPtrArray *doubts = rs_sources_get_doubts(job->sources);
  guint n_trials = 0;
  for (guint i = 0; i < doubts->len; i++) {
    const RsDoubt *doubt = doubts->pdata[i];
    const RsQuestion *question = rs_error_get_question(doubt->question);
    gboolean matters = !doubt->assumed;
    for (guint choice = 0;
         !matters && !is_put_already(job, doubts, i) && choice < question->choices->len; choice++) {
      RsOutcome other = {.pairs = G_MAXUINT64};
      if (doubt->assumed >> choice & 1)
        continue;
      if (n_trials++ < MAX_TRIALS &&
          !try_answer(job, question, g_array_index(question->choices, RsChoice, choice).value,
                      &other, error))
        return FALSE;
      matters = other.pairs != outcome.pairs || other.digest != outcome.digest;
    }
    if (matters) {
      g_propagate_error(error, g_error_copy(doubt->question));
      return FALSE;
    }
  }
  return TRUE;
}
