#include "resolve/decisions-dialog.h"

#include "accessible.h"
#include "base/words.h"
#include "model/task.h"
#include "resolve/change-table.h"
#include "resolve/dialog.h"
#include "resolve/tally.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define RS_TYPE_DECISIONS_DIALOG (rs_decisions_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsDecisionsDialog, rs_decisions_dialog, RS, DECISIONS_DIALOG, RsDeciderDialog)

struct _RsDecisionsDialog {
  RsDeciderDialog parent_instance;

  GtkLabel *summary, *hint;
  GtkWidget *out_of_date_button, *show_button;
  GtkButton *withdraw_button;
  AdwBin *head;
  RsLazyList *list;

  guint64 step, position; /* of the chosen decision */
};

G_DEFINE_FINAL_TYPE(RsDecisionsDialog, rs_decisions_dialog, RS_TYPE_DECIDER_DIALOG)

static GPtrArray *read_decisions(gpointer review, RsViewReader *reader, guint64 first,
                                 guint n_items, GError **error) {
  return rs_review_list_decisions(review, first, n_items, error);
}

static void let_go(gpointer review) {
  rs_task_let_go((GDestroyNotify)rs_review_unref, review);
}

static const RsSourceKind DECISIONS = {read_decisions, (GBoxedCopyFunc)rs_review_ref, let_go};

static void choose(RsDecisionsDialog *self, guint64 step, guint64 position) {
  self->step = step;
  self->position = position;
  gtk_widget_set_sensitive(GTK_WIDGET(self->withdraw_button), step != RS_NONE);
  gtk_widget_set_sensitive(self->show_button, position != RS_NONE);
}

static void on_chosen(RsDecisionsDialog *self) {
  const RsShownChange *change = rs_lazy_list_get_current(self->list);
  choose(self, change->step, change->position);
  g_autofree char *all = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "_Take Back All %s", "_Take Back All %s", change->step_size),
      change->step_size);
  gboolean alone = change->step_size == 1 || change->action == RS_ACTION_ACCEPT;
  gtk_button_set_label(self->withdraw_button, alone ? _("_Take Back") : all);
  rs_set_accessible_name(self->withdraw_button, gtk_label_get_text(GTK_LABEL(
                                                    gtk_button_get_child(self->withdraw_button))));
  g_autofree char *stale = g_strdup_printf(
      /* Translators: a file's name. */
      _("Decided in “%s”. It is not applied, because the booking has changed, is not here, or "
        "cannot be told from another."),
      change->where);
  const char *hint = alone ? "" : _("This is part of a plan, which is taken back as a whole.");
  const char *const hints[RS_N_DECISION_STATES] = {hint, _("This file has the change already."),
                                                   stale};
  gtk_label_set_text(self->hint, hints[change->state]);
}

static void show_decisions(RsDecisionsDialog *self) {
  RsDecider *decider = rs_decider_dialog_get_decider(self);
  RsReviewCounts counts = rs_decider_get_counts(decider);
  g_autofree char *summary = rs_tally_decisions(&counts);
  gtk_label_set_text(self->summary, counts.decisions ? summary : _("Nothing has been decided."));
  gtk_label_set_text(self->hint, "");
  gtk_widget_set_visible(self->out_of_date_button,
                         counts.out_of_date > 0 && counts.out_of_date < counts.decisions);
  guint64 cursor = rs_lazy_list_get_cursor(self->list);
  choose(self, RS_NONE, RS_NONE);
  rs_lazy_list_set_source(self->list, rs_decider_get_browser(decider), &DECISIONS,
                          rs_decider_get_review(decider));
  rs_lazy_list_set_count(self->list, counts.decisions);
  rs_lazy_list_choose(self->list, cursor == RS_NONE ? 0 : cursor);
  gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void on_show_out_of_date(RsDecisionsDialog *self) {
  RsReviewCounts counts = rs_decider_get_counts(rs_decider_dialog_get_decider(self));
  rs_lazy_list_choose(self->list, counts.decisions - counts.out_of_date);
  gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void on_show(RsDecisionsDialog *self) {
  if (self->position == RS_NONE)
    return;
  rs_decider_seek(rs_decider_dialog_get_decider(self), self->position);
  gtk_window_close(GTK_WINDOW(self));
}

static void withdraw(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_decider_withdraw(rs_decider_dialog_get_decider(widget), RS_DECISIONS_DIALOG(widget)->step);
}

static void on_withdraw(GtkWidget *widget) {
  withdraw(widget, NULL, NULL);
}

static void on_forget(GtkWindow *self) {
  rs_decider_forget(rs_decider_dialog_get_decider(self), self);
}

static void rs_decisions_dialog_class_init(RsDecisionsDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_install_action(widget_class, "decisions.withdraw", NULL, withdraw);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "decisions.withdraw", NULL);
  g_type_ensure(RS_TYPE_LAZY_LIST);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOLVE_TEMPLATE("decisions-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, hint);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, out_of_date_button);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, show_button);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, withdraw_button);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, head);
  gtk_widget_class_bind_template_child(widget_class, RsDecisionsDialog, list);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_show_out_of_date);
  gtk_widget_class_bind_template_callback(widget_class, on_show);
  gtk_widget_class_bind_template_callback(widget_class, on_withdraw);
  gtk_widget_class_bind_template_callback(widget_class, on_forget);
}

static void rs_decisions_dialog_init(RsDecisionsDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_change_table_set_up(self->list, self->head);
}

void rs_decisions_dialog_present(RsDecider *decider) {
  RsDecisionsDialog *self = rs_decider_dialog_new(RS_TYPE_DECISIONS_DIALOG, decider);
  g_signal_connect_object(decider, "changed", G_CALLBACK(show_decisions), self, G_CONNECT_SWAPPED);
  show_decisions(self);
  gtk_window_present(GTK_WINDOW(self));
}
