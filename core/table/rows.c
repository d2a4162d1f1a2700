/* Text goes straight into the batch, a piece at a time, and each piece is scanned while it is still
 * in the processor's cache. What the batch has no use for is held back for the next one. */
#include "table/rows.h"

#include "base/platform/platform.h"
#include "table/row-faults.h"
#include "table/scanner.h"
#include "table/table-private.h"

#define MAX_PIECE (128 * RS_KIB)
#define MIN_PIECE ((gsize)256)
/* Smaller pieces are served from one read of this size. */
#define READ_AHEAD (32 * RS_KIB)
#define MAX_HELD (RS_MAX_ROW_BYTES + 2 + MAX_PIECE + READ_AHEAD)

struct RsRowReader {
  RsTable *table;
  RsTableText *text;
  RsTextStream *stream;
  RsScanner scanner;
  guint64 first_number, next_number;
  guint64 offset;   /* in the text, of the next row */
  guint64 streamed; /* bytes that the stream has given */
  gboolean stream_ended;
  char *held;
  gsize held_start, held_end;
};

/* The caller may lower a batch's limits, so the sizes to give back are kept apart. */
typedef struct {
  RsRowBatch batch;
  gsize text_size, ends_size;
} MappedBatch;

RsRowBatch *rs_row_batch_new(gsize max_bytes, guint max_rows) {
  g_assert(max_bytes >= RS_MAX_ROW_BYTES + 2 && max_rows > 0);
  MappedBatch *mapped = g_new0(MappedBatch, 1);
  RsRowBatch *batch = &mapped->batch;
  batch->max_bytes = MIN(max_bytes, G_MAXUINT32 - RS_MIB);
  batch->max_rows = (guint)MIN(max_rows, batch->max_bytes);
  mapped->text_size = batch->max_bytes;
  mapped->ends_size = ((gsize)batch->max_rows + 1 + RS_SCAN_SLACK) * sizeof(guint32);
  batch->text = rs_memory_map(mapped->text_size);
  batch->ends = rs_memory_map(mapped->ends_size);
  return batch;
}

void rs_row_batch_free(RsRowBatch *batch) {
  if (!batch)
    return;
  MappedBatch *mapped = (MappedBatch *)batch;
  rs_memory_unmap(batch->text, mapped->text_size);
  rs_memory_unmap(batch->ends, mapped->ends_size);
  g_free(mapped);
}

RsRowReader *rs_row_reader_new(RsTable *table, guint64 first_number) {
  RsRowReader *reader = g_new0(RsRowReader, 1);
  reader->table = rs_table_ref(table);
  reader->text = rs_table_get_text(table);
  reader->stream = reader->text->open_stream(reader->text);
  reader->scanner = rs_scanner_get_best();
  reader->first_number = first_number;
  reader->next_number = 1;
  reader->held = g_malloc(MAX_HELD);
  return reader;
}

void rs_row_reader_free(RsRowReader *reader) {
  if (!reader)
    return;
  rs_text_stream_free(reader->stream);
  rs_table_unref(reader->table);
  g_free(reader->held);
  g_free(reader);
}

static gsize count_held(const RsRowReader *reader) {
  return reader->held_end - reader->held_start;
}

static gboolean is_drained(const RsRowReader *reader) {
  return reader->stream_ended && !count_held(reader);
}

static gssize read_stream(RsRowReader *reader, char *to, gsize length, RsProgress *progress,
                          GError **error) {
  if (!rs_progress_check(progress, error))
    return -1;
  gssize got = rs_text_stream_read_fully(reader->stream, to, length, progress, error);
  if (got < 0)
    return -1;
  reader->stream_ended = (gsize)got < length;
  reader->streamed += (guint64)got;
  if (reader->stream_ended && !rs_rows_check_unchanged(reader->table, error))
    return -1;
  return got;
}

static gboolean read_ahead(RsRowReader *reader, RsProgress *progress, GError **error) {
  if (count_held(reader) || reader->stream_ended)
    return TRUE;
  gssize got = read_stream(reader, reader->held, READ_AHEAD, progress, error);
  reader->held_start = 0;
  reader->held_end = (gsize)MAX(got, 0);
  return got >= 0;
}

static gssize take_text(RsRowReader *reader, char *to, gsize length, RsProgress *progress,
                        GError **error) {
  if (length >= READ_AHEAD && !count_held(reader) && !reader->stream_ended)
    return read_stream(reader, to, length, progress, error);
  if (!read_ahead(reader, progress, error))
    return -1;
  length = MIN(length, count_held(reader));
  memcpy(to, reader->held + reader->held_start, length);
  reader->held_start += length;
  return (gssize)length;
}

static void hold_back(RsRowReader *reader, RsSpan text) {
  if (text.length > reader->held_start) {
    gsize kept = count_held(reader);
    memmove(reader->held + text.length, reader->held + reader->held_start, kept);
    reader->held_start = text.length;
    reader->held_end = text.length + kept;
  }
  reader->held_start -= text.length;
  rs_put_span(reader->held + reader->held_start, text);
}

static gboolean fail_at_row(const RsRowReader *reader, guint index, RsRowFault fault,
                            GError **error) {
  return rs_row_fail(rs_table_get_input(reader->table), reader->next_number + index, fault, error);
}

