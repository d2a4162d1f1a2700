/* Makes the first call of a kind go wrong in a small job of several merge rounds, then the second,
 * and so on to the last. See sabotage.h. The sanitizers find what a failed job leaks. */
#include "support/cli.h"
#include "support/jobs.h"
#include "support/system.h"

#include <glib/gstdio.h>

#define ROWS 120
#define OLD "what was here before\n"
#define ENGINE " --chunk-rows 30 --fan-in 2 --threads 2 --temp-dir ."
#define KILLED (128 + 9)

#ifdef G_OS_WIN32
#define SABOTAGE_FILE "sabotaged-cli.exe"
#define SABOTAGE_VARIABLE "CLI_PROGRAM"
#define BROKEN_DISK "I/O device error"
#else
#define SABOTAGE_FILE "sabotage.so"
#define SABOTAGE_VARIABLE "LD_PRELOAD"
#define BROKEN_DISK "Input/output error"
#endif

/* The first output is not there beforehand; the others are. */
typedef struct {
  const char *name, *arguments;
  const char *outputs[4];
} Job;

static const Job jobs[] = {
    {"check",
     "check in.csv --sorted a.csv --conflicts b.csv --problems c.csv",
     {"a.csv", "b.csv", "c.csv"}},
    {"fetch", "check in.csv --conflicts a.csv --problems b.csv", {"a.csv", "b.csv"}},
    {"resolve", "resolve in.csv --corrected a.csv --changes b.csv", {"a.csv", "b.csv"}},
    {"workbooks", "check in.csv --sorted a.xlsx --conflicts b.xlsx", {"a.xlsx", "b.xlsx"}},
    {"report", "check in.csv --problems a.csv --conflicts b.pdf", {"a.csv", "b.pdf"}},
    {"sort", "sort in.csv --key 2:desc --key 1 --unique -o a.csv", {"a.csv"}},
};

typedef struct {
  const char *name;
  const char *cause;
  gboolean may_go_unnoticed; /* because it comes too late to matter */
} Fault;

static const Fault faults[] = {
    {"read", BROKEN_DISK},
    {"write", BROKEN_DISK},
    {"flush", BROKEN_DISK},
    {"create", "cannot be", TRUE},
    {"name", BROKEN_DISK},
    {"full", "is full"},
    {"flip", "damaged", TRUE},
    {"shorten", "was changed", TRUE},
    {"rewrite", "was changed", TRUE},
    {"cancel", "cancelled"},
    {"kill", NULL},
};

typedef struct {
  const Job *job;
  const Fault *fault;
} Case;

static void lay_out_files(const Job *job) {
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (int row = 0; row < ROWS; row++)
    g_string_append_printf(text, "R%d,2024-03-%02d,09:00,2024-03-%02d,%s,Guest %d\n", row * 7 % 11,
                           1 + row % 10, 1 + row % 10, row % 40 ? "10:00" : "later", row);
  g_autofree char *input = rs_test_write("in.csv", text->str);
  rs_test_make_old(input);
  g_autofree char *first = rs_test_path(job->outputs[0]);
  g_unlink(first);
  for (const char *const *name = job->outputs + 1; *name; name++)
    g_free(rs_test_write(*name, OLD));
}

static void assert_outputs_from(const Job *job, guint first) {
  g_autofree char *outputs = g_strjoinv(" ", (char **)job->outputs + first);
  g_autofree char *names = g_strconcat(outputs, *outputs ? " " : "", "in.csv", NULL);
  rs_test_assert_folder(names);
}

static void assert_untouched(const Job *job) {
  assert_outputs_from(job, 1);
  for (const char *const *name = job->outputs + 1; *name; name++)
    rs_test_assert_file(*name, OLD);
}

/* Workbooks and reports carry the time, so only their first bytes can be compared. */
static char *read_outputs(const Job *job) {
  assert_outputs_from(job, 0);
  GString *all = g_string_new(NULL);
  for (const char *const *name = job->outputs; *name; name++) {
    g_autofree char *text = rs_test_read(*name);
    g_string_append_len(all, text, g_str_has_suffix(*name, ".csv") ? -1 : 4);
  }
  return g_string_free(all, FALSE);
}

/* Sets `struck` if the job made that many calls. */
static RsTestRun run_job(const Job *job, const char *fault, int call, gboolean *struck) {
  lay_out_files(job);
  g_autofree char *quoted =
      rs_test_quote_path(g_test_get_filename(G_TEST_BUILT, "faults", SABOTAGE_FILE, NULL));
  g_autofree char *command = g_strdup_printf(
      "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 SABOTAGE='%s %d' "
      "SABOTAGE_REPORT=struck " SABOTAGE_VARIABLE "=%s \"$CLI\" %s" ENGINE " >/dev/null; echo $?",
      fault, call, quoted, job->arguments);
  RsTestRun run = rs_test_shell(command, 0);
  g_autofree char *report = rs_test_path("struck");
  *struck = g_unlink(report) == 0;
  return run;
}

static void test_every_call(gconstpointer data) {
  const Job *job = ((const Case *)data)->job;
  const Fault *fault = ((const Case *)data)->fault;
  gboolean struck = FALSE;
  g_auto(RsTestRun) sound = run_job(job, "nothing", 0, &struck);
  g_assert_cmpstr(sound.out, ==, "0\n");
  g_autofree char *expected = read_outputs(job);

  int failures = 0;
  for (int call = 1; call == 1 || struck; call++) {
    g_auto(RsTestRun) run = run_job(job, fault->name, call, &struck);
    gint64 status = g_ascii_strtoll(run.out, NULL, 10);
    g_test_message("%s %d: %s", fault->name, call, run.err);
    if (status == 0) {
      g_assert_true(!struck || fault->may_go_unnoticed);
      g_autofree char *found = read_outputs(job);
      g_assert_cmpstr(found, ==, expected);
      continue;
    }
    failures++;
    g_assert_true(struck);
    g_assert_cmpint(status, ==, fault->cause ? 1 : KILLED);
    if (fault->cause) {
      rs_test_assert_contains(run.err, fault->cause);
      /* One line: no sanitizer or library has anything to add. */
      g_assert_cmpstr(strchr(run.err, '\n'), ==, "\n");
    }
    assert_untouched(job);
  }
  g_assert_cmpint(failures, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  static Case cases[G_N_ELEMENTS(jobs)][G_N_ELEMENTS(faults)];
  for (gsize j = 0; j < G_N_ELEMENTS(jobs); j++) {
    for (gsize f = 0; f < G_N_ELEMENTS(faults); f++) {
      cases[j][f] = (Case){&jobs[j], &faults[f]};
      g_autofree char *path = g_strdup_printf("/injected/%s/%s", jobs[j].name, faults[f].name);
      g_test_add_data_func(path, &cases[j][f], test_every_call);
    }
  }
  return g_test_run();
}
