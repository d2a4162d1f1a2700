#include "resolve/desk.h"

#include "model/task.h"
#include "repair/suggest.h"
#include "resolve/step.h"
#include "view/comparison.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsDesk {
  AdwBin parent_instance;

  RsBrowser *browser;
  GCancellable *cancellable; /* of the steps for this browser */
  RsTaskSlot opening, seeking;
  GError *failure;
  guint64 revision; /* when "changed" was last emitted */

  char *like;
  guint n_surveys;
  GtkWindow *question; /* while the user is asked about `doubted` */
  RsDecision doubted;
  const RsShownRow *sought;
};

G_DEFINE_FINAL_TYPE(RsDesk, rs_desk, ADW_TYPE_BIN)

RsDesk *rs_desk_of(gpointer widget) {
  return RS_DESK(gtk_widget_get_ancestor(widget, RS_TYPE_DESK));
}

RsBrowser *rs_desk_get_browser(RsDesk *self) {
  return self->browser;
}

RsReview *rs_desk_get_review(RsDesk *self) {
  return self->browser ? rs_browser_get_review(self->browser) : NULL;
}

RsReviewCounts rs_desk_get_counts(RsDesk *self) {
  RsReview *review = rs_desk_get_review(self);
  return review ? rs_review_get_counts(review) : (RsReviewCounts){0};
}

const GError *rs_desk_get_failure(RsDesk *self) {
  return self->failure;
}

static void announce(RsDesk *self) {
  self->revision = rs_desk_get_counts(self).revision;
  g_signal_emit_by_name(self, "changed");
}

static void set_failure(RsDesk *self, const GError *error) {
  g_clear_error(&self->failure);
  self->failure = error ? g_error_copy(error) : NULL;
}

void rs_desk_adopt(RsDesk *self, GtkWindow *dialog) {
  g_signal_connect_object(self, "released", G_CALLBACK(gtk_window_destroy), dialog,
                          G_CONNECT_SWAPPED);
}

/* Steps */

static void take_step(RsDesk *self, const RsDeskStep *step);

static void on_answered(RsDesk *self, const char *response) {
  self->question = NULL;
  if (g_str_equal(response, "insist"))
    take_step(self, &(RsDeskStep){RS_STEP_DECIDE, self->doubted});
}

static GtkWindow *present_message(RsDesk *self, const char *heading, const char *body,
                                  const char *insist_label) {
  GtkWidget *widget =
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), heading, body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
  adw_message_dialog_add_response(dialog, "close", insist_label ? _("_Cancel") : _("_OK"));
  if (insist_label) {
    adw_message_dialog_add_response(dialog, "insist", insist_label);
    adw_message_dialog_set_response_appearance(dialog, "insist", ADW_RESPONSE_DESTRUCTIVE);
  }
  adw_message_dialog_set_default_response(dialog, "close");
  rs_desk_adopt(self, GTK_WINDOW(dialog));
  gtk_window_present(GTK_WINDOW(dialog));
  return GTK_WINDOW(dialog);
}

static void ask(RsDesk *self, const RsDeskStep *step) {
  gboolean moves = step->decision.action == RS_ACTION_MOVE;
  if (self->question)
    gtk_window_destroy(self->question);
  self->doubted = step->decision;
  self->doubted.note = NULL;
  self->question =
      present_message(self, moves ? _("Move It Anyway?") : _("Change the Time Anyway?"),
                      step->warning, moves ? _("_Move Anyway") : _("C_hange Anyway"));
  g_signal_connect_object(self->question, "response", G_CALLBACK(on_answered), self,
                          G_CONNECT_SWAPPED);
}

