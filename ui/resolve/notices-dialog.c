#include "resolve/notices-dialog.h"

#include "base/words.h"
#include "export/export-name.h"
#include "export/notices/file.h"
#include "export/reveal.h"
#include "lists/lazy-list.h"
#include "resolve/dialog.h"
#include "resolve/work-panel.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define RS_TYPE_NOTICES_DIALOG (rs_notices_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsNoticesDialog, rs_notices_dialog, RS, NOTICES_DIALOG, RsDeciderDialog)

struct _RsNoticesDialog {
  RsDeciderDialog parent_instance;

  GtkStack *stack;
  RsWorkPanel *work;
  RsLazyList *list;
  GtkLabel *summary, *address, *subject, *body;
  GtkWidget *tools;

  RsNotices *notices;
  GtkFileChooserNative *chooser;
  const char *extension; /* of the file that is being chosen */
};

G_DEFINE_FINAL_TYPE(RsNoticesDialog, rs_notices_dialog, RS_TYPE_DECIDER_DIALOG)

static GPtrArray *read_notices(gpointer notices, RsViewReader *reader, guint64 first, guint n_items,
                               GError **error) {
  return rs_notices_list(notices, first, n_items, error);
}

static const RsSourceKind NOTICES = {read_notices, (GBoxedCopyFunc)rs_notices_ref,
                                     rs_notices_let_go};

static GtkWidget *create_row(gpointer data) {
  return rs_line_label_new("", "change");
}

static char *bind_row(gpointer data, GtkWidget *row, gconstpointer item) {
  const RsNotice *notice = item;
  gtk_label_set_text(GTK_LABEL(row), notice ? notice->name : "");
  return notice ? g_strdup(notice->name) : NULL;
}

static void on_chosen(RsNoticesDialog *self) {
  const RsNotice *notice = rs_lazy_list_get_current(self->list);
  g_autofree char *to = g_strdup_printf(C_("an e-mail", "To: %s"), notice->address);
  gtk_label_set_text(self->address,
                     *notice->address ? to : _("The file has no address for this one."));
  gtk_label_set_text(self->subject, notice->subject);
  gtk_label_set_text(self->body, notice->body);
  gtk_widget_set_sensitive(self->tools, TRUE);
}

static void copy_body(RsNoticesDialog *self, const char *told) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                         gtk_label_get_text(self->body));
  rs_tell_user(self->list, told);
}

static void on_copy(RsNoticesDialog *self) {
  copy_body(self, _("The message is copied"));
}

static void on_mail(RsNoticesDialog *self) {
  const RsNotice *notice = rs_lazy_list_get_current(self->list);
  gboolean has_body = FALSE;
  if (!notice)
    return;
  g_autofree char *link = rs_notice_make_link(notice, &has_body);
  if (!has_body)
    copy_body(self, _("The message is long, so it is copied. Paste it into the e-mail."));
  rs_reveal_link(GTK_WINDOW(self), link);
}

/* Saving */

static gboolean save(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  return (work->replace || rs_export_name_check_unused(work->path, error)) &&
         rs_notices_save(work->notices, work->path, progress, error);
}

static void on_saved(gpointer owner, RsWork *work, const GError *error) {
  RsNoticesDialog *self = owner;
  g_autofree char *name = g_filename_display_basename(work->path);
  g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
  gtk_stack_set_visible_child_name(self->stack, "notices");
  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rs_tell_user(self->list, error ? error->message : saved);
}

static void on_place_chosen(RsNoticesDialog *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  const char *chosen = file ? g_file_peek_path(file) : NULL;
  if (!chosen)
    return;
  g_autofree char *name = g_path_get_basename(chosen);
  const gboolean is_whole = strchr(name, '.') != NULL;
  rs_work_panel_start(self->work, _("Saving the Messages"), rs_decider_dialog_get_browser(self),
                      &(RsWork){save, on_saved, self, .notices = rs_notices_ref(self->notices),
                                .path = g_strconcat(chosen, is_whole ? "" : self->extension, NULL),
                                .replace = is_whole});
  gtk_stack_set_visible_child_name(self->stack, "work");
}

