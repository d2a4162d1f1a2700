#include "model/running-job.h"

#include "job/job.h"
#include "model/task.h"

/* Each tick redraws, on processors that the job needs. */
#define TICK_MS 250
/* The first conflict does not wait for the next tick. */
#define LOOK_MS 10

/* All that may take long to free. */
typedef struct {
  RsInputs *inputs;
  RsTuning tuning;
  char *scratch_folder;
  gboolean insist;
  RsProgress *progress;
  RsJob *job;          /* set by the worker */
  RsOrderOptions sort; /* if there are no inputs */
  RsOrdered *ordered;  /* set by the worker */
} Work;

struct _RsRunningJob {
  GObject parent_instance;
  Work *work;
  RsTaskSlot task;
  GCancellable *cancellable;
  guint timer; /* 0 once the job has ended */
  gint64 last_tick;
  gboolean has_conflicts;
};

G_DEFINE_FINAL_TYPE(RsRunningJob, rs_running_job, G_TYPE_OBJECT)

enum { TICK, FINISHED, N_SIGNALS };
static guint signals[N_SIGNALS];

GQuark rs_short_of_space_quark(void) {
  return g_quark_from_static_string("rs-short-of-space");
}

static gboolean check_space(RsPlan plan, RsScratch *scratch, GError **error) {
  g_autofree char *shortage = rs_plan_describe_shortage(&plan, rs_scratch_get_free_space(scratch));
  if (shortage)
    g_set_error_literal(error, RS_SHORT_OF_SPACE, 0, shortage);
  return !shortage;
}

/* The job has sources and scratch space of its own, which go when its result does. */
static gboolean do_work(Work *work, GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(work->scratch_folder);
  g_autoptr(GPtrArray) sources = rs_inputs_open(work->inputs, scratch, work->progress, error);
  RsJobOptions options = {.sources = sources,
                          .rules = work->inputs->rules,
                          .scratch = scratch,
                          .tuning = work->tuning,
                          .keep = RS_KEEP_ALL};
  if (!sources || (!work->insist && !check_space(rs_job_plan(sources, options.rules, &work->tuning),
                                                 scratch, error)))
    return FALSE;
  RsJob *job = rs_job_new(&options, work->progress);
  g_atomic_pointer_set(&work->job, job);
  return rs_job_run(job, error);
}

static gboolean do_sort(Work *work, GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(work->scratch_folder);
  RsOrderOptions options = work->sort;
  options.scratch = scratch;
  options.tuning = work->tuning;
  if (work->insist || check_space(rs_order_plan(&options), scratch, error))
    work->ordered = rs_order_run(&options, work->progress, error);
  return work->ordered != NULL;
}

static gboolean run(gpointer request, RsViewReader *reader, RsProgress *unused, GError **error) {
  Work *work = *(Work **)request;
  return (work->inputs ? do_work : do_sort)(work, error);
}

static void free_work(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->job, rs_job_free);
  rs_progress_unref(work->progress);
  g_clear_pointer(&work->inputs, rs_inputs_free);
  g_clear_pointer(&work->ordered, rs_ordered_unref);
  g_clear_pointer(&work->sort.tables, rs_tables_unref);
  g_free((gpointer)work->sort.keys);
  g_free(work->scratch_folder);
  g_free(work);
}

/* A job that ends just as it is cancelled counts as cancelled. */
static void on_ended(gpointer owner, const GError *error) {
  g_autoptr(RsRunningJob) self = owner;
  g_autoptr(GError) cancelled = NULL;
  g_cancellable_set_error_if_cancelled(self->cancellable, &cancelled);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_signal_emit(self, signals[FINISHED], 0, cancelled ? cancelled : error);
}

static void on_done(gpointer owner, gpointer request) {
  on_ended(owner, NULL);
}

static const RsTaskKind JOB = {sizeof(Work *), run, on_done, .failed = on_ended};

static gboolean on_timer(gpointer data) {
  RsRunningJob *self = data;
  RsResult *result = rs_running_job_get_result(self);
  const gboolean had_conflicts = self->has_conflicts;
  self->has_conflicts = result && rs_result_get_counts(result).groups > 0;
  const gint64 now = g_get_monotonic_time();
  if (self->has_conflicts != had_conflicts ||
      now - self->last_tick >= TICK_MS * G_TIME_SPAN_MILLISECOND) {
    self->last_tick = now;
    g_signal_emit(self, signals[TICK], 0);
  }
  return G_SOURCE_CONTINUE;
}

static void finalize(GObject *object) {
  RsRunningJob *self = RS_RUNNING_JOB(object);
  rs_task_let_go(free_work, self->work);
  g_object_unref(self->cancellable);
  G_OBJECT_CLASS(rs_running_job_parent_class)->finalize(object);
}

static void rs_running_job_class_init(RsRunningJobClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  signals[TICK] = g_signal_new("tick", RS_TYPE_RUNNING_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new("finished", RS_TYPE_RUNNING_JOB, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void rs_running_job_init(RsRunningJob *self) {
  self->cancellable = g_cancellable_new();
}

static RsRunningJob *start(RsInputs *inputs, RsOrderOptions sort, const RsTuning *tuning,
                           gboolean insist) {
  RsRunningJob *self = g_object_new(RS_TYPE_RUNNING_JOB, NULL);
  Work *work = self->work = g_new(Work, 1);
  *work = (Work){inputs,
                 *tuning,
                 g_strdup(tuning->temp_dir),
                 insist,
                 rs_progress_new(self->cancellable, 0),
                 .sort = sort};
  work->tuning.temp_dir = work->scratch_folder;
  /* The phases are shown before the thread gets to say so. */
  if (rs_running_job_is_sort(self))
    rs_progress_set_only_sorts(work->progress);

  rs_task_start(&self->task, &JOB, g_object_ref(self), NULL, (gconstpointer)&work);
  self->last_tick = g_get_monotonic_time();
  self->timer = g_timeout_add(LOOK_MS, on_timer, self);
  return self;
}

RsRunningJob *rs_running_job_start(const RsInputs *inputs, const RsTuning *tuning,
                                   gboolean insist) {
  return start(rs_inputs_copy(inputs), (RsOrderOptions){0}, tuning, insist);
}

RsRunningJob *rs_running_job_start_sort(const RsOrderOptions *options, gboolean insist) {
  RsOrderOptions own = {rs_tables_ref(options->tables),
                        g_memdup2(options->keys, options->n_keys * sizeof *options->keys),
                        options->n_keys, options->unique};
  return start(NULL, own, &options->tuning, insist);
}

void rs_running_job_cancel(RsRunningJob *self) {
  g_cancellable_cancel(self->cancellable);
}

gboolean rs_running_job_is_sort(RsRunningJob *self) {
  return !self->work->inputs;
}

gboolean rs_running_job_is_running(RsRunningJob *self) {
  return self->timer != 0;
}

RsProgress *rs_running_job_get_progress(RsRunningJob *self) {
  return self->work->progress;
}

RsResult *rs_running_job_get_result(RsRunningJob *self) {
  RsJob *job = g_atomic_pointer_get(&self->work->job);
  return job ? rs_job_get_result(job) : NULL;
}

RsOrdered *rs_running_job_get_ordered(RsRunningJob *self) {
  return rs_running_job_is_running(self) ? NULL : self->work->ordered;
}