static void on_step_done(gpointer owner, const RsDeskStep *step) {
  RsDesk *self = owner;
  gboolean had_failed = self->failure != NULL;
  if (step->kind == RS_STEP_SET_LIKE && --self->n_surveys == 0 && step->error)
    g_clear_pointer(&self->like, g_free);
  if (step->error)
    present_message(self,
                    step->kind == RS_STEP_FORGET ? _("Not Everything Was Erased")
                                                 : _("Nothing Was Changed"),
                    step->error->message, NULL);
  else
    set_failure(self, step->unread);
  if (step->warning)
    ask(self, step);
  if (step->kind != RS_STEP_REFRESH || had_failed || self->failure ||
      self->revision != rs_desk_get_counts(self).revision)
    announce(self);
}

static void take_step(RsDesk *self, const RsDeskStep *step) {
  RsReview *review = rs_desk_get_review(self);
  if (!review)
    return;
  self->n_surveys += step->kind == RS_STEP_SET_LIKE;
  rs_step_take(step, review, self->cancellable, on_step_done, self);
}

void rs_desk_decide(RsDesk *self, const RsDecision *decision) {
  gboolean may_clash = decision->action == RS_ACTION_MOVE || decision->action == RS_ACTION_RETIME;
  take_step(self, &(RsDeskStep){may_clash ? RS_STEP_TRY : RS_STEP_DECIDE, *decision});
}

void rs_desk_undo(RsDesk *self) {
  take_step(self, &(RsDeskStep){RS_STEP_UNDO});
}

void rs_desk_redo(RsDesk *self) {
  take_step(self, &(RsDeskStep){RS_STEP_REDO});
}

void rs_desk_withdraw(RsDesk *self, guint64 step) {
  take_step(self, &(RsDeskStep){RS_STEP_WITHDRAW, .withdrawn = step});
}

static void on_forget_answered(AdwMessageDialog *dialog, const char *response, RsDesk *self) {
  GtkCheckButton *all = GTK_CHECK_BUTTON(adw_message_dialog_get_extra_child(dialog));
  if (g_str_equal(response, "insist"))
    take_step(self,
              &(RsDeskStep){RS_STEP_FORGET, .of_all_files = gtk_check_button_get_active(all)});
}

void rs_desk_forget(RsDesk *self, GtkWindow *parent) {
  GtkWindow *dialog = present_message(
      self, _("Forget These Decisions?"),
      _("They are erased from this computer, with the guests’ names and your notes. This cannot be "
        "undone. Your own files, and the copies that you have saved, stay as they are."),
      _("_Forget"));
  gtk_window_set_transient_for(dialog, parent);
  adw_message_dialog_set_extra_child(
      ADW_MESSAGE_DIALOG(dialog),
      gtk_check_button_new_with_mnemonic(_("_Also those made in all other files")));
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_forget_answered), self, 0);
}

void rs_desk_refresh(RsDesk *self) {
  take_step(self, &(RsDeskStep){RS_STEP_REFRESH});
}

void rs_desk_set_like(RsDesk *self, const char *column) {
  if (g_strcmp0(column, self->like) == 0)
    return;
  g_free(self->like);
  self->like = g_strdup(column);
  take_step(self, &(RsDeskStep){RS_STEP_SET_LIKE, .column = column});
  announce(self);
}

const char *rs_desk_get_like(RsDesk *self) {
  return self->like;
}

gboolean rs_desk_is_surveying(RsDesk *self) {
  return self->n_surveys > 0;
}

/* Opening */

typedef struct {
  gboolean afresh;
  char *aside;
  RsReview *review;
  GError *error;
} Opening;

static gboolean open_review(gpointer request, RsViewReader *reader, RsProgress *progress,
                            GError **error) {
  Opening *opening = request;
  RsResult *result = rs_view_reader_get_result(reader);
  g_autofree char *folder = rs_review_choose_folder();
  opening->review = opening->afresh ? rs_review_open_afresh(result, folder, &opening->aside,
                                                            progress, &opening->error)
                                    : rs_review_open(result, folder, progress, &opening->error);
  return TRUE;
}

