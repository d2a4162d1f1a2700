#include "table/table-page.h"

#include "accessible.h"
#include "model/settings.h"
#include "order/summary.h"
#include "preview/name-list.h"
#include "preview/question-card.h"
#include "preview/reading-panel.h"
#include "preview/tuning-bar.h"
#include "table/key-chip.h"
#include "table/sort-head.h"
#include "table/table-rows.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsTablePage {
  AdwBin parent_instance;
  GtkLabel *heading, *notes;
  RsNameList *file_list;
  GtkToggleButton *options_button;
  GtkCheckButton *unique_check;
  GtkFlowBox *chips;
  GtkBox *body;
  GtkWidget *footer, *sort_button;
  RsQuestionCard *question;
  RsTuningBar *tuning;
  RsRowTable *table;
  RsColumnHeads *heads;
  guint file; /* that the options are for */
  RsDocument *document;
  RsSortChoice *choice;
  RsOrdered *ordered; /* the table's */
};

G_DEFINE_FINAL_TYPE(RsTablePage, rs_table_page, ADW_TYPE_BIN)

RsOrderOptions rs_table_page_get_options(RsTablePage *self) {
  RsOrderOptions options = {rs_sort_choice_get_tables(self->choice),
                            .unique = gtk_check_button_get_active(self->unique_check),
                            .tuning = rs_settings_get_tuning(rs_settings_get_default())};
  options.keys = rs_sort_choice_get_keys(self->choice, &options.n_keys);
  return options;
}

gboolean rs_table_page_can_sort(RsTablePage *self) {
  RsOrderOptions options = rs_table_page_get_options(self);
  return !self->ordered && (options.n_keys || options.unique);
}

static void show_plan(RsTablePage *self) {
  if (!self->document)
    return;
  RsOrderOptions options = rs_table_page_get_options(self);
  RsPlan plan = rs_order_plan(&options);
  rs_tuning_bar_show(self->tuning, &plan, rs_document_get_preview(self->document)->free_space);
}

static void say(RsTablePage *self, const char *heading, const char *notes) {
  gtk_label_set_text(self->heading, heading);
  gtk_label_set_text(self->notes, notes);
  gtk_widget_set_visible(GTK_WIDGET(self->notes), *notes != '\0');
}

static void show_outcome(RsTablePage *self) {
  g_autofree char *headline = rs_order_summary_headline(self->ordered);
  g_auto(GStrv) sentences = rs_order_summary_notes(self->ordered);
  g_autofree char *joined = g_strjoinv(" ", sentences);
  g_autofree char *notes = rs_plain_line(joined, 2 * RS_LONG_LINE);
  say(self, headline, notes);
}

static void show_advice(RsTablePage *self, guint n_keys) {
  if (self->document && rs_document_get_obstacle(self->document))
    say(self, _("One question first."), "");
  else if (n_keys)
    say(self, _("Press Sort to put the whole file in this order."),
        _("Click another column to sort by that next, or the same one to reverse it."));
  else
    say(self, _("Click a column’s name to sort by it."),
        _("These are the first rows. Your file stays as it is."));
}

static void show_choice(RsTablePage *self) {
  guint n_keys = rs_table_page_get_options(self).n_keys;
  rs_key_chips_show(self->chips, self->choice);
  gtk_widget_set_visible(GTK_WIDGET(self->chips), n_keys > 0);
  gtk_widget_set_tooltip_text(
      GTK_WIDGET(self->unique_check),
      n_keys ? _("Of rows that agree in the columns that you sort by, keep only the first. "
                 "Capitals count, and rows with nothing there all stay.")
             : _("Of rows that are exactly the same, keep only the first."));
  gtk_widget_set_visible(self->footer, !self->ordered);
  if (self->ordered)
    show_outcome(self);
  else
    show_advice(self, n_keys);
}

static void on_choice_changed(RsTablePage *self) {
  g_signal_emit_by_name(self, "changed");
  rs_column_heads_refresh(self->heads);
  if (self->document)
    rs_question_card_show(self->question, self->document);
  show_choice(self);
}

static void show_rows(RsTablePage *self) {
  GArray *columns = rs_table_rows_show(self->table, self->choice, self->ordered);
  rs_column_heads_show(self->heads, columns);
  show_choice(self);
}

