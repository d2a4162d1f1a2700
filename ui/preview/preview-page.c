#include "preview/preview-page.h"

#include "job/job.h"
#include "model/settings.h"
#include "preview/name-list.h"
#include "preview/offer.h"
#include "preview/preview-table.h"
#include "preview/preview-words.h"
#include "preview/question-card.h"
#include "preview/reading-panel.h"
#include "preview/tuning-bar.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsPreviewPage {
  GtkBox parent_instance;
  GtkLabel *heading, *notes;
  RsNameList *file_list, *sheet_list;
  GtkToggleButton *options_button;
  GtkWidget *find_button;
  GtkBox *body;
  RsTuningBar *tuning;
  RsQuestionCard *question;
  RsOffer *offer;
  RsPreviewTable *table;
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
  if (self->document)
    rs_document_set_option(
        self->document, self->file, "sheet",
        rs_table_get_sheets(get_table(self))[rs_name_list_get_chosen(self->sheet_list)]);
}

static void list_sheets(RsPreviewPage *self) {
  const char *const *sheets = rs_table_get_sheets(get_table(self));
  guint shown = 0;
  for (guint i = 0; sheets && sheets[i]; i++)
    if (g_str_equal(sheets[i], rs_table_get_sheet(get_table(self))))
      shown = i;
  rs_name_list_show(self->sheet_list, _("Sheet"), sheets, shown);
}

static void show_panel(RsPreviewPage *self) {
  gboolean wanted = gtk_toggle_button_get_active(self->options_button);
  rs_reading_panel_show_in(self->body, wanted ? self->document : NULL, self->file);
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
  self->file = rs_name_list_get_chosen(self->file_list);
  if (self->document)
    show_file(self);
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
  g_type_ensure(RS_TYPE_NAME_LIST);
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
  g_signal_connect_object(rs_settings_get_default(), "notify", G_CALLBACK(show_plan), self,
                          G_CONNECT_SWAPPED);
}

void rs_preview_page_show(RsPreviewPage *self, RsDocument *document) {
  if (g_set_weak_pointer(&self->document, document))
    self->file = 0;
  const GError *obstacle = rs_document_get_obstacle(document);
  const RsQuestion *question = obstacle ? rs_error_get_question(obstacle) : NULL;
  if (question && question->file != RS_EVERY_FILE)
    self->file = question->file;
  rs_name_list_show_files(self->file_list, _("File to show"), rs_document_get_glance(document),
                          self->file);
  gtk_label_set_text(self->heading,
                     question   ? _("One question first.")
                     : obstacle ? _("Something needs to be put right first.")
                                : _("If the columns and times look right, press Find Conflicts."));
  rs_question_card_show(self->question, document);
  show_file(self);
  show_plan(self);
}
