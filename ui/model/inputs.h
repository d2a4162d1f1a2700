/* What the user has asked to have checked. Each worker gets a copy of its own. */
#pragma once

#include "reading/source.h"

typedef struct {
  GFile *file;
  RsReadOptions *reading;
  gboolean recall; /* what is remembered for its header has yet to be looked up */
} RsInput;

typedef struct {
  RsInput *files;
  guint n_files;
  RsRules *rules; /* NULL until they have been looked up */
} RsInputs;

RsInputs *rs_inputs_new(GFile *const *files, guint n_files);
RsInputs *rs_inputs_copy(const RsInputs *inputs);
void rs_inputs_free(RsInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsInputs, rs_inputs_free)

/* Waits for the disk. Fills in what is remembered, and returns an RsSource for each file. */
GPtrArray *rs_inputs_open(RsInputs *inputs, RsScratch *scratch, RsProgress *progress,
                          GError **error);
