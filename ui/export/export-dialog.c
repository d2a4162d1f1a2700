#include "export/export-dialog.h"

#include "booking/source-join.h"
#include "export/export-form.h"
#include "export/export-name.h"
#include "export/printing.h"
#include "export/reveal.h"
#include "model/task.h"
#include "order/save.h"
#include "progress/latest-phase.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define TICK_MS 100

#define RS_TYPE_EXPORT_DIALOG (rs_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsExportDialog, rs_export_dialog, RS, EXPORT_DIALOG, AdwWindow)

struct _RsExportDialog {
  AdwWindow parent_instance;
  GtkStack *stack;
  RsExportForm *form;
  GtkWidget *export_button, *print_button, *stop_button, *open_button;
  GtkLabel *failure, *saving_name, *saving_details, *saved_name, *saved_details;
  GtkProgressBar *bar;

  RsOrdered *ordered; /* in place of a timetable */
  GtkFileChooserNative *chooser;
  GFile *file;
  RsTaskSlot saving;
  guint timer;
  gboolean waits_to_print;
};

G_DEFINE_FINAL_TYPE(RsExportDialog, rs_export_dialog, ADW_TYPE_WINDOW)

static void show_page(RsExportDialog *self, const char *name, GtkWidget *focus) {
  gtk_stack_set_visible_child_name(self->stack, name);
  gtk_widget_grab_focus(focus);
}

/* `failure` may be NULL. */
static void show_form(RsExportDialog *self, const char *failure) {
  gtk_label_set_text(self->failure, failure ? failure : "");
  gtk_widget_set_visible(GTK_WIDGET(self->failure), failure != NULL);
  show_page(self, "form", self->export_button);
}

static gboolean on_tick(gpointer data) {
  RsExportDialog *self = data;
  rs_show_latest_phase(rs_task_get_progress(&self->saving), self->bar, self->saving_details,
                       _("Putting the file together"));
  return G_SOURCE_CONTINUE;
}

typedef struct {
  RsTimetable *timetable; /* this or the next is NULL */
  RsOrdered *ordered;
  RsExportOptions options;
  char *path;
  gboolean may_replace; /* the chooser has asked about that very name */
} Saving;

static gboolean write_file(gpointer request, RsViewReader *reader, RsProgress *progress,
                           GError **error) {
  const Saving *saving = request;
  if (!saving->may_replace && !rs_export_name_check_unused(saving->path, error))
    return FALSE;
  return saving->ordered
             ? rs_ordered_save(saving->ordered, saving->path, progress, error)
             : rs_export_save(saving->timetable, &saving->options, saving->path, progress, error);
}

static void on_saved(gpointer owner, gpointer request) {
  RsExportDialog *self = owner;
  g_clear_handle_id(&self->timer, g_source_remove);
  show_page(self, "saved", self->open_button);
}

static void on_not_saved(gpointer owner, const GError *error) {
  RsExportDialog *self = owner;
  g_clear_handle_id(&self->timer, g_source_remove);
  show_form(self, g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : error->message);
}

static void clear_saving(gpointer request) {
  Saving *saving = request;
  rs_task_let_go((GDestroyNotify)rs_selection_unref, saving->options.selection);
  rs_task_let_go((GDestroyNotify)rs_timetable_unref, saving->timetable);
  rs_task_let_go((GDestroyNotify)rs_ordered_unref, saving->ordered);
  g_free(saving->path);
}

static const RsTaskKind SAVING = {sizeof(Saving), write_file, on_saved, clear_saving,
                                  .failed = on_not_saved};

static void save(RsExportDialog *self, const char *chosen) {
  g_autofree char *path = rs_export_name_complete(chosen, rs_export_form_get_format(self->form));
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *contents = rs_export_form_describe(self->form);
  g_autofree char *saving = g_strdup_printf(_("Saving “%s”"), name);
  g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
  gtk_label_set_text(self->saving_name, saving);
  gtk_label_set_text(self->saved_name, saved);
  gtk_label_set_text(self->saved_details, contents);
  g_clear_object(&self->file);
  self->file = g_file_new_for_path(path);

  RsExportOptions options = rs_export_form_get_options(self->form);
  if (rs_format_of(path) == RS_FORMAT_TSV)
    options.separator = '\t';
  if (options.selection)
    rs_selection_ref(options.selection);
  RsTimetable *timetable = rs_export_form_get_timetable(self->form);
  rs_task_start(&self->saving, &SAVING, self, NULL,
                &(Saving){timetable ? rs_timetable_ref(timetable) : NULL,
                          timetable ? NULL : rs_ordered_ref(self->ordered), options, g_strdup(path),
                          g_str_equal(path, chosen)});
  self->timer = g_timeout_add(TICK_MS, on_tick, self);
  on_tick(self);
  show_page(self, "saving", self->stop_button);
}

static void on_chosen(RsExportDialog *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  if (response != GTK_RESPONSE_ACCEPT)
    return;
  g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
  const char *path = file ? g_file_peek_path(file) : NULL;
  if (path)
    save(self, path);
  else
    show_form(self, _("Roomsort cannot save to that place. Choose a folder on this computer."));
}

