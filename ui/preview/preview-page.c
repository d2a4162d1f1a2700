#include "preview/preview-page.h"

#include "accessible.h"
#include "job.h"
#include "model/settings.h"
#include "plain-text.h"
#include "preview/offer.h"
#include "preview/preview-table.h"
#include "preview/preview-words.h"
#include "preview/question-card.h"
#include "preview/reading-panel.h"
#include "preview/tuning-bar.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_CHARS 32

struct _RsPreviewPage {
  GtkBox parent_instance;
  GtkLabel *heading, *notes;
  GtkDropDown *file_list, *sheet_list;
  GtkToggleButton *options_button;
  GtkWidget *find_button;
  GtkBox *body;
  RsTuningBar *tuning;
  RsQuestionCard *question;
  RsOffer *offer;
  RsPreviewTable *table;
  RsReadingPanel *panel; /* NULL until it is first asked for */
  RsDocument *document;
  guint file;
};

G_DEFINE_FINAL_TYPE(RsPreviewPage, rs_preview_page, GTK_TYPE_BOX)

static void set_optional_text(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

static void show_plan(RsPreviewPage *self) {
  if (!self->document)
    return;
  const RsGlance *glance = rs_document_get_glance(self->document);
  RsTuning tuning = rs_settings_get_tuning(rs_settings_get_default());
  RsPlan plan = rs_job_plan(glance->sources, &tuning);
  rs_tuning_bar_show(self->tuning, &plan, glance->free_space);
}

static RsTable *get_table(RsPreviewPage *self) {
  return rs_source_get_table(rs_document_get_glance(self->document)->sources->pdata[self->file]);
}

static void on_sheet_chosen(RsPreviewPage *self) {
  guint sheet = gtk_drop_down_get_selected(self->sheet_list);
  if (self->document && sheet != GTK_INVALID_LIST_POSITION)
    rs_document_set_option(self->document, self->file, "sheet",
                           rs_table_get_sheets(get_table(self))[sheet]);
}

static void list_sheets(RsPreviewPage *self) {
  const char *const *sheets = rs_table_get_sheets(get_table(self));
  gtk_widget_set_visible(GTK_WIDGET(self->sheet_list), sheets && sheets[0] && sheets[1]);
  if (!sheets)
    return;
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  guint shown = 0;
  for (guint i = 0; sheets[i]; i++) {
    gtk_string_list_take(names, rs_plain_line(sheets[i], MAX_NAME_CHARS));
    if (g_str_equal(sheets[i], rs_table_get_sheet(get_table(self))))
      shown = i;
  }
  g_signal_handlers_block_by_func(self->sheet_list, on_sheet_chosen, self);
  gtk_drop_down_set_model(self->sheet_list, G_LIST_MODEL(names));
  gtk_drop_down_set_selected(self->sheet_list, shown);
  g_signal_handlers_unblock_by_func(self->sheet_list, on_sheet_chosen, self);
}

static void show_panel(RsPreviewPage *self) {
  gboolean wanted = gtk_toggle_button_get_active(self->options_button);
  if (wanted && !self->panel) {
    self->panel = g_object_new(RS_TYPE_READING_PANEL, NULL);
    gtk_box_append(self->body, GTK_WIDGET(self->panel));
  }
  if (wanted)
    rs_reading_panel_show(self->panel, self->document, self->file);
  if (self->panel)
    gtk_widget_set_visible(GTK_WIDGET(self->panel), wanted);
}

static void show_file(RsPreviewPage *self) {
  g_autofree char *notes =
      rs_preview_describe_reading(rs_document_get_glance(self->document), self->file);
  set_optional_text(self->notes, notes);
  list_sheets(self);
  rs_offer_show(self->offer, self->document, self->file);
  rs_preview_table_show(self->table, self->document, self->file);
  show_panel(self);
}

static void on_file_chosen(RsPreviewPage *self) {
  guint file = gtk_drop_down_get_selected(self->file_list);
  if (!self->document || file == self->file || file == GTK_INVALID_LIST_POSITION)
    return;
  self->file = file;
  show_file(self);
}

static void list_files(RsPreviewPage *self, GPtrArray *sources) {
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (guint i = 0; sources->len > 1 && i < sources->len; i++) {
    const char *name = rs_table_get_name(rs_source_get_table(sources->pdata[i]));
    gtk_string_list_take(names, rs_plain_line(name, MAX_NAME_CHARS));
  }
  gtk_drop_down_set_model(self->file_list, G_LIST_MODEL(names));
  gtk_widget_set_visible(GTK_WIDGET(self->file_list), sources->len > 1);
}

static gboolean grab_focus(GtkWidget *widget) {
  RsPreviewPage *self = RS_PREVIEW_PAGE(widget);
  if (!gtk_widget_get_visible(GTK_WIDGET(self->question)))
    return gtk_widget_grab_focus(self->find_button);
  /* Not on an answer, which a second press of Enter would give unread. */
  return gtk_widget_grab_focus(GTK_WIDGET(self->question));
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_PREVIEW_PAGE(object)->document);
  G_OBJECT_CLASS(rs_preview_page_parent_class)->dispose(object);
}

static void rs_preview_page_class_init(RsPreviewPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  g_type_ensure(RS_TYPE_OFFER);
  g_type_ensure(RS_TYPE_PREVIEW_TABLE);
  g_type_ensure(RS_TYPE_QUESTION_CARD);
  g_type_ensure(RS_TYPE_TUNING_BAR);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/preview-page.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, heading);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, notes);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, sheet_list);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, file_list);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, options_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, offer);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, find_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, body);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, tuning);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, question);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, table);
  gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
  gtk_widget_class_bind_template_callback(widget_class, show_panel);
  gtk_widget_class_bind_template_callback(widget_class, on_sheet_chosen);
}

static void rs_preview_page_init(RsPreviewPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_set_accessible_name(self->file_list, _("File to show"));
  rs_set_accessible_name(self->sheet_list, _("Sheet"));
  g_signal_connect_object(rs_settings_get_default(), "notify", G_CALLBACK(show_plan), self,
                          G_CONNECT_SWAPPED);
}

void rs_preview_page_show(RsPreviewPage *self, RsDocument *document) {
  if (g_set_weak_pointer(&self->document, document)) {
    self->file = 0;
    list_files(self, rs_document_get_glance(document)->sources);
  }
  const GError *obstacle = rs_document_get_obstacle(document);
  const RsQuestion *question = obstacle ? rs_error_get_question(obstacle) : NULL;
  if (question && question->file != RS_EVERY_FILE)
    self->file = question->file;
  gtk_drop_down_set_selected(self->file_list, self->file);
  gtk_label_set_text(self->heading,
                     question   ? _("One question first.")
                     : obstacle ? _("Something needs to be put right first.")
                                : _("If the columns and times look right, press Find Conflicts."));
  rs_question_card_show(self->question, document);
  show_file(self);
  show_plan(self);
}
