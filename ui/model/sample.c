#include "model/sample.h"

#include "base/platform/platform.h"
#include "style.h"

GFile *rs_sample_get_file(void) {
  g_autofree char *folder = rs_system_choose_cache_folder();
  return g_file_new_build_filename(folder, "Sample office.csv", NULL);
}

gboolean rs_is_sample(GFile *file) {
  g_autoptr(GFile) sample = rs_sample_get_file();
  return g_file_equal(file, sample);
}

gboolean rs_sample_unpack(GError **error) {
  g_autoptr(GBytes) text =
      g_resources_lookup_data(RS_RESOURCE_PATH "/sample.csv", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr(GFile) file = rs_sample_get_file();
  g_autoptr(GBytes) present = g_file_load_bytes(file, NULL, NULL, NULL);
  if (present && g_bytes_equal(present, text))
    return TRUE;
  g_autofree char *folder = g_path_get_dirname(g_file_peek_path(file));
  rs_path_make_folder(folder, NULL);
  return g_file_set_contents(g_file_peek_path(file), g_bytes_get_data(text, NULL),
                             (gssize)g_bytes_get_size(text), error);
}
