#include "preview/question-card.h"

#include "accessible.h"
#include "model/answer-samples.h"
#include "model/task.h"
#include "rules/term-dialog.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_BUTTONS 4
#define MAX_CHOICE_CHARS 60

struct _RsQuestionCard {
  GtkBox parent_instance;
  GtkLabel *text, *advice;
  GtkGrid *answers;
  GtkWidget *list_box, *list_sample, *term_button, *other_button;
  GtkDropDown *list;
  RsDocument *document;
  RsTaskSlot sampling;
  gboolean is_declined; /* the advice stands in place of the answers */
};

G_DEFINE_FINAL_TYPE(RsQuestionCard, rs_question_card, GTK_TYPE_BOX)

static const RsQuestion *get_question(RsQuestionCard *self) {
  const GError *obstacle = self->document ? rs_document_get_obstacle(self->document) : NULL;
  return obstacle ? rs_error_get_question(obstacle) : NULL;
}

static const RsChoice *get_choice(const RsQuestion *question, guint index) {
  return &g_array_index(question->choices, RsChoice, index);
}

static gboolean is_long(const RsQuestion *question) {
  return question->choices->len > MAX_BUTTONS;
}

static void answer(RsQuestionCard *self, guint choice) {
  const RsQuestion *question = get_question(self);
  if (question && choice < question->choices->len)
    rs_document_answer(self->document, get_choice(question, choice)->value);
}

static void answer_by_button(GtkWidget *widget, const char *action, GVariant *choice) {
  answer(RS_QUESTION_CARD(widget), g_variant_get_uint32(choice));
}

static void answer_from_list(RsQuestionCard *self) {
  answer(self, gtk_drop_down_get_selected(self->list));
}

/* Samples */

typedef struct {
  RsInputs *inputs;
  GPtrArray *sources;
  GError *question;
  GStrv values, texts;
} Sampling;

static gboolean take_samples(gpointer request, RsViewReader *reader, RsProgress *progress,
                             GError **error) {
  Sampling *sampling = request;
  sampling->texts = rs_sample_answers(
      sampling->inputs, sampling->sources, rs_error_get_question(sampling->question),
      (const char *const *)sampling->values, g_strv_length(sampling->values) > 2 ? 2 : 3);
  return TRUE;
}

static void show_samples(gpointer owner, gpointer request) {
  RsQuestionCard *self = owner;
  const Sampling *sampling = request;
  if (is_long(rs_error_get_question(sampling->question))) {
    gtk_label_set_text(GTK_LABEL(self->list_sample), sampling->texts[0]);
    return;
  }
  for (int i = 0; sampling->texts[i]; i++) {
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->answers, 1, i)), sampling->texts[i]);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_grid_get_child_at(self->answers, 0, i)),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, sampling->texts[i], -1);
  }
}

static void clear_sampling(gpointer request) {
  Sampling *sampling = request;
  rs_inputs_free(sampling->inputs);
  rs_task_let_go((GDestroyNotify)g_ptr_array_unref, sampling->sources);
  g_error_free(sampling->question);
  g_strfreev(sampling->values);
  g_strfreev(sampling->texts);
}

static void fetch_samples(RsQuestionCard *self) {
  static const RsTaskKind kind = {sizeof(Sampling), take_samples, show_samples, clear_sampling};
  const RsQuestion *question = get_question(self);
  guint chosen = gtk_drop_down_get_selected(self->list);
  if (!question || !question->choices->len || rs_document_is_table(self->document) ||
      (is_long(question) && chosen >= question->choices->len))
    return;
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  if (is_long(question))
    g_strv_builder_add_many(values, get_choice(question, chosen)->value,
                            get_choice(question, !chosen)->value, NULL);
  for (guint i = 0; !is_long(question) && i < question->choices->len; i++)
    g_strv_builder_add(values, get_choice(question, i)->value);
  const RsPreview *preview = rs_document_get_preview(self->document);
  rs_task_start(&self->sampling, &kind, self, NULL,
                &(Sampling){rs_inputs_copy(preview->inputs), g_ptr_array_ref(preview->sources),
                            g_error_copy(rs_document_get_obstacle(self->document)),
                            g_strv_builder_end(values)});
}

/* None of these */

/* What is left to do if no answer fits. NULL if that is to choose the columns by hand. */
static const char *find_advice(const char *option) {
  static const char *const advice[][2] = {
      {"sheet", N_("Tick the sheets that hold your bookings, under Sheets to Check.")},
      {"sheet-names",
       N_("Roomsort cannot check sheets of which only some share their rooms. Tick only those that "
          "do, under Sheets to Check, and check the others afterwards.")},
      {"repeat", N_("Roomsort would miss the conflicts of these repeating bookings. Write how each "
                    "repeats in one column, as in “Weekly” or “Every 2 weeks”, or export the file "
                    "again with a row for each meeting.")},
      {"year", N_("Choose the year under Reading Options. If the dates cover more than twelve "
                  "months, add the year to them in the file, and save it.")},
      {"length",
       N_("Choose the length under Reading Options. If the bookings differ in length, add "
          "a column for their end to the file, and save it.")},
      {"grid",
       N_("Roomsort reads a grid only if all of these are rooms. Remove the others from the "
          "file, and save it.")},
      {"week-numbers",
       N_("Enter the dates of the term under “Term…”. Week 1 is then the week of its first day.")},
      {"same-room", N_("Roomsort cannot tell these rooms apart by anything but their names. Spell "
                       "each room in one way in the file, and save it.")},
      {"split-rooms", N_("Roomsort cannot split only some of these cells. Put a semicolon between "
                         "the rooms wherever a cell names several, and save the file.")},
      {"same-booking", N_("Roomsort cannot count only some of these rows as one booking. Give each "
                          "booking a reference of its own in the file, and save it.")},
      {"free-days", N_("Roomsort cannot check only some of the events that are marked as free. "
                       "Mark those that hold their room as busy, and export the calendar again.")},
      {"end-date", N_("Roomsort cannot check a file in which only some bookings take their last "
                      "day. Add times to the dates in the file, and save it.")},
      {"zone", N_("Roomsort cannot compare times that name no zone unless they are all in one. Add "
                  "the zone to each in the file, and save it.")},
  };
  for (guint i = 0; i < G_N_ELEMENTS(advice); i++)
    if (g_str_equal(option, advice[i][0]))
      return _(advice[i][1]);
  return NULL;
}

