/* What the answers to a question would mean: the same few rows, as each answer has them read. */
#pragma once

#include "model/inputs.h"

/* `inputs` and `sources` are a preview's, and stay as they are. Returns a text for each of
 * `values`, with a line for each row. Rows on which the answers differ are chosen first. */
GStrv rs_sample_answers(const RsInputs *inputs, GPtrArray *sources, const RsQuestion *question,
                        const char *const *values, guint n_rows);
