#include "base/installed.h"

#include "base/platform/platform.h"

char *rs_installed_find(const char *path) {
  /* Meson leaves a folder outside the prefix absolute. */
  if (g_path_is_absolute(path))
    return g_strdup(path);
  g_autofree char *installation = rs_process_get_installation();
  g_autofree char *moved = installation ? g_build_filename(installation, path, NULL) : NULL;
  if (moved && g_file_test(moved, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&moved);
  return g_build_filename(RS_PREFIX, path, NULL);
}
