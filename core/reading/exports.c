#include "reading/exports.h"

#include "base/lock.h"
#include "reading/exports-resource.h"
#include "table/values/natural.h"

#define FOLDER "/org/roomsort/exports/"
#define COMMON_GROUP "Export"

/* One way in which a system writes its header. */
struct RsKnownExport {
  GHashTable *values;
  GStrv names; /* as natural keys; or NULL */
  GRegex *row;
};

static GPtrArray *exports;

static void add_values(GHashTable *values, GKeyFile *file, const char *group) {
  g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
  for (GStrv key = keys; key && *key; key++)
    g_hash_table_insert(values, g_strdup(*key), g_key_file_get_value(file, group, *key, NULL));
}

static void add_export(GKeyFile *file, const char *group) {
  RsKnownExport *export = g_new(RsKnownExport, 1);
  export->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  add_values(export->values, file, COMMON_GROUP);
  add_values(export->values, file, group);
  export->names = g_key_file_get_string_list(file, group, "header", NULL, NULL);
  const char *row = g_hash_table_lookup(export->values, "row");
  g_autofree char *whole_row = row ? g_strdup_printf("^(?:%s)\\s*$", row) : NULL;
  export->row = row ? g_regex_new(whole_row, G_REGEX_RAW, 0, NULL) : NULL;
  for (GStrv name = export->names; name && *name; name++) {
    g_autofree char *text = *name;
    *name = rs_natural_key(text);
  }
  g_ptr_array_add(exports, export);
}

static void load_exports(void) {
  GResource *resource = rs_exports_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, FOLDER, 0, NULL);
  exports = g_ptr_array_new();
  for (GStrv name = names; *name; name++) {
    g_autofree char *path = g_strconcat(FOLDER, *name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, path, 0, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, &error))
      g_warning("The export in %s cannot be read: %s", *name, error->message);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (GStrv group = groups; *group; group++)
      if (g_key_file_has_key(file, *group, "header", NULL) ||
          g_key_file_has_key(file, *group, "row", NULL))
        add_export(file, *group);
  }
}

static gboolean matches(const RsKnownExport *export, GHashTable *names, const char *first_cell) {
  const char *title = g_hash_table_lookup(export->values, "title");
  for (GStrv name = export->names; *name; name++)
    if (!g_hash_table_contains(names, *name))
      return FALSE;
  return !title || g_str_has_prefix(first_cell, title);
}

static void load_once(void) {
  static RsOnce once;
  rs_once(&once, load_exports);
}

const RsKnownExport *rs_known_export_find_by_rows(const RsTable *table) {
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  load_once();
  for (guint i = 0; i < exports->len; i++) {
    const RsKnownExport *export = exports->pdata[i];
    guint n_matching = 0;
    while (export->row && n_matching < n_rows &&
           g_regex_match_full(export->row, rows[n_matching].text.data,
                              (gssize)rows[n_matching].text.length, 0, 0, NULL, NULL))
      n_matching++;
    if (n_matching == n_rows)
      return export;
  }
  return NULL;
}

const RsKnownExport *rs_known_export_find(const RsTable *table, const RsTableHeader *header) {
  load_once();
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; header->row && i < header->row->n_cells; i++)
    g_hash_table_add(names, rs_natural_key(header->names[i]));
  guint n_rows;
  const char *first_cell = rs_head_row_get_cell(rs_table_get_head(table, &n_rows), 0);
  for (guint i = 0; i < exports->len; i++) {
    const RsKnownExport *export = exports->pdata[i];
    if (export->names && matches(export, names, first_cell))
      return export;
  }
  return NULL;
}

const char *rs_known_export_get(const RsKnownExport *export, const char *key) {
  return export ? g_hash_table_lookup(export->values, key) : NULL;
}
