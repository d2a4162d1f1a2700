#include "resolve/save-dialog.h"

#include "accessible.h"
#include "export/copy/outputs.h"
#include "export/export-name.h"
#include "export/reveal.h"
#include "resolve/dialog.h"
#include "resolve/work-panel.h"
#include "style.h"

#include <glib/gi18n-lib.h>

/* In place of a file's index. */
#define CHANGE_LIST G_MAXUINT

#define RS_TYPE_SAVE_DIALOG (rs_save_dialog_get_type())
G_DECLARE_FINAL_TYPE(RsSaveDialog, rs_save_dialog, RS, SAVE_DIALOG, RsDeskDialog)

struct _RsSaveDialog {
  RsDeskDialog parent_instance;

  GtkStack *stack;
  GtkLabel *failure, *saved_name;
  AdwPreferencesGroup *copies;
  GtkWidget *open_button, *check_button;
  RsWorkPanel *work;

  RsProposal *proposal;
  GtkFileChooserNative *chooser;
  guint file; /* of what is being saved */
  RsFormat format;
  GFile *saved;
};

G_DEFINE_FINAL_TYPE(RsSaveDialog, rs_save_dialog, RS_TYPE_DESK_DIALOG)

static GPtrArray *get_sources(RsSaveDialog *self) {
  return rs_result_get_sources(rs_shelf_get_result(rs_desk_dialog_get_shelf(self)));
}

static void show_page(RsSaveDialog *self, const char *name) {
  gtk_stack_set_visible_child_name(self->stack, name);
  gtk_widget_child_focus(gtk_stack_get_visible_child(self->stack), GTK_DIR_TAB_FORWARD);
}

static void show_form(RsSaveDialog *self, const char *failure) {
  gtk_label_set_text(self->failure, failure ? failure : "");
  gtk_widget_set_visible(GTK_WIDGET(self->failure), failure != NULL);
  show_page(self, "form");
}

static gboolean write_file(RsWork *work, RsReview *review, RsProgress *progress, GError **error) {
  if (!work->replace && !rs_export_name_check_unused(work->path, error))
    return FALSE;
  if (work->file == CHANGE_LIST)
    return rs_change_list_save(review, work->proposal, work->path, progress, error);
  return rs_corrected_save(review, work->proposal, work->file, work->path, progress, error);
}

static void on_written(gpointer window, RsWork *work, const GError *error) {
  RsSaveDialog *self = window;
  if (error) {
    show_form(self,
              g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : error->message);
    return;
  }
  g_autofree char *name = g_filename_display_basename(work->path);
  g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);
  gtk_label_set_text(self->saved_name, text);
  g_clear_object(&self->saved);
  self->saved = g_file_new_for_path(work->path);
  gtk_widget_set_visible(self->check_button, work->file != CHANGE_LIST);
  show_page(self, "saved");
  gtk_widget_grab_focus(self->open_button);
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
  char *path = rs_export_name_complete(chosen, self->format);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *title = g_strdup_printf(_("Saving “%s”"), name);
  rs_work_panel_start(self->work, title, rs_desk_dialog_get_shelf(self),
                      &(RsWork){write_file, on_written,
                                self->proposal ? rs_proposal_ref(self->proposal) : NULL, path,
                                .file = self->file, .replace = g_str_equal(path, chosen)});
  show_page(self, "work");
}

static void choose_place(RsSaveDialog *self, guint file, RsFormat format) {
  if (self->chooser)
    return;
  gboolean is_list = file == CHANGE_LIST;
  self->file = file;
  self->format = format;
  self->chooser = rs_export_chooser_new_beside(
      GTK_WINDOW(self), is_list ? _("Save the Change List") : _("Save the Corrected Copy"),
      rs_source_get_table(get_sources(self)->pdata[is_list ? 0 : file]),
      is_list ? get_sources(self)->len : 1,
      is_list ? C_("file name", "changes") : C_("file name", "corrected"), format, !is_list);
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_chosen), self);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void save_copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsSaveDialog *self = RS_SAVE_DIALOG(widget);
  guint file = g_variant_get_uint32(parameter);
  gboolean is_workbook =
      rs_table_get_sheets(rs_source_get_table(get_sources(self)->pdata[file])) != NULL;
  choose_place(self, file, is_workbook ? RS_FORMAT_WORKBOOK : RS_FORMAT_CSV);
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
  g_autoptr(GFile) file = g_object_ref(self->saved);
  gtk_window_close(GTK_WINDOW(self));
  g_application_open(g_application_get_default(), &file, 1, "");
}

static void on_save_more(RsSaveDialog *self) {
  show_form(self, NULL);
}

static void add_copy(RsSaveDialog *self, guint file) {
  const RsSource *source = get_sources(self)->pdata[file];
  const char *name = rs_table_get_name(rs_source_get_table(source));
  g_autofree char *title = g_markup_escape_text(name, -1);
  g_autofree char *spoken = g_strdup_printf(_("Save a corrected copy of %s"), name);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Save…"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", file);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "save.copy");
  gtk_widget_add_css_class(button, "suggested-action");
  rs_set_accessible_name(button, spoken);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "focusable", FALSE, NULL);
  adw_action_row_add_suffix(row, button);
  adw_preferences_group_add(self->copies, GTK_WIDGET(row));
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
  gtk_widget_class_install_action(widget_class, "save.copy", "u", save_copy);
  g_type_ensure(RS_TYPE_WORK_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOLVE_TEMPLATE("save-dialog"));
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, failure);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, saved_name);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, copies);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, open_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, check_button);
  gtk_widget_class_bind_template_child(widget_class, RsSaveDialog, work);
  gtk_widget_class_bind_template_callback(widget_class, on_save_workbook);
  gtk_widget_class_bind_template_callback(widget_class, on_save_csv);
  gtk_widget_class_bind_template_callback(widget_class, on_open);
  gtk_widget_class_bind_template_callback(widget_class, on_show_in_folder);
  gtk_widget_class_bind_template_callback(widget_class, on_check);
  gtk_widget_class_bind_template_callback(widget_class, on_save_more);
}

static void rs_save_dialog_init(RsSaveDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void rs_save_dialog_present(RsDesk *desk, GtkWindow *over, RsProposal *proposal) {
  RsSaveDialog *self = rs_desk_dialog_new(RS_TYPE_SAVE_DIALOG, desk);
  self->proposal = proposal ? rs_proposal_ref(proposal) : NULL;
  if (over)
    gtk_window_set_transient_for(GTK_WINDOW(self), over);
  if (proposal)
    gtk_window_set_title(GTK_WINDOW(self), _("Save the Plan"));
  for (guint i = 0; i < get_sources(self)->len; i++)
    add_copy(self, i);
  show_form(self, NULL);
  gtk_window_present(GTK_WINDOW(self));
}
