/* Reads a table from start to end in batches of whole rows. Where rows end is never guessed: one
 * thread at a time reads, and what is done with a batch is what runs side by side. */
#pragma once

#include "table/table.h"

typedef struct {
  char *text;           /* padded */
  guint32 *ends;        /* ends[0] is 0, and row i runs from ends[i] to ends[i + 1] */
  guint n_rows;         /* empty ones too */
  guint64 first_number; /* of row 0; the others follow on */
  guint64 offset;       /* of `text`, in the table's */
  gboolean last;        /* the table is known to end here */
  gsize max_bytes;
  guint max_rows;
} RsRowBatch;

/* `max_bytes` is at least RS_MAX_ROW_BYTES + 2. Memory is touched only as it is used. */
RsRowBatch *rs_row_batch_new(gsize max_bytes, guint max_rows);
void rs_row_batch_free(RsRowBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowBatch, rs_row_batch_free)

/* With its line end, if it has one. */
static inline RsSpan rs_row_batch_get(const RsRowBatch *batch, guint index) {
  return (RsSpan){batch->text + batch->ends[index], batch->ends[index + 1] - batch->ends[index]};
}

typedef struct RsRowReader RsRowReader;

/* Starts at the row numbered `first_number`. A table may be read any number of times. */
RsRowReader *rs_row_reader_new(RsTable *table, guint64 first_number);
void rs_row_reader_free(RsRowReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowReader, rs_row_reader_free)

/* Fills `batch` until it has `max_rows` rows or is full; with no rows at the end of the table.
 * Fails on a stray quote, a row past a limit, or a file that changed since it was opened. */
gboolean rs_row_reader_read(RsRowReader *reader, RsRowBatch *batch, RsProgress *progress,
                            GError **error);
/* How much of the table has been read, from 0 to 1. */
double rs_row_reader_get_fraction(const RsRowReader *reader);

/* Whether single rows can be read again, by the offsets that their batches gave. */
gboolean rs_rows_can_be_fetched(const RsTable *table);
gboolean rs_rows_fetch(const RsTable *table, guint64 offset, char *to, gsize length,
                       GError **error);
/* Fails if the file has changed since it was opened. */
gboolean rs_rows_check_unchanged(const RsTable *table, GError **error);
