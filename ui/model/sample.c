#include "model/sample.h"

#include "base/bytes.h"
#include "base/platform/platform.h"
#include "style.h"

#define SAMPLES RS_RESOURCE_PATH "/samples/"

static GFile *get_folder(void) {
  g_autofree char *cache = rs_system_choose_cache_folder();
  return g_file_new_build_filename(cache, "samples", NULL);
}

static int compare_names(const void *one, const void *other) {
  return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *rs_sample_list_files(const char *name) {
  g_autoptr(GFile) all = get_folder();
  g_autoptr(GFile) folder = g_file_get_child(all, name);
  g_autofree char *path = g_strconcat(SAMPLES, name, NULL);
  g_auto(GStrv) names = g_resources_enumerate_children(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  if (!names)
    return files;
  rs_sort_items(names, g_strv_length(names), sizeof *names, compare_names);
  for (char **each = names; *each; each++)
    g_ptr_array_add(files, g_file_get_child(folder, *each));
  return files;
}

/* NULL for any other file, such as a copy that was saved beside a sample. */
static GBytes *find_contents(GFile *file) {
  g_autoptr(GFile) folder = get_folder();
  g_autofree char *name = g_file_get_relative_path(folder, file);
  if (!name)
    return NULL;
  g_autofree char *path = g_strconcat(SAMPLES, g_strdelimit(name, G_DIR_SEPARATOR_S, '/'), NULL);
  return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

gboolean rs_is_sample(GFile *file) {
  g_autoptr(GBytes) contents = find_contents(file);
  return contents != NULL;
}

gboolean rs_sample_unpack(GFile *file, GError **error) {
  g_autoptr(GBytes) contents = find_contents(file);
  g_autoptr(GBytes) present = g_file_load_bytes(file, NULL, NULL, NULL);
  if (present && g_bytes_equal(present, contents))
    return TRUE;
  g_autofree char *folder = g_path_get_dirname(g_file_peek_path(file));
  rs_path_make_folder(folder, NULL);
  return g_file_set_contents(g_file_peek_path(file), g_bytes_get_data(contents, NULL),
                             (gssize)g_bytes_get_size(contents), error);
}
