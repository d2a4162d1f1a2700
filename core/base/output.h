/* A file that appears whole and flushed to disk, or not at all. Until it is committed it has no
 * name, and a file already at its path is untouched. A pipe or a device is written to directly;
 * "-" is standard output. */
#pragma once

#include "base/progress.h"

typedef struct RsOutput RsOutput;

/* Refuses an output that is also an input or another output. Both lists end with NULL. */
gboolean rs_output_check_paths(const char *const *outputs, const char *const *inputs,
                               GError **error);

/* Whether `path` leads to the same place as standard output. */
gboolean rs_output_is_standard(const char *path);

/* A file that it replaces keeps its readers. */
RsOutput *rs_output_open(const char *path, GError **error);
/* For an output that holds what the files `inputs` hold, a list that ends with NULL. It must be
 * none of them, and nobody can read it who cannot read them all. */
RsOutput *rs_output_open_derived(const char *path, const char *const *inputs, GError **error);
/* Drops whatever was not committed. */
void rs_output_free(RsOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOutput, rs_output_free)

const char *rs_output_get_path(const RsOutput *output);
/* Whether opening it anew undoes what was written. */
gboolean rs_output_can_start_over(const RsOutput *output);
/* Before the first write: gives a large file so much memory, to ride out the disk's pauses. */
void rs_output_widen(RsOutput *output, gsize bytes);
/* Buffered; a thread of the output's own waits for the disk. One caller at a time. */
gboolean rs_output_write(RsOutput *output, const void *data, gsize length, GError **error);
/* Puts every byte on the disk. */
gboolean rs_output_flush(RsOutput *output, GError **error);
/* Flushes, then gives the file its name. */
gboolean rs_output_commit(RsOutput *output, GError **error);
/* Flushes it, and commits it unless the job was stopped meanwhile. */
static inline gboolean rs_output_finish(RsOutput *output, RsProgress *progress, GError **error) {
  return rs_output_flush(output, error) && rs_progress_check(progress, error) &&
         rs_output_commit(output, error);
}
/* The same for a job's outputs, of which any may be NULL: all get their names, or none does. */
gboolean rs_output_commit_all(RsOutput *const *outputs, guint n_outputs, GError **error);
