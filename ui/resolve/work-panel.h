/* Does one long piece of work on a review off the main thread, showing its progress and Cancel. */
#pragma once

#include "model/task.h"
#include "repair/proposal.h"

#define RS_TYPE_WORK_PANEL (rs_work_panel_get_type())
G_DECLARE_FINAL_TYPE(RsWorkPanel, rs_work_panel, RS, WORK_PANEL, GtkBox)

typedef struct RsWork RsWork;

struct RsWork {
  gboolean (*run)(RsWork *work, RsReview *review, RsProgress *progress, GError **error);
  /* On the main thread, with the panel's window; not if that has closed, or other work has begun.
   * `error` is NULL if it went well. */
  void (*done)(gpointer window, RsWork *work, const GError *error);

  /* Whichever of these it needs. The work owns them. */
  RsProposal *proposal;
  char *path;
  RsKeepRule keep;
  gboolean replace;
};

/* Cancels the work before. The browser must have its review. */
void rs_work_panel_start(RsWorkPanel *self, const char *title, RsBrowser *browser,
                         const RsWork *work);

/* As rs_proposal_unref(), which may wait for the disk; NULL is allowed. */
void rs_proposal_let_go(gpointer proposal);
