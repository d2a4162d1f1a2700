#include "resolve/save-dialog.h"

#include "accessible.h"
#include "export/copy/folder.h"
#include "export/copy/outputs.h"
#include "export/export-name.h"
#include "export/reveal.h"
#include "resolve/dialog.h"
#include "resolve/notices-dialog.h"
#include "resolve/work-panel.h"
#include "style.h"

#include <glib/gi18n-lib.h>

/* Of the files that a row names. */
#define MAX_NAMES 4

typedef enum { CHANGE_LIST, ONE_COPY, SEVERAL_COPIES } Saving;

#define RS_TYPE_SAVE_DIALOG (rs_save_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsSaveDialog, rs_save_dialog, RS, SAVE_DIALOG, RsDeciderDialog)

struct _RsSaveDialog {
  RsDeciderDialog parent_instance;

  GtkStack *stack;
  GtkLabel *failure, *saved_name;
  AdwPreferencesGroup *copies;
  AdwActionRow *copies_row;
  GtkWidget *copies_button, *workbook_button, *csv_button;
  GtkWidget *folder_button, *open_button, *check_button, *tell_button;
  RsWorkPanel *work;

  RsProposal *proposal;
  GtkFileChooserNative *chooser;
  Saving saving;
  RsFormat format;
  GFile *saved; /* a folder if it holds several copies */
};

G_DEFINE_FINAL_TYPE(RsSaveDialog, rs_save_dialog, RS_TYPE_DECIDER_DIALOG)

static GPtrArray *get_sources(RsSaveDialog *self) {
  return rs_result_get_sources(rs_browser_get_result(rs_decider_dialog_get_browser(self)));
}

static const RsTable *get_table(RsSaveDialog *self, guint file) {
  return rs_source_get_table(get_sources(self)->pdata[file]);
}

static void show_page(RsSaveDialog *self, const char *name) {
  gtk_stack_set_visible_child_name(self->stack, name);
  gtk_widget_child_focus(gtk_stack_get_visible_child(self->stack), GTK_DIR_TAB_FORWARD);
}

static void show_form(RsSaveDialog *self, const char *failure) {
  gtk_label_set_text(self->failure, failure ? failure : "");
  gtk_widget_set_visible(GTK_WIDGET(self->failure), failure != NULL);
  show_page(self, "form");
  gtk_widget_grab_focus(self->copies_button);
}

static gboolean write_list(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  return (work->replace || rs_export_name_check_unused(work->path, error)) &&
         rs_change_list_save(review, work->proposal, work->path, progress, error);
}

static gboolean write_copy(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  return (work->replace || rs_export_name_check_unused(work->path, error)) &&
         rs_corrected_save(review, work->proposal, (const char *[]){work->path, NULL}, progress,
                           error);
}

static gboolean write_copies(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  g_autofree char *parent = work->path;
  work->path = rs_corrected_save_in_folder(review, work->proposal, parent, progress, error);
  return work->path != NULL;
}

static void on_written(gpointer owner, RsWork *work, const GError *error) {
  RsSaveDialog *self = owner;
  if (error) {
    show_form(self,
              g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : error->message);
    return;
  }
  g_autofree char *name = g_filename_display_basename(work->path);
  g_autofree char *text = g_strdup_printf(
      self->saving == SEVERAL_COPIES ? _("Saved in the folder “%s”") : _("Saved “%s”"), name);
  gtk_label_set_text(self->saved_name, text);
  g_clear_object(&self->saved);
  self->saved = g_file_new_for_path(work->path);
  gtk_widget_set_visible(self->check_button, self->saving != CHANGE_LIST);
  gtk_widget_set_visible(self->folder_button, self->saving != SEVERAL_COPIES);
  show_page(self, "saved");
  gtk_widget_grab_focus(self->open_button);
}

static char *complete_name(RsSaveDialog *self, const char *chosen) {
  if (self->saving == SEVERAL_COPIES)
    return g_strdup(chosen);
  const char *own =
      self->saving == ONE_COPY ? rs_corrected_get_extension(get_table(self, 0)) : NULL;
  g_autofree char *path = rs_export_name_complete(chosen, self->format);
  return own && !g_str_equal(path, chosen) ? g_strconcat(chosen, ".", own, NULL)
                                           : g_steal_pointer(&path);
}

