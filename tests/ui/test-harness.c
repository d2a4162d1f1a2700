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

int main(int argc, char **argv) {
  rs_test_ui_init(&argc, &argv);
  g_test_add_func("/harness/reaches-a-button-every-way", test_reaches_a_button_every_way);
  return g_test_run();
}
