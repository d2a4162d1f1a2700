/* Does one long piece of work on a review off the main thread, showing its progress and Cancel. */
#pragma once

#include "export/notices/notices.h"
#include "model/task.h"

#define RS_TYPE_WORK_PANEL (rs_work_panel_get_type())
G_DECLARE_FINAL_TYPE(RsWorkPanel, rs_work_panel, RS, WORK_PANEL, GtkBox)

typedef struct RsWork RsWork;

struct RsWork {
  gboolean (*run)(RsWork *work, RsReview *review, RsProgress *progress, GError **error);
  /* On the main thread, with `owner`; not if the panel's window has closed, or other work has
   * begun. `error` is NULL if it went well. */
  void (*done)(gpointer owner, RsWork *work, const GError *error);
  gpointer owner;

  /* Whichever of these it needs. The work owns them. */
  RsProposal *proposal;
  RsNotices *notices;
  char *path;
  RsRepairOptions options;
  gboolean replace;
};

/* Cancels the work before. The browser must have its review. */
void rs_work_panel_start(RsWorkPanel *self, const char *title, RsBrowser *browser,
                         const RsWork *work);
void rs_work_panel_stop(RsWorkPanel *self);
/* For a panel that stands in a bar, not alone on a page. */
void rs_work_panel_lay_in_line(RsWorkPanel *self);

/* A `run` that makes the proposal, under the options. */
gboolean rs_work_plan(RsWork *work, RsReview *review, RsProgress *progress, GError **error);

/* As their unref functions, which may wait for the disk; NULL is allowed. */
void rs_proposal_let_go(gpointer proposal);
void rs_notices_let_go(gpointer notices);
