/* One thing that a review is asked to do. Steps are queued: they are done in order, and even if
 * the window closes first, so no decision is lost on its way to the disk. */
#pragma once

#include "timetable/review/review.h"

typedef enum {
  RS_STEP_TRY, /* decides, unless there is something to warn of */
  RS_STEP_DECIDE,
  RS_STEP_UNDO,
  RS_STEP_REDO,
  RS_STEP_WITHDRAW,
  RS_STEP_FORGET,
  RS_STEP_REFRESH,
  RS_STEP_SET_LIKE,
} RsStepKind;

typedef struct RsDeskStep RsDeskStep;

struct RsDeskStep {
  RsStepKind kind;
  RsDecision decision;
  guint64 withdrawn;
  gboolean of_all_files;
  const char *column;

  char *warning;
  GError *error;  /* nothing was done */
  GError *unread; /* it was done, but the saved decisions cannot be read */
};

typedef void (*RsStepDone)(gpointer owner, const RsDeskStep *step);

/* Copies `step`. `done` is called on the main thread, unless `cancellable` is cancelled by then. */
void rs_step_take(const RsDeskStep *step, RsReview *review, GCancellable *cancellable,
                  RsStepDone done, gpointer owner);
