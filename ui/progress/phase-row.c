#include "progress/phase-row.h"

#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsPhaseRow {
  GtkBox parent_instance;
  GtkLabel *title, *details;
  GtkProgressBar *bar;
  GtkWidget *done_mark;
};

G_DEFINE_FINAL_TYPE(RsPhaseRow, rs_phase_row, GTK_TYPE_BOX)

static void rs_phase_row_class_init(RsPhaseRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/progress/phase-row.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPhaseRow, title);
  gtk_widget_class_bind_template_child(widget_class, RsPhaseRow, details);
  gtk_widget_class_bind_template_child(widget_class, RsPhaseRow, bar);
  gtk_widget_class_bind_template_child(widget_class, RsPhaseRow, done_mark);
}

static void rs_phase_row_init(RsPhaseRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* Only what differs is set, since whatever is set is drawn again. */
static void set_text(GtkLabel *label, const char *text) {
  if (!g_str_equal(gtk_label_get_text(label), text))
    gtk_label_set_text(label, text);
}

static void show(RsPhaseRow *self, const RsPhase *phase, const char *details) {
  g_autofree char *title = rs_phase_get_title(phase);
  set_text(self->title, title);
  set_text(self->details, details);
  double fraction = rs_phase_get_fraction(phase);
  if (fraction != gtk_progress_bar_get_fraction(self->bar))
    gtk_progress_bar_set_fraction(self->bar, fraction);
  gtk_widget_set_visible(self->done_mark, phase->finished);
}

void rs_phase_row_show(RsPhaseRow *self, const RsPhase *phase) {
  g_autofree char *details = rs_phase_describe(phase);
  show(self, phase, details);
}

void rs_phase_row_show_waiting(RsPhaseRow *self, RsPhase phase) {
  show(self, &phase, _("Waiting"));
}
