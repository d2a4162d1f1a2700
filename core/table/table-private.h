/* What a table shares with its row reader and its head. */
#pragma once

#include "table/table.h"
#include "table/text-stream.h"

typedef struct {
  GArray *rows; /* of RsHeadRow */
  const char *line_end;
  guint64 estimated_bytes, estimated_rows;
} RsHead;

/* Leaves no rows if the table is empty. Clear `head` whether it fails or not. */
gboolean rs_head_read(RsHead *head, RsTable *table, RsProgress *progress, GError **error);
void rs_head_clear(RsHead *head);

const RsInput *rs_table_get_input(const RsTable *table);
/* From the start, preamble included. */
RsTextStream *rs_table_open_text(RsTable *table);
/* Sees text that stands at `offset` before its rows are used, to name the charset in time. */
gboolean rs_table_watch_for_accents(RsTable *table, RsSpan text, guint64 offset, GError **error);
