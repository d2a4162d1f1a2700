#pragma once

#include "model/document.h"
#include "model/running-job.h"
#include "progress/progress-panel.h"
#include "window/header.h"
#include "window/window.h"

typedef enum { START, OPENING, PREVIEW, TABLE, WORKING, RESULTS, FAILURE, N_PAGES } Page;

struct _RsWindow {
  AdwApplicationWindow parent_instance;
  RsHeader *header;
  GtkWidget *outdated_notice, *body;
  RsProgressPanel *progress; /* NULL until the first job */
  GtkWidget *pages[N_PAGES]; /* each is built when it is first needed */
  Page page;
  RsDocument *document;
  RsRunningJob *check;
};

/* window.c */
void rs_window_put_page(RsWindow *self, Page page, gpointer widget);
void rs_window_show_page(RsWindow *self, Page page);
void rs_window_show_preview(RsWindow *self);
void rs_window_show_failure(RsWindow *self, const char *title, const GError *error);
void rs_window_update_frame(RsWindow *self);
gboolean rs_window_is_running(RsWindow *self);
void rs_window_start_check(RsWindow *self, gboolean insist);
void rs_window_drop_check(RsWindow *self);

/* window-document.c */
void rs_window_drop_document(RsWindow *self);

/* window-actions.c */
void rs_window_add_actions(RsWindow *self);
