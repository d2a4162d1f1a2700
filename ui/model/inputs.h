/* What the user has asked to have checked. Each worker gets a copy of its own. */
#pragma once

#include "reading/source.h"

typedef struct {
  GFile *file;
  RsReadOptions *reading; /* the facts about this one file, such as its sheets; no corrections */
} RsInputFile;

typedef struct {
  RsInputFile *files;
  guint n_files;
  GHashTable *corrections; /* an RsReadOptions for each header that has been met */
  GArray *origins;         /* the file and the header of each source, as they were last opened */
  GPtrArray *left_out;     /* the names of what the folders held besides; may be NULL */
  RsRules *rules;          /* NULL until they have been looked up */
} RsInputs;

RsInputs *rs_inputs_new(GFile *const *files, guint n_files);
RsInputs *rs_inputs_copy(const RsInputs *inputs);
void rs_inputs_free(RsInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsInputs, rs_inputs_free)

/* Waits for the disk. Puts a folder's files in its place, fills in what is remembered, and returns
 * an RsSource for each table, or for each of its sheets that is checked. */
GPtrArray *rs_inputs_open(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                          GError **error);

/* In these, `source` is an index among those. */

RsInputFile *rs_inputs_get_file(const RsInputs *inputs, guint source);
RsReadOptions *rs_inputs_copy_reading(const RsInputs *inputs, guint source);
/* Its corrections then hold for all sources with that header, and the rest for all of its file. */
void rs_inputs_set_reading(RsInputs *inputs, guint source, const RsReadOptions *reading);
/* Saves its corrections for the next time. */
void rs_inputs_remember(const RsInputs *inputs, guint source);
/* Sets a reading option, or adds a house rule. `source` may be RS_EVERY_FILE. */
gboolean rs_inputs_set_option(RsInputs *inputs, guint source, const char *option, const char *value,
                              GError **error);
