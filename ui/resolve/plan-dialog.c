#include "resolve/plan-dialog.h"

#include "accessible.h"
#include "base/error.h"
#include "resolve/change-table.h"
#include "resolve/dialog.h"
#include "resolve/like-picker.h"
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
  GtkWidget *options, *unresolved_button, *save_button;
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

static void show_page(RsPlanDialog *self, gboolean working, const GError *error) {
  RsProposalCounts counts = get_counts(self);
  gboolean changes = counts.moved + counts.removed > 0;
  gtk_label_set_text(self->failure, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
  gtk_widget_set_sensitive(self->options, !self->is_applying);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "plan.apply",
                                !working && changes &&
                                    !g_error_matches(error, RS_ERROR, RS_ERROR_LIMIT));
  gtk_widget_set_visible(self->unresolved_button, changes && counts.unresolved > 0);
  gtk_widget_set_visible(self->save_button, changes || counts.unresolved > 0);
  gtk_stack_set_visible_child_name(self->stack, working ? "work" : "plan");
}

static void take_proposal(RsPlanDialog *self, RsProposal *proposal) {
  rs_proposal_let_go(self->proposal);
  self->proposal = proposal;
  RsProposalCounts counts = get_counts(self);
  g_autofree char *summary = rs_tally_proposal(&counts);
  gtk_label_set_text(self->summary, proposal ? summary : "");
  rs_lazy_list_set_source(self->list, rs_decider_dialog_get_browser(self), &LINES, proposal);
  rs_lazy_list_set_count(self->list, counts.moved + counts.removed + counts.unresolved);
}

static gboolean is_cancellation(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static gboolean plan(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  work->proposal = rs_proposal_new(review, &(RsRepairOptions){work->keep}, progress, error);
  return work->proposal && rs_proposal_check_size(work->proposal, error);
}

static void on_planned(gpointer window, RsWork *work, const GError *error) {
  RsPlanDialog *self = window;
  if (is_cancellation(error)) {
    gtk_window_close(window);
    return;
  }
  take_proposal(self, g_steal_pointer(&work->proposal));
  show_page(self, FALSE, error);
}

/* If the decider is still taking in a new column, it says "changed" once more when that is done. */
static void plan_again(RsPlanDialog *self) {
  if (self->is_applying)
    return;
  take_proposal(self, NULL);
  RsKeepRule keep = gtk_drop_down_get_selected(self->keep) == 0 ? RS_KEEP_MOST : RS_KEEP_FIRST;
  rs_work_panel_start(self->work, _("Looking for Free Rooms"), rs_decider_dialog_get_browser(self),
                      &(RsWork){plan, on_planned, .keep = keep});
  show_page(self, TRUE, NULL);
}

static gboolean apply(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  return rs_proposal_apply(work->proposal, progress, error);
}

static void on_applied(gpointer window, RsWork *work, const GError *error) {
  RsPlanDialog *self = window;
  if (!error) {
    gtk_window_close(window);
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
  rs_work_panel_start(self->work, _("Applying the Plan"), rs_decider_dialog_get_browser(self),
                      &(RsWork){apply, on_applied, rs_proposal_ref(self->proposal)});
  show_page(self, TRUE, NULL);
}

static void on_show_unresolved(RsPlanDialog *self) {
  RsProposalCounts counts = get_counts(self);
  rs_lazy_list_choose(self->list, counts.moved + counts.removed);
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
  g_signal_connect_object(decider, "changed", G_CALLBACK(plan_again), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(self->keep, "notify::selected", G_CALLBACK(plan_again), self);
  plan_again(self);
  gtk_window_present(GTK_WINDOW(self));
  return GTK_WINDOW(self);
}
