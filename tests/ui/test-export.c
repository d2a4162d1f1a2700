#include "export/export-dialog.h"
#include "export/printing.h"
#include "harness.h"
#include "support/cli.h"
#include "support/jobs.h"
#include "support/read-back.h"

#include <dlfcn.h>

RS_TEST_USES_FILE_CHOOSER

#define HEAD "Room,Start,End,Guest\n"
#define TIMES ",2024-01-15 09:00,2024-01-15 11:00,"
#define SMALL HEAD "B" TIMES "p\nB" TIMES "<q&\nA" TIMES "r\nA" TIMES "s\nC,soon,later,t\n"

typedef struct {
  RsResult *result;
  GtkWindow *parent, *dialog;
} Scene;

static void end_scene(Scene *scene) {
  gtk_window_destroy(scene->parent);
  rs_test_wait_until(!scene->dialog);
  rs_result_unref(scene->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, end_scene)

static void begin_scene(Scene *scene, const char *input, const char *search) {
  g_auto(RsTestRun) tidy = rs_test_shell("rm -f 'in - '*", 0);
  scene->result = rs_test_check(input, NULL);
  g_autoptr(RsSelection) shown =
      rs_selection_new(rs_test_timetable(scene->result), &(RsFilter){(char *)search});
  g_assert_true(!search || rs_selection_fill(shown, NULL, NULL));
  scene->parent = rs_test_show(gtk_label_new("Results"), 900, 760);
  rs_export_dialog_present(scene->parent, shown);
  g_set_weak_pointer(&scene->dialog,
                     GTK_WINDOW(gtk_widget_get_root(rs_test_find(NULL, "Export…"))));
}

static char *make_pairs(guint n_rows) {
  GString *input = g_string_new(HEAD);
  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf(input, "R%u" TIMES "guest %u.\n", i / 2, i);
  return g_string_free(input, FALSE);
}

static void export_as(const Scene *scene, const char *suggested, const char *typed) {
  rs_test_press(scene->dialog, "Export…");
  rs_test_save_as(suggested, typed);
}

static void save(const Scene *scene, const char *suggested, const char *typed) {
  export_as(scene, suggested, typed);
  rs_test_find(scene->dialog, "Open");
  rs_test_find(scene->dialog, "Show in Folder");
  rs_test_screenshot(scene->dialog, "export-saved");
  rs_test_press(scene->dialog, "Export Something Else");
  rs_test_find(scene->dialog, "Export…");
}

static void test_three_files(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, NULL);
  g_assert_false(rs_test_shows(scene.dialog, "filter shows"));
  rs_test_press(scene.dialog, "CSV file");
  rs_test_assert_controls_are_named(scene.dialog);
  rs_test_screenshot(scene.dialog, "export-csv");
  save(&scene, "in - conflicts.csv", NULL);
  rs_test_assert_read_back("csv 'in - conflicts.csv' , | cut -d'|' -f7", "Row\n4\n5\n2\n3\n");

  rs_test_press(scene.dialog, "Rows that could not be checked");
  rs_test_choose(scene.dialog, "Separator", "Semicolon");
  save(&scene, "in - problems.csv", "p");
  rs_test_assert_read_back("csv p.csv ';' | cut -d'|' -f2", "Row\n6\n");

  rs_test_press(scene.dialog, "The whole file, sorted");
  save(&scene, "in - sorted.csv", NULL);
  rs_test_assert_file("in - sorted.csv", HEAD "A" TIMES "r\nA" TIMES "s\nB" TIMES "p\nB" TIMES
                                              "<q&\nC,soon,later,t\n");
}

static void test_filtered_or_all(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, "<q&");
  rs_test_wait_for_text(scene.dialog, "<q&");
  rs_test_screenshot(scene.dialog, "export-filtered");
  save(&scene, "in - filtered conflicts.xlsx", "some");
  rs_test_assert_read_back("sheet some.xlsx Conflicts | cut -d'|' -f7", "Row\n#2\n#3\n");
  rs_test_press(scene.dialog, "All conflicts");
  save(&scene, "in - conflicts.xlsx", "all.xlsx");
  rs_test_assert_read_back("sheet all.xlsx Conflicts | cut -d'|' -f7", "Row\n#4\n#5\n#2\n#3\n");
}

