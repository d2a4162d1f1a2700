#include "base/translations.h"
#include "window/application.h"

int main(int argc, char **argv) {
#ifdef G_OS_WIN32
  /* OpenGL is often missing or faulty on office computers and remote desktops. */
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  /* GLib would start a bus of its own, which listens on a socket and outlives the window. */
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
#endif
  rs_translations_start();
  g_autoptr(RsApplication) application = rs_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
