/* Writes a sorted table in the format that the output's extension names. */
#pragma once

#include "order/ordered.h"

/* Runs a final merge, in a phase that the caller began, and counts the rows that it passes on. It
 * writes them as text to `output`, and lists them in `kept`; each may be NULL. */
gboolean rs_ordered_merge(const RsOrdered *ordered, RsOutput *output, RsStore *kept,
                          guint64 *n_written, RsProgress *progress, GError **error);
/* Begins phases of its own. */
gboolean rs_ordered_write_workbook(const RsOrdered *ordered, RsOutput *output, RsProgress *progress,
                                   GError **error);

/* Opens `path`, refusing an input, then writes and commits it. */
gboolean rs_ordered_save(const RsOrdered *ordered, const char *path, RsProgress *progress,
                         GError **error);
