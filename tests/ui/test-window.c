/* From the start page to the results, and every way back. */
#include "whole-window.h"

#include "model/settings.h"

#include <glib/gstdio.h>

#define HEADER "Room,Start,End,Guest\n"
#define FIRST "Oak,2024-01-15 09:00,2024-01-15 11:00,Ann\n"
#define SECOND "Oak,2024-01-15 10:00,2024-01-15 12:00,Bob\n"
#define BIG_ROWS 200000

static void set_tuning(int chunk_rows, int fan_in) {
  g_object_set(rs_settings_get_default(), "chunk-rows", chunk_rows, "fan-in", fan_in, NULL);
}

static void test_sample(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, "Try the Sample");
  rs_test_wait_for_text(window, "Rows marked “Cancelled” will be ignored.");
  rs_test_assert_controls_are_named(window);

  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.groups, ==, 6);
  g_assert_cmpuint(counts.ignored, ==, 3);
  g_assert_cmpuint(counts.problems, ==, 2);
  rs_test_press(window, "Back");
  rs_test_find(window, "Find Conflicts");
  rs_test_press(window, "Back");
  rs_test_find(window, "Try the Sample");
  rs_test_close(window);
}

static void test_keyboard_alone(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  rs_test_keys(window, "Tab Return");
  rs_test_find(window, "Find Conflicts");
  rs_test_keys(window, "alt+m 3 Tab ctrl+Return");
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(window)).groups, ==, 6);
  g_assert_cmpuint(rs_settings_get_tuning(rs_settings_get_default()).fan_in, ==, 3);
  rs_test_keys(window, "alt+Left");
  g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) == rs_test_find(window, "Find Conflicts"));
  rs_test_close(window);
  set_tuning(0, 0);
}

static void test_tuning(void) {
  g_autofree char *path = rs_test_write_big_file("tuning.csv", 80);
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_wait_for_text(window, "1 run and 1 merge round");
  rs_test_fill(window, "Chunk size", "10");
  rs_test_fill(window, "Merge fan-in", "3");
  rs_test_wait_for_text(window, "runs and 2 merge rounds");
  g_assert_cmpuint(rs_test_find_conflicts(window).groups, ==, 40);
  rs_test_press(window, "Time Taken");
  rs_test_wait_for_text(window, "Merge round 1");
  g_assert_false(rs_test_shows(window, "Merge round 2"));
  rs_test_close(window);

  window = rs_test_open(path, NULL);
  GtkSpinButton *fan_in = GTK_SPIN_BUTTON(rs_test_find(window, "Merge fan-in"));
  g_assert_cmpint(gtk_spin_button_get_value_as_int(fan_in), ==, 3);
  const int steps_down[] = {2, 0};
  for (guint i = 0; i < G_N_ELEMENTS(steps_down); i++) {
    gtk_spin_button_spin(fan_in, GTK_SPIN_STEP_BACKWARD, 1);
    g_assert_cmpuint(rs_settings_get_tuning(rs_settings_get_default()).fan_in, ==, steps_down[i]);
  }
  rs_test_fill(window, "Chunk size", "");
  rs_test_wait_for_text(window, "1 run and 1 merge round");
  rs_test_close(window);
}

/* The job's end reaches the window only through the main loop, so it counts as running here. */
static RsWindow *start_job(void) {
  g_autofree char *path = rs_test_write_big_file("big.csv", BIG_ROWS);
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_press_at_once(window, "Find Conflicts");
  g_assert_true(rs_test_shows(window, "Read and sort"));
  return window;
}

static void test_cancel(void) {
  RsWindow *window = start_job();
  rs_test_press_at_once(window, "Cancel");
  g_assert_nonnull(rs_test_lookup(window, "Find Conflicts"));
  g_assert_cmpuint(rs_test_find_conflicts(window).groups, ==, BIG_ROWS / 2);
  rs_test_close(window);
}

static void test_closing_asks_during_a_job(void) {
  RsWindow *window = start_job();
  gtk_window_close(GTK_WINDOW(window));
  rs_test_press_at_once(NULL, "Keep Checking");
  rs_test_wait_for_result(window);

  g_action_group_activate_action(G_ACTION_GROUP(window), "check-again", NULL);
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_close(GTK_WINDOW(window));
  rs_test_press_at_once(NULL, "Stop and Close");
  rs_test_wait_until(window == NULL);
  rs_test_settle();
}

