#include "resolve/decider.h"

#include "clock.h"
#include "model/task.h"
#include "repair/suggest.h"
#include "resolve/request.h"
#include "view/comparison.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsDecider {
  AdwBin parent_instance;

  RsBrowser *browser;
  GCancellable *cancellable; /* of the requests for this browser */
  RsTaskSlot opening, seeking;
  GError *failure;
  guint64 revision; /* when "changed" was last emitted */

  RsRepairOptions options;
  char *like;
  guint n_surveys;
  GtkWindow *question; /* while the user is asked about `questioned` */
  RsDecision questioned;
  const RsShownRow *sought;
};

G_DEFINE_FINAL_TYPE(RsDecider, rs_decider, ADW_TYPE_BIN)

RsDecider *rs_decider_of(gpointer widget) {
  return RS_DECIDER(gtk_widget_get_ancestor(widget, RS_TYPE_DECIDER));
}

RsBrowser *rs_decider_get_browser(RsDecider *self) {
  return self->browser;
}

RsReview *rs_decider_get_review(RsDecider *self) {
  return self->browser ? rs_browser_get_review(self->browser) : NULL;
}

RsReviewCounts rs_decider_get_counts(RsDecider *self) {
  RsReview *review = rs_decider_get_review(self);
  return review ? rs_review_get_counts(review) : (RsReviewCounts){0};
}

const GError *rs_decider_get_failure(RsDecider *self) {
  return self->failure;
}

void rs_decider_announce(RsDecider *self) {
  self->revision = rs_decider_get_counts(self).revision;
  g_signal_emit_by_name(self, "changed");
}

RsRepairOptions *rs_decider_get_options(RsDecider *self) {
  self->options.has_now = TRUE;
  self->options.now = rs_now();
  return &self->options;
}

static void set_failure(RsDecider *self, const GError *error) {
  g_clear_error(&self->failure);
  self->failure = error ? g_error_copy(error) : NULL;
}

void rs_decider_adopt(RsDecider *self, GtkWindow *dialog) {
  g_signal_connect_object(self, "released", G_CALLBACK(gtk_window_destroy), dialog,
                          G_CONNECT_SWAPPED);
}

/* Requests */

static void queue_request(RsDecider *self, const RsRequest *request);

static void on_answered(RsDecider *self, const char *response) {
  self->question = NULL;
  if (g_str_equal(response, "insist"))
    queue_request(self, &(RsRequest){RS_REQUEST_DECIDE, self->questioned});
}

static GtkWindow *present_message(RsDecider *self, const char *heading, const char *body,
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
  rs_decider_adopt(self, GTK_WINDOW(dialog));
  gtk_window_present(GTK_WINDOW(dialog));
  return GTK_WINDOW(dialog);
}

static void ask(RsDecider *self, const RsRequest *request) {
  gboolean moves = request->decision.action == RS_ACTION_MOVE;
  if (self->question)
    gtk_window_destroy(self->question);
  self->questioned = request->decision;
  self->questioned.note = NULL;
  self->question =
      present_message(self, moves ? _("Move It Anyway?") : _("Change the Time Anyway?"),
                      request->warning, moves ? _("_Move Anyway") : _("C_hange Anyway"));
  g_signal_connect_object(self->question, "response", G_CALLBACK(on_answered), self,
                          G_CONNECT_SWAPPED);
}

static void on_request_done(gpointer owner, const RsRequest *request) {
  RsDecider *self = owner;
  gboolean had_failed = self->failure != NULL;
  if (request->kind == RS_REQUEST_SET_LIKE && --self->n_surveys == 0 && request->error)
    g_clear_pointer(&self->like, g_free);
  if (request->error)
    present_message(self,
                    request->kind == RS_REQUEST_FORGET ? _("Not Everything Was Erased")
                                                       : _("Nothing Was Changed"),
                    request->error->message, NULL);
  else
    set_failure(self, request->unread);
  if (request->warning)
    ask(self, request);
  if (request->kind != RS_REQUEST_REFRESH || had_failed || self->failure ||
      self->revision != rs_decider_get_counts(self).revision)
    rs_decider_announce(self);
}

static void queue_request(RsDecider *self, const RsRequest *request) {
  RsReview *review = rs_decider_get_review(self);
  if (!review)
    return;
  self->n_surveys += request->kind == RS_REQUEST_SET_LIKE;
  rs_request_queue(request, review, self->cancellable, on_request_done, self);
}

void rs_decider_decide(RsDecider *self, const RsDecision *decision) {
  gboolean may_clash = decision->action == RS_ACTION_MOVE || decision->action == RS_ACTION_RETIME;
  queue_request(self, &(RsRequest){may_clash ? RS_REQUEST_TRY : RS_REQUEST_DECIDE, *decision});
}

void rs_decider_decide_together(RsDecider *self, GArray *moves) {
  queue_request(self, &(RsRequest){RS_REQUEST_DECIDE_TOGETHER, .moves = moves});
}

void rs_decider_undo(RsDecider *self) {
  queue_request(self, &(RsRequest){RS_REQUEST_UNDO});
}

void rs_decider_redo(RsDecider *self) {
  queue_request(self, &(RsRequest){RS_REQUEST_REDO});
}

