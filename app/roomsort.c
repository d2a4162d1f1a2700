#include "base/translations.h"
#include "window/application.h"

#ifdef G_OS_WIN32
#include "windows/adapt.h"
#endif

int main(int argc, char **argv) {
  rs_translations_start();
  g_autoptr(RsApplication) application = rs_application_new();
#ifdef G_OS_WIN32
  rs_adapt_to_windows(G_APPLICATION(application));
#endif
  return g_application_run(G_APPLICATION(application), argc, argv);
}