static void test_two_windows_on_one_file(void) {
  set_tuning(5000, 4);
  g_autofree char *path = rs_test_write_big_file("big.csv", BIG_ROWS);
  RsWindow *first = rs_test_open(path, NULL);
  RsWindow *second = rs_test_open(path, NULL);
  rs_test_press_at_once(first, "Find Conflicts");
  g_assert_cmpuint(rs_test_find_conflicts(second).groups, ==, BIG_ROWS / 2);
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(first)).groups, ==, BIG_ROWS / 2);
  rs_test_close(first);

  g_autoptr(RsResultReader) reader = rs_result_reader_new(rs_test_wait_for_result(second));
  RsBooking last;
  g_assert_true(rs_result_read_booking(reader, BIG_ROWS - 1, &last, NULL));
  g_assert_cmpuint(last.row.number, ==, BIG_ROWS + 1);
  g_clear_pointer(&reader, rs_result_reader_free);
  rs_test_close(second);
  set_tuning(0, 0);
}

static void test_size_is_remembered(void) {
  RsWindow *window = rs_test_open(NULL, NULL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1024, 600);
  rs_test_settle();
  rs_test_close(window);
  window = rs_test_open(NULL, NULL);
  int width = 0, height = 0;
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  g_assert_cmpint(width, ==, 1024);
  g_assert_cmpint(height, ==, 600);
  rs_test_close(window);
}

static void test_bad_files(void) {
  static const char *const contents_and_causes[][2] = {
      {"", "is empty"},
      {"%PDF-1.7\n\1\2\3", "PDF"},
      {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "cut off"},
      {HEADER "\"" FIRST SECOND, "quote"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(contents_and_causes); i++) {
    RsWindow *window = rs_test_open_text("bad.csv", contents_and_causes[i][0]);
    rs_test_wait_for_text(window, "The File Cannot Be Read");
    g_assert_true(rs_test_shows(window, contents_and_causes[i][1]));
    rs_test_close(window);
  }
}

static void test_file_that_cannot_be_read(void) {
  RsWindow *window = rs_test_open("/nowhere/<b>a & b.csv", NULL);
  rs_test_wait_for_text(window, "The File Cannot Be Read");
  g_assert_true(rs_test_shows(rs_test_find_type(window, ADW_TYPE_STATUS_PAGE), "<b>a & b.csv"));
  rs_test_press(window, "Go Back");
  rs_test_find(window, "Try the Sample");
  rs_test_close(window);
}

static void test_job_that_fails(void) {
  g_autoptr(GString) text = g_string_new(HEADER);
  /* Too many for the preview to check. */
  for (guint i = 0; i < 60000; i++)
    g_string_append(text, FIRST);
  g_string_append(text, "\"" SECOND FIRST);
  RsWindow *window = rs_test_open_text("quote.csv", text->str);
  rs_test_press(window, "Find Conflicts");
  rs_test_wait_for_text(window, "The Check Did Not Finish");
  g_assert_true(rs_test_shows(window, "quote"));
  rs_test_press(window, "Go Back");
  rs_test_find(window, "Find Conflicts");
  rs_test_close(window);
}

/* Its first rows are real, and the rest is a hole that no disk could sort. */
static void test_warns_of_scratch_space(void) {
  g_autofree char *path = rs_test_write_big_file("hole.csv", BIG_ROWS);
  if (truncate(path, (off_t)15 << 40) != 0) {
    g_test_skip("This file system has no room for a file with a hole");
    return;
  }
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_wait_for_text(window, "of scratch space, but only");
  rs_test_press(window, "Find Conflicts");
  rs_test_press(window, "Start Anyway");
  rs_test_wait_for_text(window, "The Check Did Not Finish");
  rs_test_close(window);
  g_assert_cmpint(g_remove(path), ==, 0);
}

static void test_offers_to_check_a_changed_file(void) {
  RsWindow *window = rs_test_open_text("changing.csv", HEADER FIRST);
  rs_test_wait_for_text(window, "Ann");
  g_free(rs_test_write("changing.csv", HEADER FIRST SECOND));
  rs_test_wait_for_text(window, "Bob");
  g_assert_cmpuint(rs_test_find_conflicts(window).groups, ==, 1);
  g_assert_false(rs_test_shows(window, "have changed"));

  g_free(rs_test_write("changing.csv", HEADER SECOND));
  rs_test_press(window, "Check Again");
  rs_test_wait_until(!rs_test_shows(window, "have changed"));
  RsCounts counts = rs_result_get_counts(rs_test_wait_for_result(window));
  g_assert_cmpuint(counts.rows, ==, 1);
  rs_test_close(window);
}

static void test_recent_files(void) {
  RsWindow *window = rs_test_open_text("<i>R&D.csv", HEADER FIRST);
  rs_test_find(window, "Find Conflicts");
  rs_test_press(window, "Back");
  rs_test_press(window, "<i>R&D.csv");
  rs_test_wait_for_text(window, "Ann");
  rs_test_press(window, "Back");
  rs_test_press(window, "Clear List");
  g_assert_false(rs_test_shows(window, "Recent Files"));
  rs_test_close(window);
}

static void test_recent_files_open_together(void) {
  g_autofree char *one = rs_test_write("north wing.csv", HEADER FIRST);
  g_autofree char *two = rs_test_write("south.csv", HEADER SECOND);
  RsWindow *window = rs_test_open(one, two, NULL);
  rs_test_find(window, "Find Conflicts");
  rs_test_press(window, "Back");
  rs_test_screenshot(window, "recent-files");
  rs_test_press(window, "north wing.csv, south.csv");
  g_assert_cmpuint(rs_test_find_conflicts(window).rows, ==, 2);
  rs_test_close(window);
}

static GtkDropTarget *find_drop_target(RsWindow *window) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(
      adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)));
  g_autoptr(GObject) target = g_list_model_get_item(controllers, 0);
  return GTK_DROP_TARGET(target);
}