static void choose_place(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsNoticesDialog *self = RS_NOTICES_DIALOG(widget);
  if (self->chooser || !self->notices)
    return;
  const GPtrArray *sources = rs_result_get_sources(rs_notices_get_result(self->notices));
  self->extension = g_str_equal(action, "notices.save-pdf") ? ".pdf" : ".txt";
  self->chooser = rs_export_chooser_new_beside(GTK_WINDOW(self), _("Save the Messages"),
                                               rs_source_get_table(sources->pdata[0]), 1,
                                               C_("file name", "messages"), RS_FORMAT_PDF, FALSE);
  g_autofree char *name = gtk_file_chooser_get_current_name(GTK_FILE_CHOOSER(self->chooser));
  g_strlcpy(name + strlen(name) - strlen(".pdf"), self->extension, sizeof ".pdf");
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), name);
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_place_chosen), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* Writing them */

static gboolean write_notices(RsWork *work, RsReview *review, RsProgress *progress,
                              GError **error) {
  work->notices = rs_notices_new(review, work->proposal, progress, error);
  return work->notices != NULL;
}

static void on_written(gpointer owner, RsWork *work, const GError *error) {
  RsNoticesDialog *self = owner;
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    gtk_window_close(GTK_WINDOW(self));
    return;
  }
  self->notices = g_steal_pointer(&work->notices);
  const guint64 count = self->notices ? rs_notices_count(self->notices) : 0;
  g_autofree char *summary =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s message. Roomsort sends nothing itself.",
                                   "%s messages. Roomsort sends nothing itself.", count),
                       count);
  gtk_label_set_text(self->summary, error ? error->message : summary);
  gtk_stack_set_visible_child_name(self->stack, "notices");
  if (!count)
    return;
  rs_lazy_list_set_source(self->list, rs_decider_dialog_get_browser(self), &NOTICES, self->notices);
  rs_lazy_list_set_count(self->list, count);
  rs_lazy_list_choose(self->list, 0);
  gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void dispose(GObject *object) {
  RsNoticesDialog *self = RS_NOTICES_DIALOG(object);
  if (self->chooser)
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(self->chooser));
  g_clear_object(&self->chooser);
  rs_notices_let_go(g_steal_pointer(&self->notices));
  G_OBJECT_CLASS(rs_notices_dialog_parent_class)->dispose(object);
}

static void rs_notices_dialog_class_init(RsNoticesDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_install_action(widget_class, "notices.save-pdf", NULL, choose_place);
  gtk_widget_class_install_action(widget_class, "notices.save-text", NULL, choose_place);
  g_type_ensure(RS_TYPE_LAZY_LIST);
  g_type_ensure(RS_TYPE_WORK_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("notices-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, work);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, list);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, address);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, subject);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, body);
  gtk_widget_class_bind_template_child(widget_class, RsNoticesDialog, tools);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_bind_template_callback(widget_class, on_mail);
}

static void rs_notices_dialog_init(RsNoticesDialog *self) {
  static const RsRowFactory factory = {create_row, bind_row};
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_lazy_list_set_factory(self->list, &factory, NULL);
}

void rs_notices_dialog_present(RsDecider *decider, GtkWindow *over, RsProposal *proposal) {
  RsNoticesDialog *self = rs_decider_dialog_new(RS_TYPE_NOTICES_DIALOG, decider);
  gtk_window_set_transient_for(GTK_WINDOW(self), over);
  rs_work_panel_start(
      self->work, _("Writing the Messages"), rs_decider_get_browser(decider),
      &(RsWork){write_notices, on_written, self, proposal ? rs_proposal_ref(proposal) : NULL});
  gtk_window_present(GTK_WINDOW(self));
}
