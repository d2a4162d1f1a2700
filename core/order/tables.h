/* The files of one sort, with their columns joined by name. */
#pragma once

#include "base/output.h"
#include "order/schema.h"
#include "order/tally.h"
#include "table/read-options.h"

typedef struct {
  RsTable *table;
  const RsHeadRow *header; /* or NULL */
  guint64 first_row;
  GStrv names;
  RsReadOptions *reading;
} RsOrderFile;

typedef struct {
  RsOrderFile *files;
  guint n_files;
  RsSchema *schema; /* or NULL */
  RsJoin *join;
  GError *header_error; /* most often a question; it stops a sort */
} RsTables;

/* Takes `schema`, which may be NULL. */
RsTables *rs_tables_new(RsSchema *schema);
/* `reading` is the one that the table was opened with, and `keys` are as they were typed, for they
 * may name its header. Each may be NULL. */
void rs_tables_add(RsTables *tables, RsTable *table, const RsReadOptions *reading,
                   const char *const *keys);
RsTables *rs_tables_ref(RsTables *tables);
void rs_tables_unref(RsTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTables, rs_tables_unref)

/* A join like `tables->join`, for whoever must own one. */
RsJoin *rs_tables_join_anew(const RsTables *tables);
/* Refuses an output that is one of the files, or that cannot hold a table. */
RsOutput *rs_tables_open_output(const RsTables *tables, const char *path, GError **error);
void rs_tables_estimate(const RsTables *tables, guint64 *rows, guint64 *bytes);

/* Of one of the file's own columns, in its first rows. */
RsTally rs_order_file_tally_head(const RsOrderFile *file, int column);
/* The type that the schema gives a joined column, or that the first rows suggest. */
RsKeyType rs_tables_guess_type(const RsTables *tables, guint column);
