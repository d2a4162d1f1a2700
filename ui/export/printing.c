#include "export/printing.h"

#include "model/task.h"

#include <glib/gi18n-lib.h>

#define STATE_KEY "roomsort-printing"

/* GTK asks for one page at a time, and leaves its context alone until that is finished. */
typedef struct {
  RsReport *report;
  cairo_t *cr;
  guint page;
  double width, height;
  GError *error;
  RsTaskSlot drawing;
} Printing;

static void printing_free(gpointer data) {
  Printing *printing = data;
  rs_report_unref(printing->report);
  g_clear_error(&printing->error);
  g_free(printing);
}

static gboolean draw(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error) {
  Printing *printing = *(Printing **)request;
  if (!printing->error)
    rs_report_draw_page(printing->report, printing->page, printing->cr, printing->width,
                        printing->height, &printing->error);
  return TRUE;
}

static void on_drawn(gpointer owner, gpointer request) {
  g_autoptr(GtkPrintOperation) operation = owner;
  gtk_print_operation_draw_page_finish(operation);
  if (rs_printing_get_error(operation))
    gtk_print_operation_cancel(operation);
}

static const RsTaskKind DRAWING = {sizeof(Printing *), draw, on_drawn};

static void on_draw_page(GtkPrintOperation *operation, GtkPrintContext *context, int page,
                         Printing *printing) {
  printing->cr = gtk_print_context_get_cairo_context(context);
  printing->page = (guint)page;
  printing->width = gtk_print_context_get_width(context);
  printing->height = gtk_print_context_get_height(context);
  gtk_print_operation_set_defer_drawing(operation);
  rs_task_start(&printing->drawing, &DRAWING, g_object_ref(operation), NULL,
                (gconstpointer)&printing);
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
