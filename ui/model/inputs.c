#include "model/inputs.h"

#include "base/error.h"
#include "model/remembered.h"
#include "model/sample.h"

#include <glib/gi18n-lib.h>

static RsInputs *allocate(guint n_files) {
  RsInputs *inputs = g_new0(RsInputs, 1);
  inputs->files = g_new0(RsInput, n_files);
  return inputs;
}

static gboolean has_file(const RsInputs *inputs, GFile *file) {
  for (guint i = 0; i < inputs->n_files; i++)
    if (g_file_equal(inputs->files[i].file, file))
      return TRUE;
  return FALSE;
}

RsInputs *rs_inputs_new(GFile *const *files, guint n_files) {
  RsInputs *inputs = allocate(n_files);
  for (guint i = 0; i < n_files; i++)
    if (!has_file(inputs, files[i]))
      inputs->files[inputs->n_files++] =
          (RsInput){g_object_ref(files[i]), rs_read_options_new(), TRUE};
  return inputs;
}

RsInputs *rs_inputs_copy(const RsInputs *inputs) {
  RsInputs *copy = allocate(inputs->n_files);
  for (const RsInput *input = inputs->files; copy->n_files < inputs->n_files; input++)
    copy->files[copy->n_files++] =
        (RsInput){g_object_ref(input->file), rs_read_options_copy(input->reading), input->recall};
  copy->rules = inputs->rules ? rs_rules_ref(inputs->rules) : NULL;
  return copy;
}

void rs_inputs_free(RsInputs *inputs) {
  for (guint i = 0; i < inputs->n_files; i++) {
    g_object_unref(inputs->files[i].file);
    rs_read_options_free(inputs->files[i].reading);
  }
  g_clear_pointer(&inputs->rules, rs_rules_unref);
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

static gboolean has_bookings(const RsSource *source) {
  return rs_source_get_column(source, RS_ROLE_START) != RS_NO_COLUMN;
}

/* A workbook may begin with a cover or a price list. Returns whether a later sheet was chosen. */
static gboolean choose_sheet(const RsSource *first, RsInput *input, RsScratch *scratch,
                             RsProgress *progress) {
  enum { MAX_TRIED = 6 };
  const char *const *sheets = rs_table_get_sheets(rs_source_get_table(first));
  if (!sheets || has_bookings(first) || rs_read_options_get(input->reading, "sheet"))
    return FALSE;
  for (guint i = 1; i < MAX_TRIED && sheets[i]; i++) {
    rs_read_options_set(input->reading, "sheet", sheets[i], NULL);
    g_autoptr(RsSource) other =
        rs_source_open(g_file_peek_path(input->file), input->reading, scratch, progress, NULL);
    if (other && has_bookings(other))
      return TRUE;
  }
  rs_read_options_set(input->reading, "sheet", NULL, NULL);
  return FALSE;
}

static RsSource *open_input(RsInput *input, RsScratch *scratch, RsProgress *progress,
                            GError **error) {
  if (!check_is_on_disk(input->file, error) ||
      (rs_is_sample(input->file) && !rs_sample_unpack(error)))
    return NULL;
  const char *path = g_file_peek_path(input->file);
  g_autoptr(RsSource) source = rs_source_open(path, input->reading, scratch, progress, error);
  if (source && input->recall && rs_recall_corrections(source, input->reading))
    return rs_source_open(path, input->reading, scratch, progress, error);
  if (source && input->recall && choose_sheet(source, input, scratch, progress))
    return open_input(input, scratch, progress, error);
  return g_steal_pointer(&source);
}

GPtrArray *rs_inputs_open(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                          GError **error) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  for (guint i = 0; i < inputs->n_files; i++) {
    RsSource *source = open_input(&inputs->files[i], scratch, progress, error);
    if (!source)
      return NULL;
    g_ptr_array_add(sources, source);
    inputs->files[i].recall = FALSE;
    if (!inputs->rules)
      inputs->rules = rs_recall_rules(source);
  }
  if (!inputs->rules)
    inputs->rules = rs_rules_new();
  return g_steal_pointer(&sources);
}
