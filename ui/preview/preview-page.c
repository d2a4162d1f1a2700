#include "preview/preview-page.h"

#include "booking/source-join.h"
#include "job/job.h"
#include "model/settings.h"
#include "preview/name-list.h"
#include "preview/offer.h"
#include "preview/people-bar.h"
#include "preview/preview-table.h"
#include "preview/preview-words.h"
#include "preview/question-card.h"
#include "preview/reading-panel.h"
#include "preview/tuning-bar.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsPreviewPage {
  GtkBox parent_instance;
  GtkLabel *heading, *notes;
  RsNameList *file_list;
  GtkToggleButton *options_button;
  GtkWidget *find_button;
  GtkBox *body;
  RsTuningBar *tuning;
  RsQuestionCard *question;
  RsOffer *offer;
  RsPeopleBar *people;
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
  const RsPreview *preview = rs_document_get_preview(self->document);
  RsTuning tuning = rs_settings_get_tuning(rs_settings_get_default());
  RsPlan plan = rs_job_plan(preview->sources, preview->inputs->rules, &tuning);
  rs_tuning_bar_show(self->tuning, &plan, preview->free_space);
}

static void show_panel(RsPreviewPage *self) {
  gboolean wanted = gtk_toggle_button_get_active(self->options_button);
  rs_reading_panel_show_in(self->body, wanted ? self->document : NULL, self->file);
}

static void show_file(RsPreviewPage *self) {
  g_autofree char *notes =
      rs_preview_describe_reading(rs_document_get_preview(self->document), self->file);
  set_optional_text(self->notes, notes);
  rs_offer_show(self->offer, self->document, self->file);
  rs_people_bar_show(self->people, self->document, self->file);
  rs_preview_table_show(self->table, self->document, self->file);
  show_panel(self);
}

static void on_file_chosen(RsPreviewPage *self) {
  self->file = rs_name_list_get_chosen(self->file_list);
  if (self->document)
    show_file(self);
}

static void begin_by_hand(RsPreviewPage *self) {
  const GError *obstacle = rs_document_get_obstacle(self->document);
  const RsQuestion *question = obstacle ? rs_error_get_question(obstacle) : NULL;
  if (question && g_str_has_prefix(question->option, "sheet")) {
    gtk_toggle_button_set_active(self->options_button, TRUE);
    return;
  }
  gtk_widget_add_css_class(GTK_WIDGET(self->table), "by-hand");
  gtk_widget_child_focus(GTK_WIDGET(self->table), GTK_DIR_TAB_FORWARD);
}

static gboolean needs_correction(RsPreviewPage *self) {
  return self->document && !rs_document_get_obstacle(self->document) &&
         rs_preview_has_mostly_problems(rs_document_get_preview(self->document));
}

static gboolean grab_focus(GtkWidget *widget) {
  RsPreviewPage *self = RS_PREVIEW_PAGE(widget);
  if (needs_correction(self))
    return gtk_widget_child_focus(GTK_WIDGET(self->offer), GTK_DIR_TAB_FORWARD) ||
           rs_holds_focus(self->offer);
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
  g_type_ensure(RS_TYPE_PEOPLE_BAR);
  g_type_ensure(RS_TYPE_PREVIEW_TABLE);
  g_type_ensure(RS_TYPE_QUESTION_CARD);
  g_type_ensure(RS_TYPE_TUNING_BAR);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/preview-page.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, heading);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, notes);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, file_list);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, options_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, offer);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, people);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, find_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, body);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, tuning);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, question);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewPage, table);
  gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
  gtk_widget_class_bind_template_callback(widget_class, show_panel);
  gtk_widget_class_bind_template_callback(widget_class, begin_by_hand);
}

static void rs_preview_page_init(RsPreviewPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(rs_settings_get_default(), "notify", G_CALLBACK(show_plan), self,
                          G_CONNECT_SWAPPED);
}

static void list_sources(RsPreviewPage *self, const RsPreview *preview) {
  g_auto(GStrv) labels = rs_source_short_labels_new(preview->sources);
  rs_name_list_show(self->file_list,
                    rs_preview_count_files(preview) > 1 ? _("File to show") : _("Sheet to show"),
                    (const char *const *)labels, self->file);
}

static const char *choose_heading(RsPreviewPage *self) {
  const GError *obstacle = rs_document_get_obstacle(self->document);
  if (obstacle)
    return rs_error_get_question(obstacle) ? _("One question first.")
                                           : _("Something needs to be put right first.");
  return needs_correction(self) ? _("Most rows cannot be checked as they are read now.")
                                : _("If the columns and times look right, press Find Conflicts.");
}

void rs_preview_page_show(RsPreviewPage *self, RsDocument *document) {
  const RsPreview *preview = rs_document_get_preview(document);
  gboolean is_new = g_set_weak_pointer(&self->document, document);
  if (is_new || self->file >= preview->sources->len)
    self->file = 0;
  const GError *obstacle = rs_document_get_obstacle(document);
  const RsQuestion *question = obstacle ? rs_error_get_question(obstacle) : NULL;
  gboolean is_faulty = needs_correction(self);
  if (question && question->file != RS_EVERY_FILE)
    self->file = question->file;
  else if (is_new && is_faulty)
    self->file = preview->problem_source;
  if (is_new || !(obstacle || is_faulty))
    gtk_widget_remove_css_class(GTK_WIDGET(self->table), "by-hand");
  list_sources(self, preview);
  gtk_label_set_text(self->heading, choose_heading(self));
  rs_set_button_label(self->find_button,
                      is_faulty ? _("_Find Conflicts Anyway") : _("_Find Conflicts"));
  rs_set_css_class(self->find_button, "suggested-action", !is_faulty);
  rs_question_card_show(self->question, document);
  show_file(self);
  show_plan(self);
}
