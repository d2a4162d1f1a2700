#include "order/read.h"

#include "order/keys/row-key.h"
#include "order/record.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/feed.h"

typedef struct {
  const RsLayout *layout;
  guint file;
  RsKeyMaker **makers; /* one for each worker, made when it first needs one */
  _Atomic guint64 n_repeats;
} Reading;

/* In a list of one column, a line like the first may well be a value. */
static RsSpan get_repeatable_header(const RsOrderFile *file) {
  if (!file->header || !file->header->cells[0] || !file->header->cells[1])
    return (RsSpan){0};
  return rs_row_without_line_end(file->header->text);
}

/* Where files were put end to end, it comes with their byte-order marks. */
static inline gboolean is_repeat(RsSpan row, RsSpan header) {
  gsize mark = G_UNLIKELY(row.data[0] == '\xef') ? rs_byte_order_mark_length(row) : 0;
  row = (RsSpan){row.data + mark, row.length - mark};
  return row.length - header.length <= 2 && row.data[0] == header.data[0] &&
         rs_span_equal(rs_row_without_line_end(row), header);
}

static gboolean add_batch(gpointer data, guint worker, const RsRowBatch *batch, RsChunk *chunk,
                          GError **error) {
  Reading *reading = data;
  if (!reading->makers[worker])
    reading->makers[worker] = rs_key_maker_new(reading->layout, reading->file);
  RsKeyMaker *maker = reading->makers[worker];
  const RsOrderFile *file = &reading->layout->tables->files[reading->file];
  const RsSpan header = get_repeatable_header(file);
  const char separator = rs_table_get_separator(file->table);
  for (guint i = 0; i < batch->n_rows; i++) {
    RsRow row = {reading->file, batch->first_number + i, rs_row_batch_get(batch, i)};
    RsSpan key;
    if ((row.text.data[0] <= '"' || row.text.data[0] == separator) &&
        rs_row_is_empty(row.text, separator))
      continue;
    if (header.length && is_repeat(row.text, header))
      reading->n_repeats++;
    else if (!rs_key_maker_make(maker, &row, &key, error) ||
             !rs_order_record_add(chunk, key, &row, error))
      return rs_feed_blame_row(file->table, row.number, error);
  }
  return TRUE;
}

static void collect_tallies(RsLayout *layout, guint file, RsKeyMaker **makers, guint n_makers) {
  for (guint key = 0; key < layout->n_keys; key++) {
    RsTally *sum = &rs_layout_get_file_key(layout, file, key)->tally;
    *sum = (RsTally){0};
    for (guint i = 0; i < n_makers; i++)
      if (makers[i])
        rs_tally_add(sum, rs_key_maker_get_tally(makers[i], key));
  }
}

gboolean rs_order_read(RsLayout *layout, RsSorter *sorter, guint64 *n_repeats, RsProgress *progress,
                       GError **error) {
  const RsTables *tables = layout->tables;
  guint64 rows = 0, bytes = 0;
  rs_tables_estimate(tables, &rows, &bytes);
  rs_progress_begin(progress, RS_PHASE_READ, 0, bytes);
  guint threads = rs_sorter_get_plan(sorter)->threads;
  g_autofree RsKeyMaker **makers = g_new0(RsKeyMaker *, threads);
  Reading reading = {layout, 0, makers};
  gboolean read = TRUE;
  for (; read && reading.file < tables->n_files; reading.file++) {
    const RsOrderFile *file = &tables->files[reading.file];
    read = rs_feed(sorter, file->table, file->first_row, add_batch, &reading, progress, error);
    collect_tallies(layout, reading.file, makers, threads);
    for (guint i = 0; i < threads; i++)
      g_clear_pointer(&makers[i], rs_key_maker_free);
  }
  *n_repeats = reading.n_repeats;
  return read;
}
