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

void rs_notices_let_go(gpointer notices) {
  rs_task_let_go((GDestroyNotify)rs_notices_unref, notices);
}

gboolean rs_work_plan(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  work->proposal = rs_proposal_new(review, &work->options, progress, error);
  return work->proposal != NULL;
}

void rs_work_panel_lay_in_line(RsWorkPanel *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_HORIZONTAL, "halign", GTK_ALIGN_FILL, "hexpand",
               TRUE, NULL);
  g_object_set(self->title, "wrap", FALSE, "css-classes", NULL, NULL);
  g_object_set(self->bar, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_hide(GTK_WIDGET(self->details));
  gtk_widget_remove_css_class(GTK_WIDGET(self), "dialog-page");
  gtk_widget_remove_css_class(gtk_widget_get_last_child(GTK_WIDGET(self)), "pill");
}

static gboolean tick(gpointer data) {
  RsWorkPanel *self = data;
  rs_show_latest_phase(rs_task_get_progress(&self->fetch), self->bar, self->details, "");
  return G_SOURCE_CONTINUE;
}

static void on_cancel(RsWorkPanel *self) {
  rs_task_interrupt(&self->fetch);
}

void rs_work_panel_stop(RsWorkPanel *self) {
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
  rs_work_panel_stop(owner);
  request->work.done(request->work.owner, &request->work, request->error);
}

static void clear_request(gpointer data) {
  Request *request = data;
  rs_proposal_let_go(request->work.proposal);
  rs_notices_let_go(request->work.notices);
  g_free(request->work.path);
  rs_repair_options_clear(&request->work.options);
  g_clear_error(&request->error);
}

static const RsTaskKind WORK = {sizeof(Request), run, finish, clear_request, .lengthy = TRUE};

void rs_work_panel_start(RsWorkPanel *self, const char *title, RsBrowser *browser,
                         const RsWork *work) {
  rs_work_panel_stop(self);
  gtk_label_set_text(self->title, title);
  rs_task_start(&self->fetch, &WORK, self, browser,
                &(Request){*work, rs_browser_get_review(browser)});
  self->timer = g_timeout_add(TICK_MS, tick, self);
  tick(self);
}

static void unroot(GtkWidget *widget) {
  rs_work_panel_stop(RS_WORK_PANEL(widget));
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
