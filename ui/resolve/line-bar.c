#include "resolve/line-bar.h"

#include "resolve/advice.h"
#include "resolve/offers.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_TIMES 3

struct _RsLineBar {
  GtkBox parent_instance;

  GtkLabel *hint;
  GtkWidget *times, *refuse_button, *pin_button;

  RsDecider *decider;
  guint64 position, new_room;
  RsTaskSlot fetch;
  RsAdvice advice;
};

G_DEFINE_FINAL_TYPE(RsLineBar, rs_line_bar, GTK_TYPE_BOX)

static void forget(RsLineBar *self) {
  rs_task_cancel(&self->fetch);
  rs_advice_clear(&self->advice);
}

static void take_advice(gpointer owner, gpointer request) {
  RsLineBar *self = owner;
  rs_advice_take(&self->advice, request);
  rs_offers_show_times(self->times, "line.take-time", &self->advice);
  const RsSuggestions *found = self->advice.suggestions;
  gtk_label_set_text(self->hint, found->lock ? found->lock
                                 : found->times->len
                                     ? _("The plan changes no time. You can choose a free one:")
                                     : _("There is no free time nearby."));
}

static const RsTaskKind ADVICE = {sizeof(RsAdvice), rs_advice_read, take_advice, rs_advice_clear,
                                  .lengthy = TRUE};

void rs_line_bar_show(RsLineBar *self, RsDecider *decider, const RsShownChange *line) {
  const gboolean moves = line && line->action == RS_ACTION_MOVE;
  const gboolean is_left = line && line->action == RS_ACTION_NONE;
  forget(self);
  self->decider = decider;
  self->position = line ? line->position : RS_NONE;
  self->new_room = line ? line->new_room : RS_NONE;
  gtk_widget_hide(self->times);
  gtk_widget_set_sensitive(self->refuse_button, moves);
  gtk_widget_set_sensitive(self->pin_button, moves);
  gtk_widget_set_visible(self->refuse_button, !is_left);
  gtk_widget_set_visible(self->pin_button, !is_left);
  gtk_label_set_text(
      self->hint,
      is_left ? _("Looking for free times…")
      : moves ? _("If this move will not do, the plan is made again.")
              : _("No time is changed, and you can undo it all. Choose a line to change it."));
  if (!is_left)
    return;
  RsAdvice request = rs_advice_ask(decider, self->position, (RsSuggestQuery){0, MAX_TIMES});
  rs_task_start(&self->fetch, &ADVICE, self, rs_decider_get_browser(decider), &request);
}

static void on_refuse(RsLineBar *self) {
  rs_repair_options_refuse(rs_decider_get_options(self->decider), self->position, self->new_room);
  rs_decider_announce(self->decider);
}

static void on_pin(RsLineBar *self) {
  rs_repair_options_pin(rs_decider_get_options(self->decider), self->position);
  rs_decider_announce(self->decider);
}

static void take_time(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsLineBar *self = RS_LINE_BAR(widget);
  const RsSuggestions *found = self->advice.suggestions;
  guint index = g_variant_get_uint32(parameter);
  if (!found || index >= found->times->len)
    return;
  RsDecision decision =
      rs_advice_retime(&self->advice, g_array_index(found->times, RsPeriod, index));
  rs_decider_decide(self->decider, &decision);
}

static void unroot(GtkWidget *widget) {
  forget(RS_LINE_BAR(widget));
  GTK_WIDGET_CLASS(rs_line_bar_parent_class)->unroot(widget);
}

static void rs_line_bar_class_init(RsLineBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unroot = unroot;
  gtk_widget_class_install_action(widget_class, "line.take-time", "u", take_time);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("line-bar"));
  gtk_widget_class_bind_template_child(widget_class, RsLineBar, hint);
  gtk_widget_class_bind_template_child(widget_class, RsLineBar, times);
  gtk_widget_class_bind_template_child(widget_class, RsLineBar, refuse_button);
  gtk_widget_class_bind_template_child(widget_class, RsLineBar, pin_button);
  gtk_widget_class_bind_template_callback(widget_class, on_refuse);
  gtk_widget_class_bind_template_callback(widget_class, on_pin);
}

static void rs_line_bar_init(RsLineBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