void rs_decider_withdraw(RsDecider *self, guint64 step) {
  queue_request(self, &(RsRequest){RS_REQUEST_WITHDRAW, .withdrawn = step});
}

static void on_forget_answered(AdwMessageDialog *dialog, const char *response, RsDecider *self) {
  GtkCheckButton *all = GTK_CHECK_BUTTON(adw_message_dialog_get_extra_child(dialog));
  if (g_str_equal(response, "insist"))
    queue_request(
        self, &(RsRequest){RS_REQUEST_FORGET, .of_all_files = gtk_check_button_get_active(all)});
}

void rs_decider_forget(RsDecider *self, GtkWindow *parent) {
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

void rs_decider_refresh(RsDecider *self) {
  queue_request(self, &(RsRequest){RS_REQUEST_REFRESH});
}

void rs_decider_set_like(RsDecider *self, const char *column) {
  if (g_strcmp0(column, self->like) == 0)
    return;
  g_free(self->like);
  self->like = g_strdup(column);
  queue_request(self, &(RsRequest){RS_REQUEST_SET_LIKE, .column = column});
  rs_decider_announce(self);
}

const char *rs_decider_get_like(RsDecider *self) {
  return self->like;
}

gboolean rs_decider_is_surveying(RsDecider *self) {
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
  RsDecider *self = owner;
  Opening *opening = request;
  set_failure(self, opening->error);
  self->options.first_day = rs_today();
  self->options.has_first_day =
      opening->review && rs_repair_can_start_on(opening->review, self->options.first_day);
  if (opening->review)
    rs_browser_take_review(self->browser, g_steal_pointer(&opening->review));
  if (!rs_review_check_like(rs_result_get_sources(rs_browser_get_result(self->browser)), self->like,
                            NULL))
    g_clear_pointer(&self->like, g_free);
  if (self->like)
    queue_request(self, &(RsRequest){RS_REQUEST_SET_LIKE, .column = self->like});
  if (opening->aside) {
    g_autofree char *name = g_filename_display_name(opening->aside);
    g_autofree char *text = g_strdup_printf(_("The old decisions are kept in “%s”."), name);
    present_message(self, _("Started Afresh"), text, NULL);
  }
  rs_decider_announce(self);
}

static void clear_opening(gpointer request) {
  Opening *opening = request;
  rs_task_let_go((GDestroyNotify)rs_review_unref, opening->review);
  g_clear_error(&opening->error);
  g_free(opening->aside);
}

static const RsTaskKind OPENING = {sizeof(Opening), open_review, take_review, clear_opening,
                                   .lengthy = TRUE};

static void release(RsDecider *self) {
  if (self->browser)
    g_signal_emit_by_name(self, "released");
  rs_task_cancel(&self->opening);
  rs_task_cancel(&self->seeking);
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  self->question = NULL;
  set_failure(self, NULL);
  self->n_surveys = 0;
  rs_repair_options_clear(&self->options);
  self->options = (RsRepairOptions){0};
  rs_browser_set(&self->browser, NULL);
}

void rs_decider_set_browser(RsDecider *self, RsBrowser *browser) {
  release(self);
  if (!browser)
    return;
  rs_browser_set(&self->browser, browser);
  self->cancellable = g_cancellable_new();
  rs_task_start(&self->opening, &OPENING, self, browser, &(Opening){0});
}

void rs_decider_start_afresh(RsDecider *self) {
  if (self->failure && !rs_decider_get_review(self) && !rs_task_is_busy(&self->opening))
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
  RS_DECIDER(owner)->sought = ((Seeking *)request)->comparison->row;
  g_signal_emit_by_name(owner, "sought");
  RS_DECIDER(owner)->sought = NULL;
}

static void clear_seeking(gpointer request) {
  g_clear_pointer(&((Seeking *)request)->comparison, rs_comparison_free);
}

static const RsTaskKind SEEKING = {sizeof(Seeking), read_sought, show_sought, clear_seeking};

void rs_decider_seek(RsDecider *self, guint64 position) {
  rs_task_start(&self->seeking, &SEEKING, self, self->browser, &(Seeking){position});
}

const RsShownRow *rs_decider_get_sought(RsDecider *self) {
  return self->sought;
}

/* Another window may have decided something meanwhile. */
static void on_window_active(GtkWindow *window, GParamSpec *spec, RsDecider *self) {
  if (gtk_window_is_active(window))
    rs_decider_refresh(self);
}

static void root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(rs_decider_parent_class)->root(widget);
  g_signal_connect_object(gtk_widget_get_root(widget), "notify::is-active",
                          G_CALLBACK(on_window_active), widget, 0);
}

static void dispose(GObject *object) {
  release(RS_DECIDER(object));
  g_clear_pointer(&RS_DECIDER(object)->like, g_free);
  G_OBJECT_CLASS(rs_decider_parent_class)->dispose(object);
}

static void rs_decider_class_init(RsDeciderClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WIDGET_CLASS(class)->root = root;
  rs_add_signal(class, "changed");
  rs_add_signal(class, "sought");
  rs_add_signal(class, "released");
}

static void rs_decider_init(RsDecider *self) {}
