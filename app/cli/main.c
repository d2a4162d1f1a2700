#include "base/platform/platform.h"
#include "base/translations.h"
#include "commands.h"
#include "report.h"
#include "terminal.h"

#include <glib/gi18n.h>

static const struct {
  const char *name;
  RsExitStatus (*run)(char ***arguments, GError **error);
  const char *summary;
} commands[] = {
    {"check", rs_command_check, N_("Sort bookings and find every conflict")},
    {"resolve", rs_command_resolve, N_("Move double bookings to free rooms")},
    {"free", rs_command_free, N_("List the rooms that fit and are free")},
    {"sort", rs_command_sort, N_("Sort any table")},
};

static void print_usage(FILE *stream) {
  rs_terminal_say(stream, "%s\n", _("Usage: roomsort-cli COMMAND [OPTION…] FILE…"));
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    rs_terminal_say(stream, "  %-9s %s", commands[i].name, _(commands[i].summary));
  rs_terminal_say(stream, "\n%s", _("“roomsort-cli COMMAND --help” lists a command’s options."));
}

static RsExitStatus run(char **arguments, GError **error) {
  const char *word = arguments[1];
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (g_strcmp0(word, commands[i].name) == 0) {
      g_autofree char *program = g_strconcat("roomsort-cli ", word, NULL);
      g_set_prgname(program);
      g_auto(GStrv) own = g_strdupv(arguments + 1);
      return commands[i].run(&own, error);
    }
  }
  if (g_strcmp0(word, "--version") == 0)
    return rs_print_version();
  gboolean asked = g_strcmp0(word, "--help") == 0 || g_strcmp0(word, "-h") == 0;
  if (word && !asked)
    rs_terminal_say(stderr, _("roomsort-cli: “%s” is not a command."), word);
  print_usage(asked ? stdout : stderr);
  return asked ? RS_EXIT_DONE : RS_EXIT_USAGE;
}

static void list_answers(const RsQuestion *question) {
  enum { MOST_ANSWERS = 8 };
  for (guint i = 0; question && i < MIN(question->choices->len, MOST_ANSWERS); i++) {
    const RsChoice *choice = &g_array_index(question->choices, RsChoice, i);
    g_autofree char *value = rs_process_quote_argument(choice->value);
    rs_terminal_say(stderr, "  --%s %s   %s", question->option, value, choice->label);
  }
}

static void print_as_it_is(const char *text) {
  rs_process_print(stdout, text);
}

int main(int argc, char **argv) {
  rs_translations_start();
  g_set_print_handler(print_as_it_is);
  rs_process_prepare_streams();
  rs_process_lift_limits();

  g_auto(GStrv) arguments = rs_process_get_arguments(argv);
  g_autoptr(GError) error = NULL;
  RsExitStatus status = run(arguments, &error);
  if (error) {
    rs_terminal_say(stderr, "roomsort-cli: %s", error->message);
    if (g_strv_contains((const char *const *)arguments, "--json"))
      rs_report_json_question(error);
    else
      list_answers(rs_error_get_question(error));
    gboolean usage =
        error->domain == G_OPTION_ERROR || g_error_matches(error, RS_ERROR, RS_ERROR_OPTION);
    return usage ? RS_EXIT_USAGE : RS_EXIT_FAILED;
  }
  if (fflush(stdout) != 0 || ferror(stdout)) {
    rs_terminal_say(stderr, "roomsort-cli: %s", _("The summary could not be written."));
    return RS_EXIT_FAILED;
  }
  return (int)status;
}
