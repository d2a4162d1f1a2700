#include "resolve/step.h"

#include "model/errand.h"
#include "repair/suggest.h"

typedef struct {
  RsDeskStep step;
  char *note, *column;
  RsReview *review;
  GCancellable *cancellable;
  RsStepDone done;
  gpointer owner;
} Errand;

static void try_deciding(RsDeskStep *step, RsReview *review) {
  g_autoptr(RsForecast) forecast = rs_review_foresee(review, &step->decision, &step->error);
  if (forecast && forecast->warning)
    step->warning = g_steal_pointer(&forecast->warning);
  else if (forecast)
    rs_review_decide(review, &step->decision, &step->error);
}

static void carry_out(RsDeskStep *step, RsReview *review, RsProgress *progress) {
  switch (step->kind) {
  case RS_STEP_TRY:
    try_deciding(step, review);
    break;
  case RS_STEP_DECIDE:
    rs_review_decide(review, &step->decision, &step->error);
    break;
  case RS_STEP_UNDO:
    rs_review_undo(review, &step->error);
    break;
  case RS_STEP_REDO:
    rs_review_redo(review, &step->error);
    break;
  case RS_STEP_WITHDRAW:
    rs_review_withdraw(review, step->withdrawn, &step->error);
    break;
  case RS_STEP_FORGET:
    rs_review_forget(review, step->of_all_files, &step->error);
    break;
  case RS_STEP_REFRESH:
    break;
  case RS_STEP_SET_LIKE:
    rs_review_set_like(review, step->column, progress, &step->error);
    break;
  }
  if (!step->error)
    rs_review_refresh(review, &step->unread);
}

static gboolean report(gpointer data) {
  g_autofree Errand *errand = data;
  if (!g_cancellable_is_cancelled(errand->cancellable))
    errand->done(errand->owner, &errand->step);
  g_object_unref(errand->cancellable);
  g_clear_error(&errand->step.error);
  g_clear_error(&errand->step.unread);
  g_free(errand->step.warning);
  g_free(errand->note);
  g_free(errand->column);
  return G_SOURCE_REMOVE;
}

static void run(gpointer data) {
  Errand *errand = data;
  g_autoptr(RsProgress) progress = rs_progress_new(errand->cancellable, 0);
  carry_out(&errand->step, errand->review, progress);
  rs_review_unref(errand->review);
  g_idle_add_full(G_PRIORITY_DEFAULT, report, errand, NULL);
}

void rs_step_take(const RsDeskStep *step, RsReview *review, GCancellable *cancellable,
                  RsStepDone done, gpointer owner) {
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){*step,
                     g_strdup(step->decision.note),
                     g_strdup(step->column),
                     rs_review_ref(review),
                     g_object_ref(cancellable),
                     done,
                     owner};
  errand->step.decision.note = errand->note;
  errand->step.column = errand->column;
  rs_errand_run(run, errand);
}