static void test_dropped_files_are_checked_as_one(void) {
  g_autofree char *one = rs_test_write("one.csv", HEADER FIRST);
  g_autofree char *two = rs_test_write("two.csv", HEADER SECOND);
  GSList *files = NULL;
  const char *paths[] = {one, two, one};
  for (guint i = 0; i < G_N_ELEMENTS(paths); i++)
    files = g_slist_append(files, g_file_new_for_path(paths[i]));
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), files);

  RsWindow *window = rs_test_open(NULL, NULL);
  gboolean taken = FALSE;
  g_signal_emit_by_name(find_drop_target(window), "drop", &value, 0.0, 0.0, &taken);
  rs_test_wait_for_text(window, "2 files");
  rs_test_choose(window, "File to show", "two.csv");
  rs_test_wait_for_text(window, "Bob");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_dialogs(void) {
  static const char *const actions_and_texts[][2] = {{"app.preferences", "Scratch folder"},
                                                     {"app.help", "What Is a Conflict?"},
                                                     {"app.about", RS_VERSION},
                                                     {"app.shortcuts", "Check again"}};
  RsWindow *window = rs_test_open(NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(actions_and_texts); i++) {
    gtk_widget_activate_action(GTK_WIDGET(window), actions_and_texts[i][0], NULL);
    GtkRoot *dialog = gtk_widget_get_root(rs_test_find(NULL, actions_and_texts[i][1]));
    g_assert_true(gtk_window_get_transient_for(GTK_WINDOW(dialog)) == GTK_WINDOW(window));
    if (i == 0)
      rs_test_assert_controls_are_named(dialog);
    gtk_window_close(GTK_WINDOW(dialog));
  }
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/window/sample", test_sample);
  g_test_add_func("/window/keyboard-alone", test_keyboard_alone);
  g_test_add_func("/window/tuning", test_tuning);
  g_test_add_func("/window/cancel", test_cancel);
  g_test_add_func("/window/closing-asks-during-a-job", test_closing_asks_during_a_job);
  g_test_add_func("/window/two-windows-on-one-file", test_two_windows_on_one_file);
  g_test_add_func("/window/size-is-remembered", test_size_is_remembered);
  g_test_add_func("/window/bad-files", test_bad_files);
  g_test_add_func("/window/file-that-cannot-be-read", test_file_that_cannot_be_read);
  g_test_add_func("/window/job-that-fails", test_job_that_fails);
  g_test_add_func("/window/warns-of-scratch-space", test_warns_of_scratch_space);
  g_test_add_func("/window/offers-to-check-a-changed-file", test_offers_to_check_a_changed_file);
  g_test_add_func("/window/recent-files", test_recent_files);
  g_test_add_func("/window/recent-files-open-together", test_recent_files_open_together);
  g_test_add_func("/window/dropped-files-are-checked-as-one",
                  test_dropped_files_are_checked_as_one);
  g_test_add_func("/window/dialogs", test_dialogs);
  return g_test_run();
}