static void show_options(RsTablePage *self, gboolean wanted) {
  rs_reading_panel_show_in(
      self->body, wanted ? self->document : NULL,
      wanted ? rs_preview_find_source(rs_document_get_preview(self->document), self->file) : 0);
}

static void list_files(RsTablePage *self) {
  const RsPreview *preview = rs_document_get_preview(self->document);
  g_autofree const char **names = g_new0(const char *, rs_preview_count_files(preview) + 1);
  for (guint i = 0; i < rs_preview_count_files(preview); i++)
    names[i] = rs_table_get_name(
        rs_source_get_table(preview->sources->pdata[rs_preview_find_source(preview, i)]));
  rs_name_list_show(self->file_list, _("File to set options for"), names, self->file);
}

static void show_panel(RsTablePage *self) {
  gboolean wanted = self->document && gtk_toggle_button_get_active(self->options_button);
  if (wanted)
    list_files(self);
  else
    gtk_widget_hide(GTK_WIDGET(self->file_list));
  show_options(self, wanted);
}

static void on_file_chosen(RsTablePage *self) {
  self->file = rs_name_list_get_chosen(self->file_list);
  show_options(self, self->document != NULL);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_row_table_copy(RS_TABLE_PAGE(widget)->table);
}

static gboolean grab_focus(GtkWidget *widget) {
  RsTablePage *self = RS_TABLE_PAGE(widget);
  if (gtk_widget_get_visible(GTK_WIDGET(self->question)))
    return gtk_widget_grab_focus(GTK_WIDGET(self->question));
  if (self->ordered)
    return gtk_widget_grab_focus(GTK_WIDGET(rs_row_table_get_list(self->table)));
  return gtk_widget_grab_focus(self->sort_button) ||
         gtk_widget_child_focus(GTK_WIDGET(self->heads), GTK_DIR_TAB_FORWARD);
}

static void dispose(GObject *object) {
  RsTablePage *self = RS_TABLE_PAGE(object);
  g_clear_weak_pointer(&self->document);
  g_clear_object(&self->choice);
  G_OBJECT_CLASS(rs_table_page_parent_class)->dispose(object);
}

static void rs_table_page_class_init(RsTablePageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  rs_add_signal(class, "changed");
  gtk_widget_class_install_action(widget_class, "table.copy", NULL, copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy",
                                      NULL);
  g_type_ensure(RS_TYPE_NAME_LIST);
  g_type_ensure(RS_TYPE_QUESTION_CARD);
  g_type_ensure(RS_TYPE_ROW_TABLE);
  g_type_ensure(RS_TYPE_TUNING_BAR);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/table/table-page.ui");
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, heading);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, notes);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, file_list);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, options_button);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, unique_check);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, chips);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, body);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, footer);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, sort_button);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, question);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, tuning);
  gtk_widget_class_bind_template_child(widget_class, RsTablePage, table);
  gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
  gtk_widget_class_bind_template_callback(widget_class, show_panel);
}

static void rs_table_page_init(RsTablePage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->heads = rs_column_heads_new(self->table, &rs_sort_heads, &self->choice);
  rs_set_accessible_name(rs_row_table_get_list(self->table), _("Rows"));
  g_signal_connect_object(rs_settings_get_default(), "notify", G_CALLBACK(show_plan), self,
                          G_CONNECT_SWAPPED);
}

void rs_table_page_show(RsTablePage *self, RsDocument *document) {
  gboolean is_new = g_set_weak_pointer(&self->document, document);
  g_autoptr(RsSortChoice) before = self->choice;
  self->choice = rs_sort_choice_new(rs_document_get_preview(document), is_new ? NULL : before);
  g_signal_connect_object(self->choice, "changed", G_CALLBACK(on_choice_changed), self,
                          G_CONNECT_SWAPPED);
  self->ordered = NULL;
  show_rows(self);
  if (is_new) {
    self->file = 0;
    gtk_check_button_set_active(self->unique_check, FALSE);
  }
  rs_question_card_show(self->question, document);
  show_panel(self);
  show_plan(self);
}

void rs_table_page_set_result(RsTablePage *self, RsOrdered *ordered) {
  if (ordered == self->ordered)
    return;
  self->ordered = ordered;
  if (ordered)
    rs_sort_choice_learn_types(self->choice, ordered);
  show_rows(self);
}
