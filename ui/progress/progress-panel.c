#include "progress/progress-panel.h"

#include "progress/phase-list.h"
#include "progress/phase-row.h"
#include "widgets.h"

struct _RsProgressPanel {
  AdwBin parent_instance;
  AdwClamp *clamp;
  GtkWidget *heading, *scroller, *cancel_button;
  RsPhaseList *phases;
  RsPhaseRow *current;
};

G_DEFINE_FINAL_TYPE(RsProgressPanel, rs_progress_panel, ADW_TYPE_BIN)

/* The current phase stays in sight, however many rounds there are. */
static void scroll_to_end(GtkAdjustment *adjustment) {
  gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(RS_PROGRESS_PANEL(widget)->cancel_button);
}

static void rs_progress_panel_class_init(RsProgressPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  g_type_ensure(RS_TYPE_PHASE_LIST);
  g_type_ensure(RS_TYPE_PHASE_ROW);
  gtk_widget_class_set_css_name(widget_class, "progresspanel");
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/progress/progress-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, clamp);

  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, heading);
  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, scroller);
  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, cancel_button);
  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, phases);
  gtk_widget_class_bind_template_child(widget_class, RsProgressPanel, current);
  gtk_widget_class_bind_template_callback(widget_class, scroll_to_end);
}

static void rs_progress_panel_init(RsProgressPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The button stays the same one throughout, so that it keeps the keyboard's focus. */
static void set_shape(RsProgressPanel *self, gboolean strip) {
  enum { PAGE_WIDTH = 680 };
  gtk_widget_set_vexpand(GTK_WIDGET(self), !strip);
  rs_set_css_class(self, "strip", strip);
  adw_clamp_set_maximum_size(self->clamp, strip ? G_MAXINT16 : PAGE_WIDTH);
  adw_clamp_set_tightening_threshold(self->clamp, adw_clamp_get_maximum_size(self->clamp));

  gtk_widget_set_visible(self->heading, !strip);
  gtk_widget_set_visible(self->scroller, !strip);
  gtk_widget_set_visible(GTK_WIDGET(self->current), strip);
}

void rs_progress_panel_show(RsProgressPanel *self, RsProgress *progress, gboolean as_strip) {
  if (as_strip != gtk_widget_get_visible(GTK_WIDGET(self->current)))
    set_shape(self, as_strip);
  if (!as_strip) {
    rs_phase_list_show(self->phases, progress);
    return;
  }
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  if (phases->len > 0)
    rs_phase_row_show(self->current, &g_array_index(phases, RsPhase, phases->len - 1));
}

void rs_progress_panel_set_heading(RsProgressPanel *self, const char *heading) {
  gtk_label_set_text(GTK_LABEL(self->heading), heading);
}
