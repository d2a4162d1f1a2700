#include "base/translations.h"

#include "base/platform/platform.h"

#include <libintl.h>
#include <locale.h>

void rs_translations_bind(void) {
  const char *folder = rs_process_get_variable("ROOMSORT_LOCALE_DIR");
  bindtextdomain(GETTEXT_PACKAGE, folder ? folder : RS_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

void rs_translations_start(void) {
  setlocale(LC_ALL, "");
  rs_translations_bind();
  textdomain(GETTEXT_PACKAGE);
}