static void on_export(RsExportDialog *self) {
  if (self->chooser || rs_task_is_busy(&self->saving))
    return;
  RsExportOptions options = rs_export_form_get_options(self->form);
  const RsTimetable *timetable = rs_export_form_get_timetable(self->form);
  guint n_files =
      timetable ? rs_sources_count_files(rs_result_get_sources(rs_timetable_get_result(timetable)))
                : self->ordered->layout->tables->n_files;
  self->chooser =
      rs_export_chooser_new(GTK_WINDOW(self), rs_export_form_get_first_table(self->form), n_files,
                            &options, rs_export_form_get_format(self->form));
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_chosen), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void on_printed(RsExportDialog *self, GtkPrintOperationResult outcome,
                       GtkPrintOperation *operation) {
  g_autoptr(GError) own_error = NULL;
  if (outcome == GTK_PRINT_OPERATION_RESULT_ERROR)
    gtk_print_operation_get_error(operation, &own_error);
  const GError *error = own_error ? own_error : rs_printing_get_error(operation);
  gtk_widget_set_sensitive(GTK_WIDGET(self->stack), TRUE);
  if (error)
    show_form(self, error->message);
  else if (outcome == GTK_PRINT_OPERATION_RESULT_APPLY)
    gtk_window_close(GTK_WINDOW(self));
}

static void print(RsExportDialog *self) {
  g_autoptr(GtkPrintOperation) operation = rs_printing_new(rs_export_form_get_report(self->form));
  gtk_print_operation_set_allow_async(operation, TRUE);
  gtk_print_operation_set_show_progress(operation, TRUE);
  g_signal_connect_object(operation, "done", G_CALLBACK(on_printed), self, G_CONNECT_SWAPPED);
  /* The report draws one page at a time. */
  gtk_widget_set_sensitive(GTK_WIDGET(self->stack), FALSE);
  gtk_print_operation_run(operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, GTK_WINDOW(self),
                          NULL);
}

static void on_form_changed(RsExportDialog *self) {
  gtk_widget_set_visible(self->print_button,
                         rs_export_form_get_options(self->form).part == RS_EXPORT_CONFLICTS);
  gtk_widget_set_visible(GTK_WIDGET(self->failure), FALSE);
  gboolean was_waiting = self->waits_to_print;
  self->waits_to_print = FALSE;
  if (was_waiting && rs_export_form_get_report(self->form))
    print(self);
}

/* What is printed is the report, which may have to be laid out first. */
static void on_print(RsExportDialog *self) {
  rs_export_form_choose_report(self->form);
  self->waits_to_print = TRUE;
  if (rs_export_form_get_report(self->form))
    on_form_changed(self);
}

static void on_stop(RsExportDialog *self) {
  rs_task_interrupt(&self->saving);
}

static void on_open(RsExportDialog *self) {
  rs_reveal_open(GTK_WINDOW(self), self->file);
}

static void on_show_in_folder(RsExportDialog *self) {
  rs_reveal_in_folder(GTK_WINDOW(self), self->file);
}

static void on_export_more(RsExportDialog *self) {
  show_form(self, NULL);
}

/* Closing the dialog cancels its export. */
static void unrealize(GtkWidget *widget) {
  RsExportDialog *self = RS_EXPORT_DIALOG(widget);
  rs_task_cancel(&self->saving);
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->chooser)
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(self->chooser));
  g_clear_object(&self->chooser);
  GTK_WIDGET_CLASS(rs_export_dialog_parent_class)->unrealize(widget);
}

static void dispose(GObject *object) {
  RsExportDialog *self = RS_EXPORT_DIALOG(object);
  g_clear_object(&self->file);
  g_clear_pointer(&self->ordered, rs_ordered_unref);
  G_OBJECT_CLASS(rs_export_dialog_parent_class)->dispose(object);
}

static void rs_export_dialog_class_init(RsExportDialogClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unrealize = unrealize;
  g_type_ensure(RS_TYPE_EXPORT_FORM);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/export/export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, form);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, export_button);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, print_button);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, stop_button);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, open_button);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, failure);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, saving_name);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, saving_details);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, saved_name);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, saved_details);
  gtk_widget_class_bind_template_child(widget_class, RsExportDialog, bar);
  gtk_widget_class_bind_template_callback(widget_class, on_form_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_export);
  gtk_widget_class_bind_template_callback(widget_class, on_print);
  gtk_widget_class_bind_template_callback(widget_class, on_stop);
  gtk_widget_class_bind_template_callback(widget_class, on_open);
  gtk_widget_class_bind_template_callback(widget_class, on_show_in_folder);
  gtk_widget_class_bind_template_callback(widget_class, on_export_more);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void rs_export_dialog_init(RsExportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void rs_export_dialog_present(GtkWindow *parent, RsSelection *shown) {
  RsExportDialog *self = g_object_new(RS_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  rs_export_form_set_selection(self->form, shown);
  show_form(self, NULL);
  gtk_window_present(GTK_WINDOW(self));
}

void rs_export_dialog_present_table(GtkWindow *parent, RsOrdered *ordered) {
  RsExportDialog *self = g_object_new(RS_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  self->ordered = rs_ordered_ref(ordered);
  rs_export_form_set_table(self->form, ordered);
  show_form(self, NULL);
  gtk_window_present(GTK_WINDOW(self));
}