static void on_chosen(RsSaveDialog *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  if (response != GTK_RESPONSE_ACCEPT)
    return;
  g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
  const char *chosen = file ? g_file_peek_path(file) : NULL;
  if (!chosen) {
    show_form(self, _("Roomsort cannot save to that place. Choose a folder on this computer."));
    return;
  }
  char *path = complete_name(self, chosen);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *title = self->saving == SEVERAL_COPIES
                               ? g_strdup(_("Saving the Corrected Copies"))
                               : g_strdup_printf(_("Saving “%s”"), name);
  RsWork work = {self->saving == CHANGE_LIST ? write_list
                 : self->saving == ONE_COPY  ? write_copy
                                             : write_copies,
                 on_written,
                 self,
                 self->proposal ? rs_proposal_ref(self->proposal) : NULL,
                 .path = path,
                 .replace = g_str_equal(path, chosen)};
  rs_work_panel_start(self->work, title, rs_decider_dialog_get_browser(self), &work);
  show_page(self, "work");
}

static guint count_copies(RsSaveDialog *self) {
  guint count = 0;
  for (guint file = 0; file < get_sources(self)->len;
       file = rs_corrected_skip(get_sources(self), file))
    count++;
  return count;
}

static GtkFileChooserNative *new_chooser(RsSaveDialog *self) {
  GtkWindow *window = GTK_WINDOW(self);
  const RsTable *first = get_table(self, 0);
  if (self->saving == CHANGE_LIST)
    return rs_export_chooser_new_beside(window, _("Save the Change List"), first,
                                        count_copies(self), C_("file name", "changes"),
                                        self->format, FALSE);
  if (self->saving == SEVERAL_COPIES) {
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        _("Choose Where the New Folder Goes"), window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
        _("_Save"), _("_Cancel"));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    rs_export_chooser_suggest_folder(GTK_FILE_CHOOSER(chooser), first);
    return chooser;
  }
  GtkFileChooserNative *chooser =
      rs_export_chooser_new_beside(window, _("Save the Corrected Copy"), first, 1,
                                   C_("file name", "corrected"), self->format, TRUE);
  /* A workbook with macros stays one. */
  const char *own = rs_corrected_get_extension(first);
  g_autofree char *name = gtk_file_chooser_get_current_name(GTK_FILE_CHOOSER(chooser));
  if (own && g_str_has_suffix(name, "xlsx")) {
    g_autofree char *kept =
        g_strdup_printf("%.*s%s", (int)(strlen(name) - strlen("xlsx")), name, own);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), kept);
  }
  return chooser;
}

static void choose_place(RsSaveDialog *self, Saving saving, RsFormat format) {
  if (self->chooser)
    return;
  self->saving = saving;
  self->format = format;
  self->chooser = new_chooser(self);
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_chosen), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void on_save_copies(RsSaveDialog *self) {
  choose_place(self, count_copies(self) > 1 ? SEVERAL_COPIES : ONE_COPY,
               rs_corrected_get_extension(get_table(self, 0)) ? RS_FORMAT_WORKBOOK : RS_FORMAT_CSV);
}

static void on_save_workbook(RsSaveDialog *self) {
  choose_place(self, CHANGE_LIST, RS_FORMAT_WORKBOOK);
}

static void on_save_csv(RsSaveDialog *self) {
  choose_place(self, CHANGE_LIST, RS_FORMAT_CSV);
}

static void on_open(RsSaveDialog *self) {
  rs_reveal_open(GTK_WINDOW(self), self->saved);
}

static void on_show_in_folder(RsSaveDialog *self) {
  rs_reveal_in_folder(GTK_WINDOW(self), self->saved);
}

static void on_check(RsSaveDialog *self) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
  g_auto(GStrv) paths =
      rs_corrected_name_in_folder(get_sources(self), g_file_peek_path(self->saved));
  for (GStrv path = paths; *path; path++)
    g_ptr_array_add(files, self->saving == SEVERAL_COPIES ? g_file_new_for_path(*path)
                                                          : g_object_ref(self->saved));
  gtk_window_close(GTK_WINDOW(self));
  g_application_open(g_application_get_default(), (GFile **)files->pdata, (int)files->len, "");
}