/* NULL unless the answer is given among the term's settings. */
static const char *label_term_button(const RsQuestion *question) {
  if (question && g_str_equal(question->option, "bells"))
    return _("Enter the Bell Times…");
  return question && rs_term_dialog_edits(question->option) ? _("Enter the Term Dates…") : NULL;
}

static void show_state(RsQuestionCard *self) {
  const RsQuestion *question = get_question(self);
  gboolean is_asking = question && !self->is_declined;
  gtk_widget_set_visible(GTK_WIDGET(self->advice), self->is_declined);
  gtk_widget_set_visible(GTK_WIDGET(self->answers), is_asking && !is_long(question));
  gtk_widget_set_visible(self->list_box, is_asking && is_long(question));
  const char *term_label = label_term_button(question);
  gtk_widget_set_visible(self->term_button, term_label != NULL);
  if (term_label)
    rs_set_button_label(self->term_button, term_label);
  gtk_widget_set_visible(self->other_button, !term_label && (question || !self->is_declined));
  rs_set_button_label(self->other_button, is_asking  ? _("_None of These")
                                          : question ? _("_Back to the Answers")
                                                     : _("_Choose the Columns by Hand"));
}

static void on_other_clicked(RsQuestionCard *self) {
  const RsQuestion *question = get_question(self);
  const char *advice = question ? find_advice(question->option) : NULL;
  if (rs_document_is_table(self->document))
    advice = _("Roomsort cannot sort the file in any other way as it stands. Give it one row of "
               "column names, write each column in one way, and save it.");
  self->is_declined = !self->is_declined;
  gtk_label_set_text(self->advice, advice ? advice : rs_question_card_explain_by_hand());
  show_state(self);
  if (self->is_declined && (!advice || (question && g_str_has_prefix(question->option, "sheet"))))
    g_signal_emit_by_name(self, "by-hand");
}

const char *rs_question_card_explain_by_hand(void) {
  return _("Click the button above a column, and choose what it holds; the rest is in Reading "
           "Options. A file can be checked only if it says when each booking starts and ends.");
}

static void dispose(GObject *object) {
  rs_task_cancel(&RS_QUESTION_CARD(object)->sampling);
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
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, advice);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, answers);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, term_button);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, other_button);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, list_box);
  gtk_widget_class_bind_template_child(widget_class, RsQuestionCard, list);
  gtk_widget_class_bind_template_callback(widget_class, answer_from_list);
  gtk_widget_class_bind_template_callback(widget_class, fetch_samples);
  gtk_widget_class_bind_template_callback(widget_class, on_other_clicked);
  rs_add_signal(class, "by-hand");
}

static GtkWidget *new_sample_label(void) {
  GtkWidget *label = rs_line_label_new("", "sample");
  g_object_set(label, "single-line-mode", FALSE, "hexpand", TRUE, NULL);
  return label;
}

static void rs_question_card_init(RsQuestionCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_set_accessible_name(self->list, _("Answer"));
  self->list_sample = new_sample_label();
  gtk_box_append(GTK_BOX(self->list_box), self->list_sample);
}

static void add_button(RsQuestionCard *self, const char *label, guint choice) {
  GtkWidget *button = gtk_button_new_with_label(label);
  /* Wrapped within a grid, it would make the window grow. */
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", choice);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "question.answer");
  gtk_grid_attach(self->answers, button, 0, (int)choice, 1, 1);
  gtk_grid_attach(self->answers, new_sample_label(), 1, (int)choice, 1, 1);
}

static void show_choices(RsQuestionCard *self, const RsQuestion *question) {
  for (GtkWidget *old; (old = gtk_widget_get_first_child(GTK_WIDGET(self->answers)));)
    gtk_grid_remove(self->answers, old);
  g_autoptr(GtkStringList) items = gtk_string_list_new(NULL);
  for (guint i = 0; i < question->choices->len; i++) {
    g_autofree char *label = rs_plain_line(get_choice(question, i)->label, MAX_CHOICE_CHARS);
    if (is_long(question))
      gtk_string_list_append(items, label);
    else
      add_button(self, label, i);
  }
  gtk_label_set_text(GTK_LABEL(self->list_sample), "");
  gtk_drop_down_set_model(self->list, G_LIST_MODEL(items));
  fetch_samples(self);
}

void rs_question_card_show(RsQuestionCard *self, RsDocument *document) {
  rs_task_cancel(&self->sampling);
  g_set_weak_pointer(&self->document, document);
  const GError *obstacle = rs_document_get_obstacle(document);
  gtk_widget_set_visible(GTK_WIDGET(self), obstacle != NULL);
  if (!obstacle)
    return;
  const RsQuestion *question = rs_error_get_question(obstacle);
  g_autofree char *text = rs_plain_line(question ? question->text : obstacle->message, 1000);
  gtk_label_set_text(self->text, text);
  rs_set_css_class(self->text, "title-4", question != NULL);
  self->is_declined = FALSE;
  show_state(self);
  if (question)
    show_choices(self, question);
}
