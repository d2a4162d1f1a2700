#include "preview/tuning-bar.h"

#include "preferences/number-field.h"
#include "preview/preview-words.h"
#include "style.h"

#define CHUNK_STEP 10000

struct _RsTuningBar {
  GtkBox parent_instance;
  GtkLabel *plan_label, *space_label;
  GtkSpinButton *chunk_field, *fan_in_field;
};

G_DEFINE_FINAL_TYPE(RsTuningBar, rs_tuning_bar, GTK_TYPE_BOX)

static void rs_tuning_bar_class_init(RsTuningBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/tuning-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, RsTuningBar, plan_label);
  gtk_widget_class_bind_template_child(widget_class, RsTuningBar, space_label);
  gtk_widget_class_bind_template_child(widget_class, RsTuningBar, chunk_field);
  gtk_widget_class_bind_template_child(widget_class, RsTuningBar, fan_in_field);
}

static void rs_tuning_bar_init(RsTuningBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_number_field_bind(self->chunk_field, "chunk-rows", 1, CHUNK_STEP);
  rs_number_field_bind(self->fan_in_field, "fan-in", RS_MIN_FAN_IN, 1);
}

void rs_tuning_bar_show(RsTuningBar *self, const RsPlan *plan, guint64 free_space) {
  g_autofree char *words = rs_preview_describe_plan(plan);
  g_autofree char *shortage = rs_plan_describe_shortage(plan, free_space);
  gtk_label_set_text(self->plan_label, words);
  gtk_label_set_text(self->space_label, shortage ? shortage : "");
  gtk_widget_set_visible(GTK_WIDGET(self->space_label), shortage != NULL);
}
