/* roomsort-cli speaks each language to people, and the same in all of them to other programs. */
#include "support/cli.h"
#include "support/files.h"
#include "support/system.h"

#include <json-glib/json-glib.h>

typedef struct {
  const char *locale, *found, *day, *sorted, *help, *refusal;
} Language;

static const Language languages[] = {
    {"de_DE", "1 Konflikt gefunden", "15. Jan", "Sortiert nach Price (Zahl, kleinste zuerst)",
     "--sorted=ZIEL", "Die Datei »absent.csv« existiert nicht"},
    {"es_ES", "1 conflicto encontrado", "15 ene", "Ordenado por Price (número, de menor a mayor)",
     "--sorted=SALIDA", "El archivo «absent.csv» no existe"},
    {"fr_FR", "1 conflit trouvé", "15 janv", "Trié par Price (nombre, du plus petit au plus grand)",
     "--sorted=SORTIE", "Le fichier «\u00a0absent.csv\u00a0» n’existe pas"},
};

#define CHECK "check in.csv --conflicts conflicts.csv --problems problems.csv --sorted sorted.csv"
#define RESOLVE "resolve in.csv --corrected corrected.csv --changes changes.csv"
#define SORT "sort in.csv --key Price:number -o table.csv"

static void write_bookings(void) {
  g_free(rs_test_write("in.csv", "Room,Start,End,Price\n"
                                 "Oak,2024-01-15 09:00,2024-01-15 10:00,10.5\n"
                                 "Oak,2024-01-15 09:30,2024-01-15 11:00,9.25\n"
                                 "Elm,2024-01-15 12:00,2024-01-15 13:00,10.25\n"
                                 "Elm,soon,2024-01-15 15:00,1\n"));
}

/* Few machines have these locales, so they are made once, in the build folder. */
static RsTestRun run_in(const Language *language, const char *arguments, int status) {
  g_autofree char *folder = rs_test_quote_path(g_test_get_dir(G_TEST_BUILT));
  g_autofree char *command = g_strdup_printf(
      "tests=%s name=%s; export LOCPATH=\"$tests/locales\"; made=$LOCPATH/$name.UTF-8;"
      "[ -d \"$made\" ] || { mkdir -p \"$LOCPATH\" && localedef -i $name -f UTF-8 \"$made.new\" &&"
      "  mv \"$made.new\" \"$made\"; } || exit 99;"
      "LANGUAGE= LC_ALL=$name.UTF-8 ROOMSORT_LOCALE_DIR=\"$tests/../po\" exec \"$CLI\" %s",
      folder, language->locale, arguments);
  return rs_test_shell(command, status);
}

static void test_speaks(gconstpointer data) {
  const Language *language = data;
  write_bookings();
  g_auto(RsTestRun) check = run_in(language, "check in.csv", 0);
  rs_test_assert_contains(check.out, language->found);
  rs_test_assert_contains(check.out, language->day);
  g_auto(RsTestRun) sort = run_in(language, SORT, 0);
  rs_test_assert_contains(sort.out, language->sorted);
  g_auto(RsTestRun) help = run_in(language, "check --help", 0);
  rs_test_assert_contains(help.out, language->help);
  g_auto(RsTestRun) refusal = run_in(language, "check absent.csv", 1);
  rs_test_assert_contains(refusal.err, language->refusal);
}

/* Leaves out numbers, since times differ from run to run, and the sentences meant for people. */
static char *outline_json(const char *text) {
  g_autoptr(JsonNode) summary = json_from_string(text, NULL);
  g_assert_nonnull(summary);
  json_object_remove_member(json_node_get_object(summary), "read_as");
  g_autofree char *plain = json_to_string(summary, FALSE);
  g_autoptr(GRegex) number = g_regex_new("[0-9][0-9.e+-]*", 0, 0, NULL);
  return g_regex_replace_literal(number, plain, -1, 0, "0", 0, NULL);
}

/* Of the lists that explain things in words, only the headers are fixed. */
static char *take_outputs(void) {
  g_auto(RsTestRun) run = rs_test_shell("cat conflicts.csv sorted.csv corrected.csv table.csv &&"
                                        "head -n 1 problems.csv changes.csv && rm *.csv",
                                        0);
  return g_steal_pointer(&run.out);
}

static void test_outputs_stay(gconstpointer language) {
  static const char *const jobs[] = {CHECK " --json", RESOLVE " --json", SORT " --json"};
  g_autoptr(GPtrArray) outlines = g_ptr_array_new_with_free_func(g_free);
  write_bookings();
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++) {
    g_auto(RsTestRun) run = rs_test_cli(jobs[i], 0);
    g_ptr_array_add(outlines, outline_json(run.out));
  }
  g_autofree char *english = take_outputs();

  write_bookings();
  for (guint i = 0; i < G_N_ELEMENTS(jobs); i++) {
    g_auto(RsTestRun) run = run_in(language, jobs[i], 0);
    g_autofree char *outline = outline_json(run.out);
    g_assert_cmpstr(outline, ==, outlines->pdata[i]);
  }
  g_autofree char *translated = take_outputs();
  g_assert_cmpstr(translated, ==, english);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(languages); i++) {
    g_autofree char *speaks = g_strconcat("/languages/speaks/", languages[i].locale, NULL);
    g_test_add_data_func(speaks, &languages[i], test_speaks);
    g_autofree char *stay = g_strconcat("/languages/outputs-stay/", languages[i].locale, NULL);
    g_test_add_data_func(stay, &languages[i], test_outputs_stay);
  }
  return g_test_run();
}