/* The chooser asked about the name as it was typed, not about the one with its extension. */
static void test_keeps_a_file(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, NULL);
  g_free(rs_test_write("old.xlsx", "old"));
  export_as(&scene, "in - conflicts.xlsx", "old");
  rs_test_wait_for_text(scene.dialog, "“old.xlsx” already exists");
  rs_test_screenshot(scene.dialog, "export-failed");
  rs_test_assert_file("old.xlsx", "old");
}

static void test_page_limit(void) {
  g_autofree char *input = make_pairs(10000);
  g_auto(Scene) scene = {0};
  begin_scene(&scene, input, "guest 77.");
  rs_test_press(scene.dialog, "All conflicts");
  rs_test_press(scene.dialog, "PDF report");
  rs_test_wait_for_text(scene.dialog, "more than 500 pages");
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(scene.dialog, "Export…")));
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(scene.dialog, "Print…")));
  rs_test_screenshot(scene.dialog, "export-too-long");

  rs_test_press(scene.dialog, "Use the Filter");
  rs_test_wait_for_text(scene.dialog, "; 2 pages");
  save(&scene, "in - filtered conflicts.pdf", "r.pdf");
  g_autofree char *text = rs_test_read_pdf("r.pdf");
  rs_test_assert_contains(text, "guest 76. Row 78 ");
  g_assert_null(strstr(text, "guest 75."));
}

typedef void (*Stop)(GtkStack *stack);

static void on_focus_moved(GtkWindow *dialog, GParamSpec *unused, Stop *stop) {
  GtkWidget *focus = gtk_window_get_focus(dialog);
  GtkWidget *stack = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_STACK) : NULL;
  if (stack && g_str_equal(gtk_stack_get_visible_child_name(GTK_STACK(stack)), "saving"))
    (*stop)(GTK_STACK(stack));
}

static GThread *late_pusher;

typedef struct {
  GThreadPool *pool;
  gpointer task;
} Push;

static gboolean push_now(GThreadPool *pool, gpointer task, GError **error) {
  return ((__typeof__(&g_thread_pool_push))dlsym(RTLD_NEXT, "g_thread_pool_push"))(pool, task,
                                                                                   error);
}

static gboolean push_late(gpointer data) {
  const Push *push = data;
  push_now(push->pool, push->task, NULL);
  return G_SOURCE_REMOVE;
}

/* Stands in for GLib's, so that a worker can be kept back until the main loop next turns. */
gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
  if (g_atomic_pointer_get(&late_pusher) != g_thread_self())
    return push_now(pool, data, error);
  g_idle_add_full(G_PRIORITY_HIGH, push_late, g_memdup2(&(Push){pool, data}, sizeof(Push)), g_free);
  return TRUE;
}

/* Before the worker has started, since most exports take only a moment. */
static void export_and_stop(const Scene *scene, const char *name, Stop stop) {
  g_autoptr(GtkWindow) dialog = g_object_ref(scene->dialog);
  gulong handler =
      g_signal_connect(dialog, "notify::focus-widget", G_CALLBACK(on_focus_moved), (gpointer)&stop);
  g_atomic_pointer_set(&late_pusher, g_thread_self());
  export_as(scene, name, NULL);
  g_atomic_pointer_set(&late_pusher, NULL);
  g_signal_handler_disconnect(dialog, handler);
  rs_test_assert_file(name, NULL);
}

static void cancel(GtkStack *stack) {
  g_assert_true(rs_test_shows(stack, "Saving “in - "));
  rs_test_press_at_once(gtk_stack_get_visible_child(stack), "Cancel");
}

static void close_dialog(GtkStack *stack) {
  gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(stack))));
}

