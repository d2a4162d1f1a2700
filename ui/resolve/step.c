#include "resolve/step.h"

#include "model/task.h"
#include "repair/suggest.h"

typedef struct {
  RsDeskStep step;
  char *note, *column;
  RsReview *review;
  RsStepDone done;
} Request;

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

static gboolean run(gpointer data, RsViewReader *reader, RsProgress *progress, GError **error) {
  Request *request = data;
  carry_out(&request->step, request->review, progress);
  rs_review_unref(request->review);
  return TRUE;
}

static void report(gpointer owner, gpointer data) {
  const Request *request = data;
  request->done(owner, &request->step);
}

static void clear_request(gpointer data) {
  Request *request = data;
  g_clear_error(&request->step.error);
  g_clear_error(&request->step.unread);
  g_free(request->step.warning);
  g_free(request->note);
  g_free(request->column);
}

void rs_step_take(const RsDeskStep *step, RsReview *review, GCancellable *cancellable,
                  RsStepDone done, gpointer owner) {
  static const RsTaskKind kind = {sizeof(Request), run, report, clear_request};
  Request request = {*step, g_strdup(step->decision.note), g_strdup(step->column),
                     rs_review_ref(review), done};
  request.step.decision.note = request.note;
  request.step.column = request.column;
  rs_task_queue(&kind, owner, cancellable, &request);
}
