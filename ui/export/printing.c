#include "export/printing.h"

#include <glib/gi18n-lib.h>

#define STATE_KEY "roomsort-printing"

/* GTK asks for one page at a time, and leaves its context alone until that is finished. */
typedef struct {
  RsReport *report;
  cairo_t *cr;
  guint page;
  double width, height;
  GError *error;
} Printing;

static void printing_free(gpointer data) {
  Printing *printing = data;
  rs_report_unref(printing->report);
  g_clear_error(&printing->error);
  g_free(printing);
}

static void draw(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  Printing *printing = data;
  g_task_return_boolean(task, !printing->error &&
                                  rs_report_draw_page(printing->report, printing->page,
                                                      printing->cr, printing->width,
                                                      printing->height, &printing->error));
}

/* As the task's source object, the operation could be freed on its thread. */
static void on_drawn(GObject *unused, GAsyncResult *outcome, gpointer data) {
  g_autoptr(GtkPrintOperation) operation = data;
  gtk_print_operation_draw_page_finish(operation);
  if (!g_task_propagate_boolean(G_TASK(outcome), NULL))
    gtk_print_operation_cancel(operation);
}

static void on_draw_page(GtkPrintOperation *operation, GtkPrintContext *context, int page,
                         Printing *printing) {
  printing->cr = gtk_print_context_get_cairo_context(context);
  printing->page = (guint)page;
  printing->width = gtk_print_context_get_width(context);
  printing->height = gtk_print_context_get_height(context);
  gtk_print_operation_set_defer_drawing(operation);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_drawn, g_object_ref(operation));
  g_task_set_task_data(task, printing, NULL);
  g_task_run_in_thread(task, draw);
}

GtkPrintOperation *rs_printing_new(RsReport *report) {
  GtkPrintOperation *operation = gtk_print_operation_new();
  Printing *printing = g_new0(Printing, 1);
  printing->report = rs_report_ref(report);
  g_object_set_data_full(G_OBJECT(operation), STATE_KEY, printing, printing_free);
  g_signal_connect(operation, "draw-page", G_CALLBACK(on_draw_page), printing);
  gtk_print_operation_set_job_name(operation, _("Booking conflicts"));
  gtk_print_operation_set_n_pages(operation, (int)rs_report_count_pages(report));
  /* The report has margins of its own. */
  gtk_print_operation_set_use_full_page(operation, TRUE);
  gtk_print_operation_set_embed_page_setup(operation, TRUE);
  return operation;
}

const GError *rs_printing_get_error(GtkPrintOperation *operation) {
  const Printing *printing = g_object_get_data(G_OBJECT(operation), STATE_KEY);
  return printing->error;
}
