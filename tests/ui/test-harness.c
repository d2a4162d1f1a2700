#include "harness.h"

static void count(guint *presses) {
  (*presses)++;
}

static void test_reaches_a_button_every_way(void) {
  GtkWidget *button = gtk_button_new_with_mnemonic("_Go On");
  guint presses = 0;
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(count), &presses);
  GtkWindow *window = rs_test_show(button, 200, 100);

  g_assert_true(rs_test_find(NULL, "Go On") == button);
  g_assert_null(rs_test_lookup(window, "Go"));
  rs_test_press(window, "Go On");
  rs_test_click(button, 20, 20);
  rs_test_keys(window, "space");
  rs_test_wait_until(presses == 3);
  gtk_window_destroy(window);
}

static void test_finds_what_has_no_name(void) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *unnamed = gtk_button_new();
  gtk_box_append(GTK_BOX(box), gtk_button_new_with_label("Named"));
  gtk_box_append(GTK_BOX(box), unnamed);
  GtkWindow *window = rs_test_show(box, 200, 100);
  g_assert_true(rs_test_tab_to_unnamed(window) == unnamed);
  gtk_window_destroy(window);
}

static void work_a_while(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  for (gint64 end = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2; g_get_monotonic_time() < end;)
    g_thread_yield();
  g_task_return_boolean(task, TRUE);
}

static void test_settles_after_workers(void) {
  g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
  g_task_run_in_thread(task, work_a_while);
  rs_test_settle();
  g_assert_true(g_task_get_completed(task));
}

int main(int argc, char **argv) {
  rs_test_ui_init(&argc, &argv);
  g_test_add_func("/harness/reaches-a-button-every-way", test_reaches_a_button_every_way);
  g_test_add_func("/harness/finds-what-has-no-name", test_finds_what_has_no_name);
  g_test_add_func("/harness/settles-after-workers", test_settles_after_workers);
  return g_test_run();
}