static void on_tell(RsSaveDialog *self) {
  rs_notices_dialog_present(rs_decider_dialog_get_decider(self), GTK_WINDOW(self), self->proposal);
}

static void on_save_more(RsSaveDialog *self) {
  show_form(self, NULL);
}

static char *list_names(RsSaveDialog *self) {
  GPtrArray *sources = get_sources(self);
  GString *names = g_string_new(NULL);
  for (guint file = 0, count = 0; file < sources->len && count <= MAX_NAMES;
       file = rs_corrected_skip(sources, file), count++)
    g_string_append_printf(names, "%s%s", count ? ", " : "",
                           count < MAX_NAMES ? rs_table_get_name(get_table(self, file)) : "…");
  return g_string_free(names, FALSE);
}

static void describe_copies(RsSaveDialog *self) {
  g_autofree char *names = list_names(self);
  g_autofree char *title = g_markup_escape_text(names, -1);
  g_autofree char *spoken = g_strdup_printf(_("Save a corrected copy of %s"), names);
  const char *caveat = rs_corrected_get_caveat(get_sources(self));
  const char *format = rs_corrected_get_format_caveat(get_sources(self));
  g_autofree char *both = g_strjoin(" ", format ? format : "", caveat ? caveat : "", NULL);
  g_autofree char *subtitle = g_markup_escape_text(g_strstrip(both), -1);
  g_object_set(self->copies_row, "title", title, "subtitle", subtitle, NULL);
  rs_set_accessible_name(self->copies_button, spoken);
  if (count_copies(self) == 1)
    return;
  g_object_set(self->copies, "title", _("Corrected Copies"), "description",
               _("All files go into a new folder. The originals stay as they are."), NULL);
  gtk_button_set_label(GTK_BUTTON(self->check_button), _("_Check the Copies"));
  gtk_button_set_use_underline(GTK_BUTTON(self->check_button), TRUE);
}

static void dispose(GObject *object) {
  RsSaveDialog *self = RS_SAVE_DIALOG(object);
  if (self->chooser)
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(self->chooser));
  g_clear_object(&self->chooser);
  g_clear_object(&self->saved);
  rs_proposal_let_go(g_steal_pointer(&self->proposal));
  G_OBJECT_CLASS(rs_save_dialog_parent_class)->dispose(object);
}

static void rs_save_dialog_class_init(RsSaveDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_type_ensure(RS_TYPE_WORK_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("save-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, failure);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, saved_name);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, copies);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, copies_row);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, copies_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, workbook_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, csv_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, folder_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, open_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, check_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, tell_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, work);
  gtk_widget_class_bind_template_callback(widget_class, on_save_copies);
  gtk_widget_class_bind_template_callback(widget_class, on_save_workbook);
  gtk_widget_class_bind_template_callback(widget_class, on_save_csv);
  gtk_widget_class_bind_template_callback(widget_class, on_open);
  gtk_widget_class_bind_template_callback(widget_class, on_show_in_folder);
  gtk_widget_class_bind_template_callback(widget_class, on_check);
  gtk_widget_class_bind_template_callback(widget_class, on_tell);
  gtk_widget_class_bind_template_callback(widget_class, on_save_more);
}

static void rs_save_dialog_init(RsSaveDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_set_accessible_name(self->workbook_button, _("Save the change list as a workbook"));
  rs_set_accessible_name(self->csv_button, _("Save the change list as CSV"));
}

void rs_save_dialog_present(RsDecider *decider, GtkWindow *over, RsProposal *proposal) {
  RsSaveDialog *self = rs_decider_dialog_new(RS_TYPE_SAVE_DIALOG, decider);
  self->proposal = proposal ? rs_proposal_ref(proposal) : NULL;
  if (over)
    gtk_window_set_transient_for(GTK_WINDOW(self), over);
  if (proposal)
    gtk_window_set_title(GTK_WINDOW(self), _("Save the Plan"));
  RsReviewCounts counts = rs_decider_get_counts(decider);
  gtk_widget_set_visible(self->tell_button,
                         counts.moved || counts.retimed ||
                             (proposal && rs_proposal_get_counts(proposal).moved));
  describe_copies(self);
  show_form(self, NULL);
  gtk_window_present(GTK_WINDOW(self));
}
