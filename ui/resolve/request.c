#include "resolve/request.h"

#include "model/task.h"
#include "repair/suggest.h"

typedef struct {
  RsRequest request;
  char *note, *column;
  RsReview *review;
  RsRequestDone done;
} Queued;

static void try_deciding(RsRequest *request, RsReview *review) {
  g_autoptr(RsForecast) forecast = rs_review_foresee(review, &request->decision, &request->error);
  if (forecast && forecast->warning)
    request->warning = g_steal_pointer(&forecast->warning);
  else if (forecast)
    rs_review_decide(review, &request->decision, &request->error);
}

static void carry_out(RsRequest *request, RsReview *review, RsProgress *progress) {
  switch (request->kind) {
  case RS_REQUEST_TRY:
    try_deciding(request, review);
    break;
  case RS_REQUEST_DECIDE:
    rs_review_decide(review, &request->decision, &request->error);
    break;
  case RS_REQUEST_DECIDE_TOGETHER:
    rs_review_decide_together(review, (const RsDecision *)request->moves->data, request->moves->len,
                              &request->error);
    break;
  case RS_REQUEST_UNDO:
    rs_review_undo(review, &request->error);
    break;
  case RS_REQUEST_REDO:
    rs_review_redo(review, &request->error);
    break;
  case RS_REQUEST_WITHDRAW:
    rs_review_withdraw(review, request->withdrawn, &request->error);
    break;
  case RS_REQUEST_FORGET:
    rs_review_forget(review, request->of_all_files, &request->error);
    break;
  case RS_REQUEST_REFRESH:
    break;
  case RS_REQUEST_SET_LIKE:
    rs_review_set_like(review, request->column, progress, &request->error);
    break;
  }
  if (!request->error)
    rs_review_refresh(review, &request->unread);
}

static gboolean run(gpointer data, RsViewReader *reader, RsProgress *progress, GError **error) {
  Queued *queued = data;
  carry_out(&queued->request, queued->review, progress);
  rs_review_unref(queued->review);
  return TRUE;
}

static void report(gpointer owner, gpointer data) {
  const Queued *queued = data;
  queued->done(owner, &queued->request);
}

static void clear_queued(gpointer data) {
  Queued *queued = data;
  g_clear_error(&queued->request.error);
  g_clear_error(&queued->request.unread);
  g_free(queued->request.warning);
  g_clear_pointer(&queued->request.moves, g_array_unref);
  g_free(queued->note);
  g_free(queued->column);
}

void rs_request_queue(const RsRequest *request, RsReview *review, GCancellable *cancellable,
                      RsRequestDone done, gpointer owner) {
  static const RsTaskKind kind = {sizeof(Queued), run, report, clear_queued};
  Queued queued = {*request, g_strdup(request->decision.note), g_strdup(request->column),
                   rs_review_ref(review), done};
  queued.request.decision.note = queued.note;
  queued.request.column = queued.column;
  queued.request.moves = request->moves ? g_array_copy(request->moves) : NULL;
  rs_task_queue(&kind, owner, cancellable, &queued);
}
