#include "resolve/work-panel.h"

#include "model/task.h"
#include "progress/latest-phase.h"
#include "resolve/decider.h"
#include "style.h"

#define TICK_MS 100

struct _RsWorkPanel {
  GtkBox parent_instance;

  GtkLabel *title, *details;
  GtkProgressBar *bar;

  RsTaskSlot fetch;
  guint timer;
};

G_DEFINE_FINAL_TYPE(RsWorkPanel, rs_work_panel, GTK_TYPE_BOX)

void rs_proposal_let_go(gpointer proposal) {
  rs_task_let_go((GDestroyNotify)rs_proposal_unref, proposal);
}

static gboolean tick(gpointer data) {
  RsWorkPanel *self = data;
  rs_show_latest_phase(rs_task_get_progress(&self->fetch), self->bar, self->details, "");
  return G_SOURCE_CONTINUE;
}

static void on_cancel(RsWorkPanel *self) {
  rs_task_interrupt(&self->fetch);
}

static void stop(RsWorkPanel *self) {
  rs_task_cancel(&self->fetch);
  g_clear_handle_id(&self->timer, g_source_remove);
}

typedef struct {
  RsWork work;
  RsReview *review;
  GError *error;
} Request;

static gboolean run(gpointer data, RsViewReader *reader, RsProgress *progress, GError **error) {
  Request *request = data;
  request->work.run(&request->work, request->review, progress, &request->error);
  return TRUE;
}

static void finish(gpointer owner, gpointer data) {
  Request *request = data;
  stop(owner);
  request->work.done(gtk_widget_get_root(owner), &request->work, request->error);
}

static void clear_request(gpointer data) {
  Request *request = data;
  rs_proposal_let_go(request->work.proposal);
  g_free(request->work.path);
  g_clear_error(&request->error);
}

static const RsTaskKind WORK = {sizeof(Request), run, finish, clear_request, .lengthy = TRUE};

void rs_work_panel_start(RsWorkPanel *self, const char *title, RsBrowser *browser,
                         const RsWork *work) {
  stop(self);
  gtk_label_set_text(self->title, title);
  rs_task_start(&self->fetch, &WORK, self, browser,
                &(Request){*work, rs_browser_get_review(browser)});
  self->timer = g_timeout_add(TICK_MS, tick, self);
  tick(self);
}

static void unroot(GtkWidget *widget) {
  stop(RS_WORK_PANEL(widget));
  GTK_WIDGET_CLASS(rs_work_panel_parent_class)->unroot(widget);
}

static void rs_work_panel_class_init(RsWorkPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unroot = unroot;
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("work-panel"));
  gtk_widget_class_bind_template_child(widget_class, RsWorkPanel, title);
  gtk_widget_class_bind_template_child(widget_class, RsWorkPanel, details);
  gtk_widget_class_bind_template_child(widget_class, RsWorkPanel, bar);
  gtk_widget_class_bind_template_callback(widget_class, on_cancel);
}

static void rs_work_panel_init(RsWorkPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
