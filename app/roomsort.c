#include "base/translations.h"
#include "window/application.h"

int main(int argc, char **argv) {
  rs_translations_start();
  g_autoptr(RsApplication) application = rs_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
