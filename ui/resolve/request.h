/* One thing that a review is asked to do. Requests are queued: they are done in order, and even if
 * the window closes first, so no decision is lost on its way to the disk. */
#pragma once

#include "timetable/review/review.h"

typedef enum {
  RS_REQUEST_TRY, /* decides, unless there is something to warn of */
  RS_REQUEST_DECIDE,
  RS_REQUEST_DECIDE_TOGETHER,
  RS_REQUEST_UNDO,
  RS_REQUEST_REDO,
  RS_REQUEST_WITHDRAW,
  RS_REQUEST_FORGET,
  RS_REQUEST_REFRESH,
  RS_REQUEST_SET_LIKE,
} RsRequestKind;

typedef struct RsRequest RsRequest;

struct RsRequest {
  RsRequestKind kind;
  RsDecision decision;
  GArray *moves; /* of RsDecision */
  guint64 withdrawn;
  gboolean of_all_files;
  const char *column;

  char *warning;
  GError *error;  /* nothing was done */
  GError *unread; /* it was done, but the saved decisions cannot be read */
};

typedef void (*RsRequestDone)(gpointer owner, const RsRequest *request);

/* Copies `request`. `done` is called on the main thread, unless `cancellable` is cancelled by then.
 */
void rs_request_queue(const RsRequest *request, RsReview *review, GCancellable *cancellable,
                      RsRequestDone done, gpointer owner);
