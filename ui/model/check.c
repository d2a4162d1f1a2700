#include "model/check.h"

#include "job/job.h"
#include "model/errand.h"

/* Each tick redraws, on processors that the job needs. */
#define TICK_MS 250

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

struct _RsCheck {
  GObject parent_instance;
  Work *work;
  GCancellable *cancellable;
  guint timer; /* 0 once the job has ended */
};

G_DEFINE_FINAL_TYPE(RsCheck, rs_check, G_TYPE_OBJECT)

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
  if (!sources ||
      (!work->insist && !check_space(rs_job_plan(sources, &work->tuning), scratch, error)))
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

static void run_in_thread(GTask *task, gpointer self, gpointer work, GCancellable *cancellable) {
  GError *error = NULL;
  if ((((Work *)work)->inputs ? do_work : do_sort)(work, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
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

/* The task's reference may be dropped on its thread, so the check is kept by this one. */
static void on_finished(GObject *unused, GAsyncResult *result, gpointer check) {
  g_autoptr(RsCheck) self = check;
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_signal_emit(self, signals[FINISHED], 0, error);
}

static gboolean on_timer(gpointer self) {
  g_signal_emit(self, signals[TICK], 0);
  return G_SOURCE_CONTINUE;
}

static void finalize(GObject *object) {
  RsCheck *self = RS_CHECK(object);
  rs_errand_run(free_work, self->work);
  g_object_unref(self->cancellable);
  G_OBJECT_CLASS(rs_check_parent_class)->finalize(object);
}

static void rs_check_class_init(RsCheckClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  signals[TICK] =
      g_signal_new("tick", RS_TYPE_CHECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new("finished", RS_TYPE_CHECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void rs_check_init(RsCheck *self) {
  self->cancellable = g_cancellable_new();
}

static RsCheck *start(RsInputs *inputs, RsOrderOptions sort, const RsTuning *tuning,
                      gboolean insist) {
  RsCheck *self = g_object_new(RS_TYPE_CHECK, NULL);
  Work *work = self->work = g_new(Work, 1);
  *work = (Work){inputs,
                 *tuning,
                 g_strdup(tuning->temp_dir),
                 insist,
                 rs_progress_new(self->cancellable, 0),
                 .sort = sort};
  work->tuning.temp_dir = work->scratch_folder;
  /* The phases are shown before the thread gets to say so. */
  if (rs_check_is_sort(self))
    rs_progress_set_only_sorts(work->progress);

  g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_finished, g_object_ref(self));
  g_task_set_task_data(task, work, NULL);
  g_task_run_in_thread(task, run_in_thread);
  self->timer = g_timeout_add(TICK_MS, on_timer, self);
  return self;
}

RsCheck *rs_check_start(const RsInputs *inputs, const RsTuning *tuning, gboolean insist) {
  return start(rs_inputs_copy(inputs), (RsOrderOptions){0}, tuning, insist);
}

RsCheck *rs_check_start_sort(const RsOrderOptions *options, gboolean insist) {
  RsOrderOptions own = {rs_tables_ref(options->tables),
                        g_memdup2(options->keys, options->n_keys * sizeof *options->keys),
                        options->n_keys, options->unique};
  return start(NULL, own, &options->tuning, insist);
}

void rs_check_cancel(RsCheck *self) {
  g_cancellable_cancel(self->cancellable);
}

gboolean rs_check_is_sort(RsCheck *self) {
  return !self->work->inputs;
}

gboolean rs_check_is_running(RsCheck *self) {
  return self->timer != 0;
}

RsProgress *rs_check_get_progress(RsCheck *self) {
  return self->work->progress;
}

RsResult *rs_check_get_result(RsCheck *self) {
  RsJob *job = g_atomic_pointer_get(&self->work->job);
  return job ? rs_job_get_result(job) : NULL;
}

RsOrdered *rs_check_get_ordered(RsCheck *self) {
  return rs_check_is_running(self) ? NULL : self->work->ordered;
}
