#include "resolve/reshuffle-offer.h"

#include "resolve/work-panel.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsReshuffleOffer {
  GtkBox parent_instance;

  RsWorkPanel *work;
  GtkLabel *words;
  GtkWidget *take_button, *leave_button;

  RsProposal *plan, *reshuffled;
};

G_DEFINE_FINAL_TYPE(RsReshuffleOffer, rs_reshuffle_offer, GTK_TYPE_BOX)

/* With no `words` it hides, unless `shown` is the work panel. */
static void show_part(RsReshuffleOffer *self, gpointer shown, const char *words) {
  GtkWidget *const parts[] = {GTK_WIDGET(self->work), self->take_button, self->leave_button};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_widget_set_visible(parts[i], parts[i] == shown);
  gtk_label_set_text(self->words, words ? words : "");
  gtk_widget_set_visible(GTK_WIDGET(self->words), words != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), words || shown == self->work);
}

static void on_found(gpointer owner, RsWork *work, const GError *error) {
  RsReshuffleOffer *self = owner;
  g_autofree char *gain = error ? NULL : rs_proposal_describe_gain(self->plan, work->proposal);
  if (gain)
    self->reshuffled = g_steal_pointer(&work->proposal);
  if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_part(self, NULL, error->message);
  else
    show_part(self, self->take_button, gain);
}

static void forget(RsReshuffleOffer *self) {
  rs_proposal_let_go(g_steal_pointer(&self->plan));
  rs_proposal_let_go(g_steal_pointer(&self->reshuffled));
}

void rs_reshuffle_offer_follow(RsReshuffleOffer *self, RsDecider *decider, RsProposal *plan,
                               const RsRepairOptions *options) {
  rs_work_panel_stop(self->work);
  forget(self);
  if (!plan || !rs_proposal_may_gain(plan)) {
    show_part(
        self, self->leave_button,
        plan && options->reshuffle
            ? _("This is a reshuffle: bookings that are in no conflict move too, to make room.")
            : NULL);
    return;
  }
  self->plan = rs_proposal_ref(plan);
  RsWork work = {rs_work_plan, on_found, self, .options = rs_repair_options_copy(options)};
  work.options.reshuffle = TRUE;
  rs_work_panel_start(self->work, _("Would moving more bookings help?"),
                      rs_decider_get_browser(decider), &work);
  show_part(self, self->work, NULL);
}

RsProposal *rs_reshuffle_offer_steal(RsReshuffleOffer *self) {
  return g_steal_pointer(&self->reshuffled);
}

static void on_clicked(RsReshuffleOffer *self, GtkWidget *button) {
  g_signal_emit_by_name(self, button == self->take_button ? "taken" : "left");
}

static void finalize(GObject *object) {
  forget(RS_RESHUFFLE_OFFER(object));
  G_OBJECT_CLASS(rs_reshuffle_offer_parent_class)->finalize(object);
}

static void rs_reshuffle_offer_class_init(RsReshuffleOfferClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  rs_add_signal(class, "taken");
  rs_add_signal(class, "left");
  g_type_ensure(RS_TYPE_WORK_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("reshuffle-offer"));
  gtk_widget_class_bind_template_child(widget_class, RsReshuffleOffer, work);
  gtk_widget_class_bind_template_child(widget_class, RsReshuffleOffer, words);
  gtk_widget_class_bind_template_child(widget_class, RsReshuffleOffer, take_button);
  gtk_widget_class_bind_template_child(widget_class, RsReshuffleOffer, leave_button);
  gtk_widget_class_bind_template_callback(widget_class, on_clicked);
}

static void rs_reshuffle_offer_init(RsReshuffleOffer *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_work_panel_lay_in_line(self->work);
}
