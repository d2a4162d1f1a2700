#include "base/output.h"

#include "base/error.h"
#include "base/writer.h"

#include <glib/gi18n-lib.h>

struct RsOutput {
  char *path;
  RsFile *file;
  gboolean is_draft; /* and not a pipe or a device */
  RsWriter *writer;  /* NULL once it is flushed */
};

gboolean rs_output_is_standard(const char *path) {
  RsFileFacts facts;
  RsFileFacts standard;
  return rs_path_describe(path, TRUE, &facts, NULL) &&
         rs_path_describe("-", TRUE, &standard, NULL) && rs_file_is_same(&facts, &standard);
}

static char *find_place(const char *path) {
  g_autofree char *resolved = rs_path_resolve(path);
  return rs_path_fold(resolved);
}

static gboolean collides(const char *output, const char *other, gboolean other_is_output) {
  RsFileFacts a;
  RsFileFacts b;
  if (other_is_output && strcmp(output, "-") == 0 && strcmp(other, "-") == 0)
    return TRUE;
  if (rs_path_describe(output, TRUE, &a, NULL) &&
      rs_path_describe(other, other_is_output, &b, NULL))
    return rs_file_is_same(&a, &b) && a.kind != RS_FILE_OTHER;
  g_autofree char *first = find_place(output);
  g_autofree char *second = find_place(other);
  return g_str_equal(first, second);
}

gboolean rs_output_check_paths(const char *const *outputs, const char *const *inputs,
                               GError **error) {
  for (const char *const *output = outputs; *output; output++) {
    g_autofree char *name = g_filename_display_name(*output);
    for (const char *const *input = inputs; *input; input++)
      if (collides(*output, *input, FALSE))
        return rs_fail(error, RS_ERROR_OUTPUT,
                       _("“%s” is also an input, and an input is never overwritten. Save under "
                         "another name."),
                       name);
    for (const char *const *other = output + 1; *other; other++)
      if (collides(*output, *other, TRUE))
        return rs_fail(error, RS_ERROR_OUTPUT,
                       _("Two outputs would both go to “%s”. Give each a name of its own."), name);
  }
  return TRUE;
}

static gboolean fail(const RsOutput *output, const GError *cause, GError **error) {
  g_autofree char *name = g_filename_display_name(output->path);
  if (cause->code == G_IO_ERROR_NO_SPACE)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because the disk is full (%s). Free some space, or "
                     "save somewhere else."),
                   name, cause->message);
  if (cause->code == G_IO_ERROR_BUSY)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because another program has it open. Close it in Excel "
                     "first, or save under another name."),
                   name);
  if (cause->code == G_IO_ERROR_NOT_FOUND)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because its folder does not exist. Make the folder, "
                     "or save somewhere else."),
                   name);
  return rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be saved: %s. Save it somewhere else."),
                 name, cause->message);
}

static RsFile *open_file(RsOutput *output, const char *const *inputs, GError **error) {
  if (strcmp(output->path, "-") == 0 || rs_output_is_standard(output->path))
    return rs_file_open("-", RS_FILE_STREAM, error);
  RsFileFacts old;
  output->is_draft =
      !rs_path_describe(output->path, TRUE, &old, NULL) || old.kind == RS_FILE_REGULAR;
  return output->is_draft ? rs_file_open_draft(output->path, inputs, error)
                          : rs_file_open(output->path, RS_FILE_STREAM, error);
}

RsOutput *rs_output_open_derived(const char *path, const char *const *inputs, GError **error) {
  if (!rs_output_check_paths((const char *const[]){path, NULL}, inputs, error))
    return NULL;
  g_autoptr(RsOutput) output = g_new0(RsOutput, 1);
  g_autoptr(GError) cause = NULL;
  output->path = g_strdup(path);
  output->file = open_file(output, inputs, &cause);
  if (!output->file) {
    fail(output, cause, error);
    return NULL;
  }
  output->writer = rs_writer_new(output->file, output->is_draft);
  return g_steal_pointer(&output);
}

RsOutput *rs_output_open(const char *path, GError **error) {
  return rs_output_open_derived(path, (const char *const[]){NULL}, error);
}

void rs_output_free(RsOutput *output) {
  g_clear_pointer(&output->writer, rs_writer_free);
  g_clear_pointer(&output->file, rs_file_close);
  g_free(output->path);
  g_free(output);
}

const char *rs_output_get_path(const RsOutput *output) {
  return output->path;
}

gboolean rs_output_can_start_over(const RsOutput *output) {
  return !rs_output_is_standard(output->path) && rs_file_is_seekable(output->file);
}

void rs_output_widen(RsOutput *output, gsize bytes) {
  rs_writer_widen(output->writer, bytes);
}

gboolean rs_output_write(RsOutput *output, const void *data, gsize length, GError **error) {
  g_autoptr(GError) cause = NULL;
  return rs_writer_write(output->writer, data, length, &cause) || fail(output, cause, error);
}

gboolean rs_output_flush(RsOutput *output, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (output->writer && !rs_writer_finish(output->writer, &cause))
    return fail(output, cause, error);
  g_clear_pointer(&output->writer, rs_writer_free);
  return TRUE;
}

static gboolean needs_name(const RsOutput *output) {
  return output && output->is_draft;
}

gboolean rs_output_commit_all(RsOutput *const *outputs, guint n_outputs, GError **error) {
  for (guint i = 0; i < n_outputs; i++)
    if (outputs[i] && !rs_output_flush(outputs[i], error))
      return FALSE;
  for (guint i = 0; i < n_outputs; i++) {
    g_autoptr(GError) cause = NULL;
    if (!needs_name(outputs[i]) || rs_file_publish(outputs[i]->file, &cause))
      continue;
    fail(outputs[i], cause, error);
    while (i--)
      if (needs_name(outputs[i]))
        rs_file_take_back(outputs[i]->file);
    return FALSE;
  }
  for (guint i = 0; i < n_outputs; i++) {
    if (!needs_name(outputs[i]))
      continue;
    rs_file_settle(outputs[i]->file);
    /* On Windows, few programs can open a file that is open for writing. */
    g_clear_pointer(&outputs[i]->file, rs_file_close);
  }
  return TRUE;
}

gboolean rs_output_commit(RsOutput *output, GError **error) {
  return rs_output_commit_all(&output, 1, error);
}
