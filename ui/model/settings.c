#include "model/settings.h"

#include "model/stored.h"

#define FILE_NAME "settings.ini"
#define GROUP "Settings"
#define MAX_RECENT 5

enum {
  CHUNK_ROWS = 1,
  FAN_IN,
  MEMORY_MIB,
  THREADS,
  SCRATCH_FOLDER,
  WINDOW_WIDTH,
  WINDOW_HEIGHT,
  WINDOW_MAXIMIZED,
  RECENT_FILES,
  N_PROPERTIES
};

struct _RsSettings {
  GObject parent_instance;
  GValue values[N_PROPERTIES];
  GFile *scratch_folder;
};

G_DEFINE_FINAL_TYPE(RsSettings, rs_settings, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPERTIES];

static gboolean read_value(GKeyFile *file, const char *key, GValue *value) {
  g_autoptr(GError) error = NULL;
  if (G_VALUE_HOLDS_INT(value))
    g_value_set_int(value, g_key_file_get_integer(file, GROUP, key, &error));
  else if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, g_key_file_get_boolean(file, GROUP, key, &error));
  else if (G_VALUE_HOLDS_STRING(value))
    g_value_take_string(value, g_key_file_get_string(file, GROUP, key, &error));
  else
    g_value_take_boxed(value, g_key_file_get_string_list(file, GROUP, key, NULL, &error));
  return error == NULL;
}

static void write_value(GKeyFile *file, const char *key, const GValue *value) {
  if (G_VALUE_HOLDS_INT(value))
    g_key_file_set_integer(file, GROUP, key, g_value_get_int(value));
  else if (G_VALUE_HOLDS_BOOLEAN(value))
    g_key_file_set_boolean(file, GROUP, key, g_value_get_boolean(value));
  else if (G_VALUE_HOLDS_STRING(value))
    g_key_file_set_string(file, GROUP, key, g_value_get_string(value));
  else
    g_key_file_set_string_list(file, GROUP, key, g_value_get_boxed(value),
                               g_strv_length(g_value_get_boxed(value)));
}

static void save(RsSettings *self) {
  GKeyFile *file = g_key_file_new();
  for (guint id = 1; id < N_PROPERTIES; id++)
    if (!g_param_value_defaults(properties[id], &self->values[id]))
      write_value(file, properties[id]->name, &self->values[id]);
  rs_stored_save(FILE_NAME, GROUP, file);
}

static void follow_scratch_folder(RsSettings *self) {
  const char *uri = g_value_get_string(&self->values[SCRATCH_FOLDER]);
  g_clear_object(&self->scratch_folder);
  self->scratch_folder = uri ? g_file_new_for_uri(uri) : NULL;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
  g_value_copy(&RS_SETTINGS(object)->values[id], value);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property) {
  RsSettings *self = RS_SETTINGS(object);
  if (g_param_values_cmp(property, value, &self->values[id]) == 0)
    return;
  g_value_copy(value, &self->values[id]);
  if (id == SCRATCH_FOLDER)
    follow_scratch_folder(self);
  save(self);
  g_object_notify_by_pspec(object, property);
}

static void finalize(GObject *object) {
  RsSettings *self = RS_SETTINGS(object);
  for (guint id = 1; id < N_PROPERTIES; id++)
    g_value_unset(&self->values[id]);
  g_clear_object(&self->scratch_folder);
  G_OBJECT_CLASS(rs_settings_parent_class)->finalize(object);
}

#define FLAGS (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

static GParamSpec *number(const char *name, int maximum, int standard) {
  return g_param_spec_int(name, NULL, NULL, 0, maximum, standard, FLAGS);
}

static void rs_settings_class_init(RsSettingsClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;

  properties[CHUNK_ROWS] = number("chunk-rows", 1000000000, 0);
  properties[FAN_IN] = number("fan-in", 10000, 0);
  properties[MEMORY_MIB] = number("memory-mib", 1024 * 1024, 0);
  properties[THREADS] = number("threads", 256, 0);
  properties[SCRATCH_FOLDER] = g_param_spec_string("scratch-folder", NULL, NULL, NULL, FLAGS);
  properties[WINDOW_WIDTH] = number("window-width", G_MAXINT16, 1180);
  properties[WINDOW_HEIGHT] = number("window-height", G_MAXINT16, 720);
  properties[WINDOW_MAXIMIZED] = g_param_spec_boolean("window-maximized", NULL, NULL, FALSE, FLAGS);
  properties[RECENT_FILES] = g_param_spec_boxed("recent-files", NULL, NULL, G_TYPE_STRV, FLAGS);
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);
}

static void rs_settings_init(RsSettings *self) {
  g_autoptr(GKeyFile) file = rs_stored_load(FILE_NAME);
  for (guint id = 1; id < N_PROPERTIES; id++) {
    GParamSpec *property = properties[id];
    GValue *value = g_value_init(&self->values[id], property->value_type);
    if (!read_value(file, property->name, value) || !g_param_value_is_valid(property, value))
      g_param_value_set_default(property, value);
  }
  follow_scratch_folder(self);
}

RsSettings *rs_settings_new(void) {
  return g_object_new(RS_TYPE_SETTINGS, NULL);
}

RsSettings *rs_settings_get_default(void) {
  static RsSettings *settings;
  if (!settings)
    settings = rs_settings_new();
  return settings;
}

/* A number on its way to being typed may be too small. */
static gsize get_at_least(RsSettings *self, guint id, gsize minimum) {
  gsize value = g_value_get_int(&self->values[id]);
  return value ? MAX(value, minimum) : 0;
}

RsTuning rs_settings_get_tuning(RsSettings *self) {
  return (RsTuning){
      .chunk_rows = get_at_least(self, CHUNK_ROWS, 1),
      .fan_in = get_at_least(self, FAN_IN, RS_MIN_FAN_IN),
      .memory = get_at_least(self, MEMORY_MIB, RS_MIN_MEMORY / RS_MIB) * RS_MIB,
      .threads = get_at_least(self, THREADS, 1),
      .temp_dir = self->scratch_folder ? g_file_peek_path(self->scratch_folder) : NULL,
  };
}

const char *const *rs_settings_get_recent(RsSettings *self) {
  static const char *const none[] = {NULL};
  const char *const *recent = g_value_get_boxed(&self->values[RECENT_FILES]);
  return recent ? recent : none;
}

GPtrArray *rs_recent_list_files(const char *entry) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  g_auto(GStrv) uris = g_strsplit(entry, " ", -1);
  for (GStrv uri = uris; *uri; uri++)
    g_ptr_array_add(files, g_file_new_for_uri(*uri));
  return files;
}

void rs_settings_add_recent(RsSettings *self, GFile *const *files, guint n_files) {
  g_auto(GStrv) uris = g_new0(char *, n_files + 1);
  for (guint i = 0; i < n_files; i++)
    uris[i] = g_file_get_uri(files[i]);
  g_autofree char *entry = g_strjoinv(" ", uris);
  g_auto(GStrv) before = g_strdupv((GStrv)rs_settings_get_recent(self));
  const char *recent[MAX_RECENT + 1] = {entry};
  guint count = 1;
  for (char **old = before; *old && count < MAX_RECENT; old++)
    if (!g_str_equal(*old, entry))
      recent[count++] = *old;
  g_object_set(self, "recent-files", recent, NULL);
}
