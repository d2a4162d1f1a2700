#include "base/translations.h"

#include "base/installed.h"
#include "base/platform/platform.h"

#include <libintl.h>
#include <locale.h>

static void bind_to(const char *installed) {
  const char *folder = rs_process_get_variable("ROOMSORT_LOCALE_DIR");
  rs_system_bind_messages(GETTEXT_PACKAGE, folder ? folder : installed);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

void rs_translations_bind(void) {
  bind_to(RS_LOCALE_DIR);
}

void rs_translations_start(void) {
  setlocale(LC_ALL, "");
  g_autofree char *installed = rs_installed_find(RS_LOCALE_PATH);
  bind_to(installed);
  textdomain(GETTEXT_PACKAGE);
  g_free(g_format_size(0)); /* GLib starts translating with its first message */
  rs_translations_bind_carried("glib20");
}

void rs_translations_bind_carried(const char *domain) {
  g_autofree char *folder = rs_installed_find("share/roomsort/library-locale");
  if (g_file_test(folder, G_FILE_TEST_IS_DIR))
    rs_system_bind_messages(domain, folder);
}
