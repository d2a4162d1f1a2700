/* What a table shares with its row reader and its head. */
#pragma once

#include "table/cells.h"
#include "table/formats/file-format.h"

typedef struct {
  GArray *rows; /* of RsHeadRow */
  const char *line_end;
  gboolean is_whole;
  gsize memory;
  guint64 estimated_bytes, estimated_rows;
} RsHead;

/* Leaves no rows if the table is empty. Clear `head` whether it fails or not. */
gboolean rs_head_read(RsHead *head, RsTable *table, gsize max_memory, RsProgress *progress,
                      GError **error);
void rs_head_clear(RsHead *head);

/* Of RsHeadRow. */
GArray *rs_head_rows_new(void);
/* `text` need not be padded. Returns what rs_head_row_weigh() does. */
gsize rs_head_rows_add(GArray *rows, const RsTable *table, RsCellDecoder *decoder, guint64 number,
                       RsSpan text);
/* About how much memory such a row takes. */
gsize rs_head_row_weigh(RsSpan text, guint n_cells);

const RsInput *rs_table_get_input(const RsTable *table);
RsTableText *rs_table_get_text(const RsTable *table);
/* One more table of the same file. Takes over `text`. NULL with no error if that is empty. */
RsTable *rs_table_new_beside(RsTable *table, RsTableText *text, RsProgress *progress,
                             GError **error);

gboolean rs_table_check_options(const RsTableOptions *options, GError **error);
/* Takes `input`, which is the file at `path` or, unless `within` is NULL, that part of it. The
 * table may be empty. */
RsTable *rs_table_open_input(RsInput *input, const char *path, const char *within,
                             const RsTableOptions *options, RsScratch *scratch,
                             RsProgress *progress, GError **error);
gboolean rs_table_check_not_empty(const RsTable *table, const RsTableOptions *options,
                                  GError **error);
/* About how much memory it keeps. */
gsize rs_table_weigh(const RsTable *table);