static gboolean check_row(const RsRowReader *reader, guint index, RsSpan row, GError **error) {
  gsize n_cells;
  row.length = MIN(row.length, RS_MAX_ROW_BYTES + 1);
  RsCellExtent last = rs_row_measure(row, rs_table_get_separator(reader->table), &n_cells);
  if ((gsize)(last.end - row.data) <= RS_MAX_ROW_BYTES)
    return n_cells <= RS_MAX_CELLS || fail_at_row(reader, index, RS_ROW_TOO_WIDE, error);
  gboolean swallows_rows = last.form == RS_CELL_UNCLOSED && rs_span_has_line_end(last.content);
  return fail_at_row(reader, index, swallows_rows ? RS_ROW_ENDLESS_QUOTE : RS_ROW_TOO_LONG, error);
}

static RsSpan get_rest(const RsScan *scan) {
  gsize start = scan->ends[scan->n_rows];
  return (RsSpan){scan->text + start, scan->length - start};
}

static gboolean scan_piece(const RsRowReader *reader, RsScan *scan, GError **error) {
  guint first = scan->n_rows;
  gboolean is_sound = rs_scan_rows(reader->scanner, scan);

  /* Only a row of many bytes can be past either limit. */
  for (guint i = first; i < scan->n_rows; i++) {
    RsSpan row = {scan->text + scan->ends[i], scan->ends[i + 1] - scan->ends[i]};
    if (G_UNLIKELY(row.length >= RS_MAX_CELLS) && !check_row(reader, i, row, error))
      return FALSE;
  }
  if (!is_sound)
    return fail_at_row(reader, scan->n_rows, RS_ROW_STRAY_QUOTE, error);
  RsSpan rest = get_rest(scan);
  return rest.length < RS_MAX_ROW_BYTES + 2 || check_row(reader, scan->n_rows, rest, error);
}

/* About what the missing rows need, so that little is held back. */
static gsize choose_piece(const RsRowReader *reader, const RsScan *scan) {
  guint64 row_bytes =
      (reader->offset + scan->ends[scan->n_rows]) / (reader->next_number + scan->n_rows) + 1;
  guint64 wanted = row_bytes * (scan->max_rows - scan->n_rows) + get_rest(scan).length;
  return CLAMP(wanted, MIN_PIECE, MAX_PIECE);
}

static gboolean fill(RsRowReader *reader, RsRowBatch *batch, guint max_rows, RsProgress *progress,
                     GError **error) {
  RsScan scan = {.text = batch->text,
                 .separator = rs_table_get_separator(reader->table),
                 .ends = batch->ends,
                 .max_rows = max_rows};
  batch->ends[0] = 0;
  while (scan.n_rows < max_rows && scan.length < batch->max_bytes && !scan.at_end) {
    gsize wanted = MIN(choose_piece(reader, &scan), batch->max_bytes - scan.length);
    gssize got = take_text(reader, batch->text + scan.length, wanted, progress, error);
    if (got < 0)
      return FALSE;
    RsSpan piece = {batch->text + scan.length, (gsize)got};
    if (!rs_table_text_watch_for_accents(reader->text, piece, reader->offset + scan.length,
                                         progress, error))
      return FALSE;
    scan.length += piece.length;
    scan.at_end = is_drained(reader);
    if (!scan_piece(reader, &scan, error))
      return FALSE;
  }
  hold_back(reader, get_rest(&scan));
  if (!read_ahead(reader, progress, error))
    return FALSE;

  batch->n_rows = scan.n_rows;
  batch->first_number = reader->next_number;
  batch->offset = reader->offset;
  batch->last = is_drained(reader);
  reader->next_number += scan.n_rows;
  reader->offset += scan.ends[scan.n_rows];
  return TRUE;
}

gboolean rs_row_reader_read(RsRowReader *reader, RsRowBatch *batch, RsProgress *progress,
                            GError **error) {
  if (!reader->streamed && !reader->stream_ended) {
    reader->offset = rs_table_get_preamble(reader->table).length;
    if (reader->offset && read_stream(reader, reader->held, reader->offset, progress, error) < 0)
      return FALSE;
  }
  while (reader->next_number < reader->first_number && !is_drained(reader)) {
    guint64 unwanted = reader->first_number - reader->next_number;
    if (!fill(reader, batch, (guint)MIN(unwanted, batch->max_rows), progress, error))
      return FALSE;
  }
  return fill(reader, batch, batch->max_rows, progress, error);
}

double rs_row_reader_get_fraction(const RsRowReader *reader) {
  if (is_drained(reader))
    return 1;
  return reader->stream->fraction * (double)reader->offset / (double)MAX(reader->streamed, 1);
}

gboolean rs_rows_can_be_fetched(const RsTable *table) {
  return rs_table_get_text(table)->origin == RS_TEXT_VERBATIM;
}

gboolean rs_rows_fetch(const RsTable *table, guint64 offset, char *to, gsize length,
                       GError **error) {
  return rs_input_read(rs_table_get_input(table), offset, to, length, error) >= 0;
}

gboolean rs_rows_check_unchanged(const RsTable *table, GError **error) {
  return rs_input_check_unchanged(rs_table_get_input(table), error);
}
