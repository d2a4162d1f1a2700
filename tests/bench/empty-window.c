/* The least that a libadwaita program can be: the yardstick for how quickly Roomsort opens. Its one
 * button is what window.py waits for. */
#include <adwaita.h>

static void open_window(GtkApplication *application) {
  GtkWidget *window = adw_application_window_new(application);
  adw_application_window_set_content(ADW_APPLICATION_WINDOW(window),
                                     gtk_button_new_with_label("Find Conflicts"));
  gtk_window_set_default_size(GTK_WINDOW(window), 1000, 700);
  gtk_window_present(GTK_WINDOW(window));
}

int main(int argc, char **argv) {
  g_autoptr(AdwApplication) application = adw_application_new(NULL, G_APPLICATION_DEFAULT_FLAGS);
  g_signal_connect(application, "activate", G_CALLBACK(open_window), NULL);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
