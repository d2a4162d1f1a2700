#include "resolve/plan-dialog.h"

#include "accessible.h"
#include "resolve/change-table.h"
#include "resolve/dialog.h"
#include "resolve/first-day.h"
#include "resolve/like-picker.h"
#include "resolve/line-bar.h"
#include "resolve/reshuffle-offer.h"
#include "resolve/save-dialog.h"
#include "resolve/tally.h"
#include "resolve/work-panel.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define RS_TYPE_PLAN_DIALOG (rs_plan_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsPlanDialog, rs_plan_dialog, RS, PLAN_DIALOG, RsDeciderDialog)

struct _RsPlanDialog {
  RsDeciderDialog parent_instance;

  GtkDropDown *keep, *like;
  GtkWidget *options, *unpin_button, *unresolved_button, *save_button;
  GtkMenuButton *first_day;
  RsReshuffleOffer *reshuffle;
  RsLineBar *line_bar;
  GtkStack *stack;
  RsWorkPanel *work;
  GtkLabel *summary, *failure;
  AdwBin *head;
  RsLazyList *list;

  RsProposal *proposal;
  gboolean is_applying;
};

G_DEFINE_FINAL_TYPE(RsPlanDialog, rs_plan_dialog, RS_TYPE_DECIDER_DIALOG)

static GPtrArray *read_lines(gpointer proposal, RsViewReader *reader, guint64 first, guint n_items,
                             GError **error) {
  return rs_proposal_list(proposal, first, n_items, error);
}

static const RsSourceKind LINES = {read_lines, (GBoxedCopyFunc)rs_proposal_ref, rs_proposal_let_go};

static RsProposalCounts get_counts(RsPlanDialog *self) {
  return self->proposal ? rs_proposal_get_counts(self->proposal) : (RsProposalCounts){0};
}

static RsRepairOptions *get_options(RsPlanDialog *self) {
  return rs_decider_get_options(rs_decider_dialog_get_decider(self));
}

static void show_page(RsPlanDialog *self, gboolean working, const GError *error) {
  RsProposalCounts counts = get_counts(self);
  gboolean changes = counts.changes > 0;
  gtk_label_set_text(self->failure, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
  gtk_widget_set_sensitive(self->options, !self->is_applying);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "plan.apply", !working && changes);
  gtk_widget_set_visible(self->unresolved_button, changes && counts.unresolved + counts.people > 0);
  gtk_widget_set_visible(self->save_button, changes || counts.unresolved > 0);
  gtk_widget_set_visible(self->unpin_button,
                         get_options(self)->pinned || get_options(self)->refused);
  gtk_stack_set_visible_child_name(self->stack, working ? "work" : "plan");
}

static void take_proposal(RsPlanDialog *self, RsProposal *proposal) {
  rs_proposal_let_go(self->proposal);
  self->proposal = proposal;
  RsProposalCounts counts = get_counts(self);
  g_autofree char *summary = rs_tally_proposal(&counts);
  gtk_label_set_text(self->summary, proposal ? summary : "");
  rs_lazy_list_set_source(self->list, rs_decider_dialog_get_browser(self), &LINES, proposal);
  rs_lazy_list_set_count(self->list, rs_proposal_count_lines(counts));
  rs_line_bar_show(self->line_bar, rs_decider_dialog_get_decider(self), NULL);
}