static void test_closing_cancels(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, NULL);
  export_and_stop(&scene, "in - conflicts.xlsx", close_dialog);
  rs_test_wait_until(!scene.dialog);
}

static void test_cancel_each(void) {
  const char *exports[][3] = {
      {"Conflicts that the filter shows", "PDF report", "in - filtered conflicts.pdf"},
      {"All conflicts", "Excel workbook", "in - conflicts.xlsx"},
      {"All conflicts", "CSV file", "in - conflicts.csv"},
      {"Rows that could not be checked", "Excel workbook", "in - problems.xlsx"},
      {"Rows that could not be checked", "CSV file", "in - problems.csv"},
      {"The whole file, sorted", "Excel workbook", "in - sorted.xlsx"},
      {"The whole file, sorted", "CSV file", "in - sorted.csv"},
  };
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, "<q&");
  for (guint i = 0; i < G_N_ELEMENTS(exports); i++) {
    rs_test_press(scene.dialog, exports[i][0]);
    rs_test_press(scene.dialog, exports[i][1]);
    export_and_stop(&scene, exports[i][2], cancel);
    rs_test_find(scene.dialog, "Export…");
    rs_test_assert_file(exports[i][2], NULL);
  }
}

static void test_print_dialog(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, NULL);
  rs_test_press(scene.dialog, "Print…");
  gtk_window_close(rs_test_find_type(NULL, GTK_TYPE_DIALOG));
  rs_test_wait_until(gtk_widget_is_sensitive(rs_test_find(scene.dialog, "Print…")));
}

static void test_printed_pages(void) {
  g_autofree char *input = make_pairs(40);
  g_autoptr(RsResult) result = rs_test_check(input, NULL);
  g_autoptr(RsReport) report = rs_report_new(rs_test_timetable(result), NULL, NULL, NULL);
  g_autoptr(GtkPrintOperation) operation = rs_printing_new(report);
  g_autofree char *path = rs_test_path("printed.pdf");
  gtk_print_operation_set_export_filename(operation, path);
  g_assert_cmpint(gtk_print_operation_run(operation, GTK_PRINT_OPERATION_ACTION_EXPORT, NULL, NULL),
                  ==, GTK_PRINT_OPERATION_RESULT_APPLY);
  g_assert_no_error(rs_printing_get_error(operation));
  g_autofree char *text = rs_test_read_pdf("printed.pdf");
  for (guint i = 0; i < 40; i++) {
    g_autofree char *line = g_strdup_printf("guest %u. Row %u ", i, i + 2);
    rs_test_assert_contains(text, line);
  }
}

static void test_timetables(void) {
  g_auto(Scene) scene = {0};
  begin_scene(&scene, SMALL, NULL);
  rs_test_press(scene.dialog, "Timetables to hand out");
  rs_test_find(scene.dialog, "PDF pages");
  g_assert_null(rs_test_lookup(scene.dialog, "Excel workbook"));
  save(&scene, "in - timetables.pdf", NULL);
  g_autofree char *text = rs_test_read_pdf("'in - timetables.pdf'");
  rs_test_assert_contains(text, "<q&");
  rs_test_press(scene.dialog, "Calendars");
  save(&scene, "in - timetables.zip", NULL);
  rs_test_press(scene.dialog, "All conflicts");
  save(&scene, "in - conflicts.xlsx", NULL);
}

int main(int argc, char **argv) {
  rs_test_ui_init(&argc, &argv);
  g_test_add_func("/export/three-files", test_three_files);
  g_test_add_func("/export/filtered-or-all", test_filtered_or_all);
  g_test_add_func("/export/keeps-a-file", test_keeps_a_file);
  g_test_add_func("/export/page-limit", test_page_limit);
  g_test_add_func("/export/closing-cancels", test_closing_cancels);
  g_test_add_func("/export/cancel-each", test_cancel_each);
  g_test_add_func("/export/print-dialog", test_print_dialog);
  g_test_add_func("/export/printed-pages", test_printed_pages);
  g_test_add_func("/export/timetables", test_timetables);
  return g_test_run();
}
