#include "model/inputs.h"

#include "base/error.h"
#include "base/platform/platform.h"
#include "model/remembered.h"
#include "model/sample.h"
#include "reading/room-file.h"
#include "table/bundle.h"

#include <glib/gi18n-lib.h>

typedef struct {
  guint file;
  const char *header;     /* a key of the corrections */
  gboolean is_remembered; /* under that key */
} Origin;

static RsInputs *allocate(guint n_files) {
  RsInputs *inputs = g_new0(RsInputs, 1);
  inputs->files = g_new0(RsInputFile, n_files);
  inputs->corrections =
      g_hash_table_new_full(g_str_hash, g_str_equal, (GDestroyNotify)g_ref_string_release,
                            (GDestroyNotify)rs_read_options_free);
  inputs->origins = g_array_new(FALSE, FALSE, sizeof(Origin));
  return inputs;
}

static gboolean has_file(const RsInputs *inputs, GFile *file) {
  for (guint i = 0; i < inputs->n_files; i++)
    if (g_file_equal(inputs->files[i].file, file))
      return TRUE;
  return FALSE;
}

static void add_file(RsInputs *inputs, GFile *file) {
  if (has_file(inputs, file))
    return;
  inputs->files = g_renew(RsInputFile, inputs->files, inputs->n_files + 1);
  inputs->files[inputs->n_files++] = (RsInputFile){g_object_ref(file), rs_read_options_new()};
}

RsInputs *rs_inputs_new(GFile *const *files, guint n_files) {
  RsInputs *inputs = allocate(n_files);
  for (guint i = 0; i < n_files; i++)
    add_file(inputs, files[i]);
  return inputs;
}

RsInputs *rs_inputs_copy(const RsInputs *inputs) {
  RsInputs *copy = allocate(inputs->n_files);
  for (const RsInputFile *input = inputs->files; copy->n_files < inputs->n_files; input++)
    copy->files[copy->n_files++] =
        (RsInputFile){g_object_ref(input->file), rs_read_options_copy(input->reading)};
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, inputs->corrections);
  for (gpointer header, reading; g_hash_table_iter_next(&iter, &header, &reading);)
    g_hash_table_insert(copy->corrections, g_ref_string_acquire(header),
                        rs_read_options_copy(reading));
  g_array_append_vals(copy->origins, inputs->origins->data, inputs->origins->len);
  copy->left_out = inputs->left_out ? g_ptr_array_ref(inputs->left_out) : NULL;
  copy->rules = inputs->rules ? rs_rules_ref(inputs->rules) : NULL;
  return copy;
}

void rs_inputs_free(RsInputs *inputs) {
  for (guint i = 0; i < inputs->n_files; i++) {
    g_object_unref(inputs->files[i].file);
    rs_read_options_free(inputs->files[i].reading);
  }
  g_clear_pointer(&inputs->rules, rs_rules_unref);
  g_clear_pointer(&inputs->left_out, g_ptr_array_unref);
  g_array_unref(inputs->origins);
  g_hash_table_unref(inputs->corrections);
  g_free(inputs->files);
  g_free(inputs);
}

/* The window reads a file once for the preview and again for the job, which a pipe cannot give. */
static gboolean check_is_on_disk(GFile *file, GError **error) {
  if (g_file_peek_path(file) &&
      g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_SPECIAL)
    return TRUE;
  g_autofree char *name = g_file_get_parse_name(file);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is not a file on this computer. Save a copy of it, and open the copy."),
                 name);
}

static const Origin *get_origin(const RsInputs *inputs, guint source) {
  return &g_array_index(inputs->origins, Origin, source);
}

RsInputFile *rs_inputs_get_file(const RsInputs *inputs, guint source) {
  return &inputs->files[get_origin(inputs, source)->file];
}

static RsReadOptions *get_corrections(const RsInputs *inputs, guint source) {
  return g_hash_table_lookup(inputs->corrections, get_origin(inputs, source)->header);
}

/* The window checks teachers and classes unasked. */
static RsReadOptions *with_usual_people(RsReadOptions *reading) {
  if (!rs_read_options_get(reading, "also"))
    rs_read_options_set(reading, "also", RS_OPTION_USUAL, NULL);
  return reading;
}

RsReadOptions *rs_inputs_copy_reading(const RsInputs *inputs, guint source) {
  RsReadOptions *reading = rs_read_options_copy(rs_inputs_get_file(inputs, source)->reading);
  rs_read_options_copy_corrections(reading, get_corrections(inputs, source));
  return with_usual_people(reading);
}

void rs_inputs_set_reading(RsInputs *inputs, guint source, const RsReadOptions *reading) {
  RsInputFile *input = rs_inputs_get_file(inputs, source);
  rs_read_options_free(input->reading);
  input->reading = rs_read_options_copy(reading);
  rs_read_options_drop_corrections(input->reading);
  rs_read_options_copy_corrections(get_corrections(inputs, source), reading);
}

static gboolean add_rule(RsInputs *inputs, const char *option, const char *value, GError **error) {
  g_autoptr(RsRules) before = inputs->rules;
  inputs->rules = before ? rs_rules_copy(before) : rs_rules_new();
  return g_strv_contains(rs_rules_list(inputs->rules, option), value) ||
         rs_rules_add(inputs->rules, option, value, error);
}

