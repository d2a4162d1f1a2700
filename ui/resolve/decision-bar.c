#include "resolve/decision-bar.h"

#include "base/error.h"
#include "base/words.h"
#include "resolve/decisions-dialog.h"
#include "resolve/plan-dialog.h"
#include "resolve/save-dialog.h"
#include "resolve/tally.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsDecisionBar {
  GtkBox parent_instance;

  GtkWidget *trouble, *afresh_button, *tools;
  GtkLabel *failure, *status;
  GtkButton *caused_button;

  guint next_caused;
};

G_DEFINE_FINAL_TYPE(RsDecisionBar, rs_decision_bar, GTK_TYPE_BOX)

static void show_failure(RsDecisionBar *self, RsDecider *decider) {
  const GError *error = rs_decider_get_failure(decider);
  /* Translators: %s is the reason, in whole sentences. */
  g_autofree char *text =
      g_strdup_printf(_("Your saved decisions cannot be read. %s"), error ? error->message : "");
  gtk_label_set_text(self->failure, text);
  gtk_widget_set_visible(self->trouble, error != NULL);
  gtk_widget_set_visible(self->afresh_button, g_error_matches(error, RS_ERROR, RS_ERROR_INPUT) &&
                                                  !rs_decider_get_review(decider));
}

static void show_counts(RsDecisionBar *self, const RsReviewCounts *counts) {
  g_autofree char *tally = rs_tally_decisions(counts);
  gtk_label_set_text(self->status,
                     *tally ? tally
                            : _("Decisions are kept as you go. Your own file is never changed."));
  g_autofree char *caused = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "Show %s New Conflict", "Show %s New Conflicts", counts->caused),
      counts->caused);
  gtk_button_set_label(self->caused_button, caused);
  gtk_widget_set_visible(GTK_WIDGET(self->caused_button), counts->caused > 0);
}

void rs_decision_bar_follow(RsDecisionBar *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  RsDecider *decider = rs_decider_of(self);
  RsBrowser *browser = rs_decider_get_browser(decider);
  RsReviewCounts counts = rs_decider_get_counts(decider);
  gboolean found = browser && rs_result_get_counts(rs_browser_get_result(browser)).groups > 0;
  show_failure(self, decider);
  show_counts(self, &counts);
  gtk_widget_set_visible(self->tools, (found || counts.decisions || counts.can_redo) &&
                                          !rs_decider_get_failure(decider));
  gtk_widget_action_set_enabled(widget, "decide.undo", counts.can_undo);
  gtk_widget_action_set_enabled(widget, "decide.redo", counts.can_redo);
  gtk_widget_action_set_enabled(widget, "decide.list", rs_decider_get_review(decider) != NULL);
  gtk_widget_action_set_enabled(widget, "decide.all", counts.groups > counts.accepted);
  gtk_widget_action_set_enabled(widget, "decide.save", counts.applied > 0);
}

static void act(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsDecider *decider = rs_decider_of(widget);
  if (g_str_has_prefix(action, "decide.undo"))
    rs_decider_undo(decider);
  else if (g_str_has_prefix(action, "decide.redo"))
    rs_decider_redo(decider);
  else if (g_str_equal(action, "decide.list"))
    rs_decisions_dialog_present(decider);
  else if (g_str_equal(action, "decide.all"))
    rs_plan_dialog_present(decider);
  else
    rs_save_dialog_present(decider, NULL, NULL);
}

/* Each press shows the next. */
static void on_show_caused(RsDecisionBar *self) {
  RsDecider *decider = rs_decider_of(self);
  const RsTimetable *timetable = rs_browser_get_timetable(rs_decider_get_browser(decider));
  guint64 count = rs_timetable_count_decided(timetable).caused;
  if (count)
    rs_decider_seek(decider, rs_timetable_find_caused(timetable, self->next_caused++ % count));
}

static void on_start_afresh(RsDecisionBar *self) {
  rs_decider_start_afresh(rs_decider_of(self));
}

static void rs_decision_bar_class_init(RsDecisionBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  /* Keys have actions that are always enabled, since they may run ahead of the counts. */
  const char *const actions[] = {"decide.undo", "decide.undo-key", "decide.redo", "decide.redo-key",
                                 "decide.list", "decide.all",      "decide.save"};
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_widget_class_install_action(widget_class, actions[i], NULL, act);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("decision-bar"));
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, trouble);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, afresh_button);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, tools);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, failure);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, status);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionBar, caused_button);
  gtk_widget_class_bind_template_callback(widget_class, on_show_caused);
  gtk_widget_class_bind_template_callback(widget_class, on_start_afresh);
}

static void rs_decision_bar_init(RsDecisionBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
