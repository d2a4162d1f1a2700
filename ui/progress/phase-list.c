#include "progress/phase-list.h"

#include "progress/phase-row.h"

struct _RsPhaseList {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE(RsPhaseList, rs_phase_list, GTK_TYPE_BOX)

static void rs_phase_list_class_init(RsPhaseListClass *class) {}

static void rs_phase_list_init(RsPhaseList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
}

/* Rows are used again from tick to tick. `next` is the first that has not been. */
static RsPhaseRow *take_row(RsPhaseList *self, GtkWidget **next) {
  GtkWidget *row = *next;
  if (!row) {
    row = g_object_new(RS_TYPE_PHASE_ROW, NULL);
    gtk_box_append(GTK_BOX(self), row);
  }
  *next = gtk_widget_get_next_sibling(row);
  return RS_PHASE_ROW(row);
}

void rs_phase_list_show(RsPhaseList *self, RsProgress *progress) {
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  GtkWidget *next = gtk_widget_get_first_child(GTK_WIDGET(self));
  gboolean final_begun = FALSE;
  for (guint i = 0; i < phases->len; i++) {
    const RsPhase *phase = &g_array_index(phases, RsPhase, i);
    rs_phase_row_show(take_row(self, &next), phase);
    final_begun |= phase->kind == RS_PHASE_FINAL_MERGE;
  }
  if (phases->len == 0)
    rs_phase_row_show_waiting(take_row(self, &next), rs_progress_foresee(progress, RS_PHASE_READ));
  if (!final_begun)
    rs_phase_row_show_waiting(take_row(self, &next),
                              rs_progress_foresee(progress, RS_PHASE_FINAL_MERGE));
  while (next)
    gtk_box_remove(GTK_BOX(self), GTK_WIDGET(take_row(self, &next)));
}
