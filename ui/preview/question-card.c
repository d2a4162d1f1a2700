#include "preview/question-card.h"

#include "accessible.h"
#include "plain-text.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define MAX_BUTTONS 4
#define MAX_CHOICE_CHARS 60

struct _RsQuestionCard {
  GtkBox parent_instance;
  GtkLabel *text;
  GtkBox *buttons;
  GtkWidget *list_box;
  GtkDropDown *list;
  RsDocument *document;
};

G_DEFINE_FINAL_TYPE(RsQuestionCard, rs_question_card, GTK_TYPE_BOX)

static void answer(RsQuestionCard *self, guint choice) {
  const RsQuestion *question = rs_error_get_question(rs_document_get_obstacle(self->document));
  if (choice < question->choices->len)
    rs_document_answer(self->document, g_array_index(question->choices, RsChoice, choice).value);
}

static void answer_by_button(GtkWidget *widget, const char *action, GVariant *choice) {
  answer(RS_QUESTION_CARD(widget), g_variant_get_uint32(choice));
}

static void answer_from_list(RsQuestionCard *self) {
  answer(self, gtk_drop_down_get_selected(self->list));
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_QUESTION_CARD(object)->document);
  G_OBJECT_CLASS(rs_question_card_parent_class)->dispose(object);
}

static void rs_question_card_class_init(RsQuestionCardClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_install_action(widget_class, "question.answer", "u", answer_by_button);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/question-card.ui");
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, text);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, buttons);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, list_box);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, list);
  gtk_widget_class_bind_template_callback(widget_class, answer_from_list);
}

static void rs_question_card_init(RsQuestionCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_set_accessible_name(self->list, _("Answer"));
}

static void add_button(RsQuestionCard *self, const char *label, guint choice) {
  GtkWidget *button = gtk_button_new_with_label(label);
  gtk_label_set_wrap(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), TRUE);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", choice);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "question.answer");
  gtk_box_append(self->buttons, button);
}

static void show_choices(RsQuestionCard *self, const RsChoice *choices, guint n_choices) {
  for (GtkWidget *old; (old = gtk_widget_get_first_child(GTK_WIDGET(self->buttons)));)
    gtk_box_remove(self->buttons, old);
  g_autoptr(GtkStringList) items = gtk_string_list_new(NULL);
  gboolean as_list = n_choices > MAX_BUTTONS;
  for (guint i = 0; i < n_choices; i++) {
    g_autofree char *label = rs_plain_line(choices[i].label, MAX_CHOICE_CHARS);
    if (as_list)
      gtk_string_list_append(items, label);
    else
      add_button(self, label, i);
  }
  gtk_drop_down_set_model(self->list, G_LIST_MODEL(items));
  gtk_widget_set_visible(self->list_box, as_list);
  gtk_widget_set_visible(GTK_WIDGET(self->buttons), !as_list && n_choices > 0);
}

void rs_question_card_show(RsQuestionCard *self, RsDocument *document) {
  g_set_weak_pointer(&self->document, document);
  const GError *obstacle = rs_document_get_obstacle(document);
  gtk_widget_set_visible(GTK_WIDGET(self), obstacle != NULL);
  if (!obstacle)
    return;
  const RsQuestion *question = rs_error_get_question(obstacle);
  g_autofree char *text = rs_plain_line(question ? question->text : obstacle->message, 1000);
  gtk_label_set_text(self->text, text);
  if (question)
    show_choices(self, &g_array_index(question->choices, RsChoice, 0), question->choices->len);
  else
    show_choices(self, NULL, 0);
}
