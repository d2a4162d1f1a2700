#include "adapt.h"

#include "base/installed.h"
#include "base/platform/platform.h"

/* libadwaita looks where it was built, and the others only in a folder that the system's code page
 * can name. */
static void bind_messages_of_libraries(void) {
  static const char *const domains[] = {"glib20", "gtk40", "libadwaita"};
  g_autofree char *folder = rs_installed_find(RS_LOCALE_PATH);
  for (gsize i = 0; i < G_N_ELEMENTS(domains); i++)
    rs_system_bind_messages(domains[i], folder);
}

void rs_adapt_to_windows(GApplication *application) {
  /* OpenGL is often missing or faulty on office computers and remote desktops. */
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  /* GLib would start a bus of its own, which listens on a socket and outlives the window. */
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  /* Each library binds its own as it starts, so this has to follow. */
  g_signal_connect_after(application, "startup", bind_messages_of_libraries, NULL);
}