static gboolean is_cancellation(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void show_proposal(RsPlanDialog *self, RsProposal *proposal, const GError *error) {
  take_proposal(self, proposal);
  rs_reshuffle_offer_follow(self->reshuffle, rs_decider_dialog_get_decider(self),
                            error ? NULL : proposal, get_options(self));
  show_page(self, FALSE, error);
}

static void on_planned(gpointer owner, RsWork *work, const GError *error) {
  if (is_cancellation(error))
    gtk_window_close(owner);
  else
    show_proposal(owner, g_steal_pointer(&work->proposal), error);
}

/* If the decider is still taking in a new column, it says "changed" once more when that is done. */
static void plan_again(RsPlanDialog *self) {
  if (self->is_applying)
    return;
  RsRepairOptions *options = get_options(self);
  options->keep = gtk_drop_down_get_selected(self->keep) == 0 ? RS_KEEP_MOST : RS_KEEP_FIRST;
  show_proposal(self, NULL, NULL);
  rs_work_panel_start(
      self->work, _("Making a Plan"), rs_decider_dialog_get_browser(self),
      &(RsWork){rs_work_plan, on_planned, self, .options = rs_repair_options_copy(options)});
  show_page(self, TRUE, NULL);
}

static void on_reshuffle_taken(RsPlanDialog *self) {
  get_options(self)->reshuffle = TRUE;
  show_proposal(self, rs_reshuffle_offer_steal(self->reshuffle), NULL);
}

static void on_reshuffle_left(RsPlanDialog *self) {
  get_options(self)->reshuffle = FALSE;
  plan_again(self);
}

static void on_line_chosen(RsPlanDialog *self) {
  rs_line_bar_show(self->line_bar, rs_decider_dialog_get_decider(self),
                   rs_lazy_list_get_current(self->list));
}

static void on_unpin(RsPlanDialog *self) {
  g_clear_pointer(&get_options(self)->pinned, g_array_unref);
  g_clear_pointer(&get_options(self)->refused, g_array_unref);
  plan_again(self);
}

static gboolean apply(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  return rs_proposal_apply(work->proposal, progress, error);
}

static void on_applied(gpointer owner, RsWork *work, const GError *error) {
  RsPlanDialog *self = owner;
  if (!error) {
    gtk_window_close(owner);
    return;
  }
  self->is_applying = FALSE;
  show_page(self, FALSE, is_cancellation(error) ? NULL : error);
}

static void on_apply(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsPlanDialog *self = RS_PLAN_DIALOG(widget);
  if (rs_decider_is_surveying(rs_decider_dialog_get_decider(self)))
    return;
  self->is_applying = TRUE;
  rs_reshuffle_offer_follow(self->reshuffle, NULL, NULL, NULL);
  rs_work_panel_start(self->work, _("Applying the Plan"), rs_decider_dialog_get_browser(self),
                      &(RsWork){apply, on_applied, self, rs_proposal_ref(self->proposal)});
  show_page(self, TRUE, NULL);
}

static void on_show_unresolved(RsPlanDialog *self) {
  RsProposalCounts counts = get_counts(self);
  rs_lazy_list_choose(self->list, counts.changes);
  gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void on_save(RsPlanDialog *self) {
  rs_save_dialog_present(rs_decider_dialog_get_decider(self), GTK_WINDOW(self), self->proposal);
}

/* Also if it is closed early: the plan may get applied all the same. */
static gboolean close_request(GtkWindow *window) {
  RsDecider *decider = rs_decider_dialog_get_decider(window);
  g_signal_handlers_disconnect_by_func(decider, plan_again, window);
  rs_decider_refresh(decider);
  return GTK_WINDOW_CLASS(rs_plan_dialog_parent_class)->close_request(window);
}

static void finalize(GObject *object) {
  rs_proposal_let_go(RS_PLAN_DIALOG(object)->proposal);
  G_OBJECT_CLASS(rs_plan_dialog_parent_class)->finalize(object);
}

static void rs_plan_dialog_class_init(RsPlanDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  gtk_widget_class_install_action(widget_class, "plan.apply", NULL, on_apply);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, GDK_CONTROL_MASK, "plan.apply",
                                      NULL);
  g_type_ensure(RS_TYPE_LAZY_LIST);
  g_type_ensure(RS_TYPE_LINE_BAR);
  g_type_ensure(RS_TYPE_RESHUFFLE_OFFER);
  g_type_ensure(RS_TYPE_WORK_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("plan-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, keep);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, like);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, options);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, unresolved_button);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, save_button);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, work);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, failure);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, head);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, list);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, first_day);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, reshuffle);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, line_bar);
  gtk_widget_class_bind_template_child(widget_class, RsPlanDialog, unpin_button);
  gtk_widget_class_bind_template_callback(widget_class, on_reshuffle_taken);
  gtk_widget_class_bind_template_callback(widget_class, on_reshuffle_left);
  gtk_widget_class_bind_template_callback(widget_class, on_line_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_unpin);
  gtk_widget_class_bind_template_callback(widget_class, on_show_unresolved);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void rs_plan_dialog_init(RsPlanDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_set_accessible_name(self->keep, _("Which bookings stay"));
  rs_change_table_set_up(self->list, self->head);
}

GtkWindow *rs_plan_dialog_present(RsDecider *decider) {
  RsPlanDialog *self = rs_decider_dialog_new(RS_TYPE_PLAN_DIALOG, decider);
  rs_like_picker_follow(self->like, decider);
  rs_first_day_follow(self->first_day, decider);
  get_options(self)->reshuffle = FALSE;
  g_signal_connect_object(decider, "changed", G_CALLBACK(plan_again), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(self->keep, "notify::selected", G_CALLBACK(plan_again), self);
  plan_again(self);
  gtk_window_present(GTK_WINDOW(self));
  return GTK_WINDOW(self);
}