static void take_review(gpointer owner, gpointer request) {
  RsDesk *self = owner;
  Opening *opening = request;
  set_failure(self, opening->error);
  if (opening->review)
    rs_browser_take_review(self->browser, g_steal_pointer(&opening->review));
  if (!rs_review_check_like(rs_result_get_sources(rs_browser_get_result(self->browser)), self->like,
                            NULL))
    g_clear_pointer(&self->like, g_free);
  if (self->like)
    take_step(self, &(RsDeskStep){RS_STEP_SET_LIKE, .column = self->like});
  if (opening->aside) {
    g_autofree char *name = g_filename_display_name(opening->aside);
    g_autofree char *text = g_strdup_printf(_("The old decisions are kept in “%s”."), name);
    present_message(self, _("Started Afresh"), text, NULL);
  }
  announce(self);
}

static void clear_opening(gpointer request) {
  Opening *opening = request;
  rs_task_let_go((GDestroyNotify)rs_review_unref, opening->review);
  g_clear_error(&opening->error);
  g_free(opening->aside);
}

static const RsTaskKind OPENING = {sizeof(Opening), open_review, take_review, clear_opening,
                                   .lengthy = TRUE};

static void release(RsDesk *self) {
  if (self->browser)
    g_signal_emit_by_name(self, "released");
  rs_task_cancel(&self->opening);
  rs_task_cancel(&self->seeking);
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  self->question = NULL;
  set_failure(self, NULL);
  self->n_surveys = 0;
  rs_browser_set(&self->browser, NULL);
}

void rs_desk_set_browser(RsDesk *self, RsBrowser *browser) {
  release(self);
  if (!browser)
    return;
  rs_browser_set(&self->browser, browser);
  self->cancellable = g_cancellable_new();
  rs_task_start(&self->opening, &OPENING, self, browser, &(Opening){0});
}

void rs_desk_start_afresh(RsDesk *self) {
  if (self->failure && !rs_desk_get_review(self) && !rs_task_is_busy(&self->opening))
    rs_task_start(&self->opening, &OPENING, self, self->browser, &(Opening){.afresh = TRUE});
}

/* Showing a booking */

typedef struct {
  guint64 position;
  RsComparison *comparison;
} Seeking;

static gboolean read_sought(gpointer request, RsViewReader *reader, RsProgress *progress,
                            GError **error) {
  Seeking *seeking = request;
  seeking->comparison = rs_comparison_fetch(reader, seeking->position, 0, 0);
  return TRUE;
}

static void show_sought(gpointer owner, gpointer request) {
  RS_DESK(owner)->sought = ((Seeking *)request)->comparison->row;
  g_signal_emit_by_name(owner, "sought");
  RS_DESK(owner)->sought = NULL;
}

static void clear_seeking(gpointer request) {
  g_clear_pointer(&((Seeking *)request)->comparison, rs_comparison_free);
}

static const RsTaskKind SEEKING = {sizeof(Seeking), read_sought, show_sought, clear_seeking};

void rs_desk_seek(RsDesk *self, guint64 position) {
  rs_task_start(&self->seeking, &SEEKING, self, self->browser, &(Seeking){position});
}

const RsShownRow *rs_desk_get_sought(RsDesk *self) {
  return self->sought;
}

/* Another window may have decided something meanwhile. */
static void on_window_active(GtkWindow *window, GParamSpec *spec, RsDesk *self) {
  if (gtk_window_is_active(window))
    rs_desk_refresh(self);
}

static void root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(rs_desk_parent_class)->root(widget);
  g_signal_connect_object(gtk_widget_get_root(widget), "notify::is-active",
                          G_CALLBACK(on_window_active), widget, 0);
}

static void dispose(GObject *object) {
  release(RS_DESK(object));
  g_clear_pointer(&RS_DESK(object)->like, g_free);
  G_OBJECT_CLASS(rs_desk_parent_class)->dispose(object);
}

static void rs_desk_class_init(RsDeskClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WIDGET_CLASS(class)->root = root;
  rs_add_signal(class, "changed");
  rs_add_signal(class, "sought");
  rs_add_signal(class, "released");
}

static void rs_desk_init(RsDesk *self) {}
