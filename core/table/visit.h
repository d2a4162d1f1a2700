/* A look at every row of a table, on one thread, before a job's own reading. */
#pragma once

#include "table/table.h"

/* `row` is padded. Returns FALSE if it has seen enough. */
typedef gboolean (*RsVisitFunc)(gpointer data, guint64 number, RsSpan row);

/* Shows as a phase of reading, which the next one replaces. */
gboolean rs_table_visit(RsTable *table, guint64 first_number, RsVisitFunc func, gpointer data,
                        RsProgress *progress, GError **error);