gboolean rs_inputs_set_option(RsInputs *inputs, guint source, const char *option, const char *value,
                              GError **error) {
  if (rs_rules_is_option(option))
    return add_rule(inputs, option, value, error);
  for (guint i = 0; i < inputs->origins->len; i++) {
    if (source != i && source != RS_EVERY_FILE)
      continue;
    g_autoptr(RsReadOptions) reading = rs_inputs_copy_reading(inputs, i);
    if (!rs_read_options_set(reading, option, value, error))
      return FALSE;
    rs_inputs_set_reading(inputs, i, reading);
  }
  return TRUE;
}

void rs_inputs_remember(const RsInputs *inputs, guint source) {
  const Origin *origin = get_origin(inputs, source);
  if (origin->is_remembered)
    rs_remember_corrections(origin->header, get_corrections(inputs, source));
}

/* A table with no header shares its corrections with no other. */
static char *name_headless(const RsSource *source, guint file) {
  const char *sheet = rs_table_get_sheet(rs_source_get_table(source));
  return g_strdup_printf("%u/%u/%s", file, rs_source_get_facts(source)->header.n_columns,
                         sheet ? sheet : "");
}

static RsSource *apply_corrections(RsInputs *inputs, guint index, RsSource *source,
                                   guint64 calendars) {
  Origin *origin = &g_array_index(inputs->origins, Origin, index);
  g_autofree char *key = rs_remembered_get_key(source, calendars);
  g_autofree char *name = key ? g_strdup(key) : name_headless(source, origin->file);
  gpointer header = NULL;
  if (!g_hash_table_lookup_extended(inputs->corrections, name, &header, NULL)) {
    header = g_ref_string_new(name);
    g_hash_table_insert(inputs->corrections, header, rs_recall_corrections(key));
  }
  *origin = (Origin){origin->file, header, key != NULL};
  g_autoptr(RsReadOptions) reading = rs_inputs_copy_reading(inputs, index);
  return rs_read_options_has_corrections(reading) ? rs_source_reopen(source, reading)
                                                  : rs_source_ref(source);
}

/* Each file of a folder gets options of its own, and what is saved there later is not opened. */
static gboolean open_folders(RsInputs *inputs, GError **error) {
  g_autoptr(RsInputs) all = allocate(0);
  g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  gboolean has_folder = FALSE;
  for (guint i = 0; i < inputs->n_files; i++) {
    const char *path = g_file_peek_path(inputs->files[i].file);
    if (!path || !rs_path_is_folder(path)) {
      add_file(all, inputs->files[i].file);
      continue;
    }
    g_auto(GStrv) paths = rs_bundle_list_folder(path, left_out, error);
    if (!paths)
      return FALSE;
    for (char **each = paths; *each; each++) {
      g_autoptr(GFile) file = g_file_new_for_path(*each);
      add_file(all, file);
    }
    has_folder = TRUE;
  }
  if (has_folder) {
    RsInputs named = *inputs;
    inputs->files = all->files;
    inputs->n_files = all->n_files;
    all->files = named.files;
    all->n_files = named.n_files;
    g_clear_pointer(&inputs->left_out, g_ptr_array_unref);
    inputs->left_out = g_steal_pointer(&left_out);
  }
  return TRUE;
}

/* A list that has not changed since it was taken in leaves the user's edits as they are. */
static gboolean take_room_list(RsInputs *inputs, RsRoomTable *list, GError **error) {
  const RsRoomTable *known = rs_inventory_get_list(rs_rules_get_inventory(inputs->rules));
  if (!list || (known && known->digest == list->digest))
    return TRUE;
  g_autoptr(RsRules) before = inputs->rules;
  inputs->rules = rs_rules_copy(before);
  return rs_rules_renew_room_list(inputs->rules, list, error);
}

GPtrArray *rs_inputs_open(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                          GError **error) {
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_array_set_size(inputs->origins, 0);
  if (!open_folders(inputs, error))
    return NULL;
  for (guint file = 0; file < inputs->n_files; file++) {
    const RsInputFile *input = &inputs->files[file];
    g_autoptr(GPtrArray) found = rs_sources_new();
    if (!check_is_on_disk(input->file, error) ||
        (rs_is_sample(input->file) && !rs_sample_unpack(input->file, error)) ||
        !rs_sources_open(found, g_file_peek_path(input->file), with_usual_people(input->reading),
                         scratch, progress, error))
      return NULL;
    RsTable *table = found->len ? rs_source_get_table(found->pdata[0]) : NULL;
    if (table && inputs->left_out && !*rs_table_get_left_out(table))
      rs_table_set_bundle(table, inputs->left_out);
    for (guint i = 0; i < found->len; i++) {
      g_array_append_vals(inputs->origins, &(Origin){file}, 1);
      g_ptr_array_add(sources, rs_source_ref(found->pdata[i]));
    }
  }
  const guint64 calendars = rs_remembered_hash_calendars(sources);
  for (guint i = 0; i < sources->len; i++) {
    g_autoptr(RsSource) opened = sources->pdata[i];
    sources->pdata[i] = apply_corrections(inputs, i, opened, calendars);
  }
  g_autoptr(RsRoomTable) list = NULL;
  int taken = -1;
  if (!rs_sources_find_room_list(sources, NULL, scratch, progress, &list, &taken, error))
    return NULL;
  if (taken >= 0)
    g_array_remove_index(inputs->origins, (guint)taken);
  for (guint i = 0; !inputs->rules && i < sources->len; i++)
    inputs->rules = rs_recall_rules(sources->pdata[i]);
  if (!inputs->rules)
    inputs->rules = rs_rules_new();
  return take_room_list(inputs, list, error) ? g_steal_pointer(&sources) : NULL;
}
