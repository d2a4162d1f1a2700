#include "model/stored.h"

#include "base/platform/platform.h"
#include "model/task.h"

#define FORMAT_GROUP "Roomsort"
#define FORMAT_VERSION 1

typedef enum { USABLE, DAMAGED, TOO_NEW } Condition;

typedef struct {
  char *path, *group;
  GKeyFile *values;
} Change;

static char *get_path(const char *name) {
  return g_build_filename(g_get_user_config_dir(), "roomsort", name, NULL);
}

static GKeyFile *load(const char *path, Condition *condition) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) error = NULL;
  if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &error))
    *condition = error->domain == G_KEY_FILE_ERROR ? DAMAGED : USABLE;
  else if (g_key_file_get_integer(file, FORMAT_GROUP, "version", NULL) > FORMAT_VERSION)
    *condition = TOO_NEW;
  else
    *condition = USABLE;
  return *condition == USABLE ? g_steal_pointer(&file) : g_key_file_new();
}

GKeyFile *rs_stored_load(const char *name) {
  g_autofree char *path = get_path(name);
  Condition condition;
  return load(path, &condition);
}

static void replace_group(GKeyFile *file, const char *group, GKeyFile *values) {
  g_key_file_remove_group(file, group, NULL);
  g_auto(GStrv) keys = g_key_file_get_keys(values, group, NULL, NULL);
  for (guint i = 0; keys && keys[i]; i++) {
    g_autofree char *value = g_key_file_get_value(values, group, keys[i], NULL);
    g_key_file_set_value(file, group, keys[i], value);
  }
}

static void write_change(const Change *change) {
  Condition condition;
  g_autoptr(GKeyFile) file = load(change->path, &condition);
  if (condition == TOO_NEW)
    return;
  g_autofree char *aside = g_strconcat(change->path, ".damaged", NULL);
  if (condition == DAMAGED && !rs_path_rename(change->path, aside, NULL))
    return;

  g_key_file_set_integer(file, FORMAT_GROUP, "version", FORMAT_VERSION);
  replace_group(file, change->group, change->values);
  g_autofree char *folder = g_path_get_dirname(change->path);
  rs_path_make_folder(folder, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_key_file_save_to_file(file, change->path, &error))
    g_message("Settings were not saved: %s", error->message);
}

static void make_change(gpointer data) {
  Change *change = data;
  write_change(change);
  g_key_file_unref(change->values);
  g_free(change->group);
  g_free(change->path);
  g_free(change);
}

void rs_stored_save(const char *name, const char *group, GKeyFile *values) {
  Change change = {get_path(name), g_strdup(group), values};
  rs_task_let_go(make_change, g_memdup2(&change, sizeof change));
}
