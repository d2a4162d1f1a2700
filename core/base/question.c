#include "base/question.h"

#include <glib/gi18n-lib.h>

typedef RsQuestion RsQuestionErrorPrivate;

GQuark rs_question_error_quark(void);

static void clear_choice(gpointer data) {
  RsChoice *choice = data;
  g_free(choice->label);
  g_free(choice->value);
}

static void rs_question_error_private_init(RsQuestion *question) {
  g_assert(question);
  question->choices = g_array_new(FALSE, FALSE, sizeof(RsChoice));
  g_array_set_clear_func(question->choices, clear_choice);
}

static void rs_question_error_private_copy(const RsQuestion *from, RsQuestion *to) {
  g_assert(from && to);
  g_array_unref(to->choices);
  *to = (RsQuestion){from->file, g_strdup(from->text), from->option, g_array_ref(from->choices)};
}

static void rs_question_error_private_clear(RsQuestion *question) {
  g_assert(question);
  g_free(question->text);
  g_array_unref(question->choices);
}

G_DEFINE_EXTENDED_ERROR(RsQuestionError, rs_question_error)

const RsQuestion *rs_error_get_question(const GError *error) {
  if (!error || error->domain != rs_question_error_quark())
    return NULL;
  return rs_question_error_get_private(error);
}

GError *rs_question_new(guint file, const char *name, const char *option, const char *hint,
                        const char *text) {
  /* Translators: a file's name, a question about it, and an option of the command line. */
  GError *error =
      g_error_new(rs_question_error_quark(), 0, _("“%s”: %s Answer with %s."), name, text, hint);
  RsQuestion *question = rs_question_error_get_private(error);
  g_assert(question);
  question->file = file;
  question->text = g_strdup(text);
  question->option = option;
  return error;
}

void rs_question_add_choice(GError *question, const char *label, const char *value) {
  const RsQuestion *asked = rs_error_get_question(question);
  g_return_if_fail(asked);
  RsChoice choice = {g_strdup(label), g_strdup(value)};
  g_array_append_val(asked->choices, choice);
}
