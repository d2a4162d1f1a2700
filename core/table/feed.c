#include "table/feed.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsSorter *sorter;
  RsRowReader *reader;
  RsRowBatch **batches; /* one for each worker, made when it first needs one */
  RsFeedFunc func;
  gpointer data;
  RsProgress *progress;
  guint64 total, reported;
} Feed;

static RsTake read_batch(gpointer data, guint worker, GError **error) {
  Feed *feed = data;
  const RsPlan *plan = rs_sorter_get_plan(feed->sorter);
  if (!feed->batches[worker])
    feed->batches[worker] = rs_row_batch_new(plan->input_bytes, plan->chunk_rows);
  RsRowBatch *batch = feed->batches[worker];
  if (!rs_row_reader_read(feed->reader, batch, feed->progress, error))
    return RS_TAKE_FAILED;
  guint64 done = (guint64)(rs_row_reader_get_fraction(feed->reader) * (double)feed->total);
  done = MAX(done, feed->reported);
  rs_progress_advance(feed->progress, batch->n_rows, done - feed->reported);
  feed->reported = done;
  if (!batch->n_rows)
    return RS_TAKE_NOTHING;
  return batch->last ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean fill_chunk(gpointer data, guint worker, GError **error) {
  const Feed *feed = data;
  return feed->func(feed->data, worker, feed->batches[worker],
                    rs_sorter_get_chunk(feed->sorter, worker), error);
}

gboolean rs_feed(RsSorter *sorter, RsTable *table, guint64 first_row, RsFeedFunc func,
                 gpointer data, RsProgress *progress, GError **error) {
  guint threads = rs_sorter_get_plan(sorter)->threads;
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, first_row);
  g_autofree RsRowBatch **batches = g_new0(RsRowBatch *, threads);
  Feed feed = {sorter, reader, batches, func, data, progress, rs_table_estimate_bytes(table)};
  gboolean fed = rs_sorter_fill(sorter, read_batch, fill_chunk, &feed, progress, error);
  for (guint i = 0; i < threads; i++)
    g_clear_pointer(&batches[i], rs_row_batch_free);
  return fed;
}

gboolean rs_feed_blame_row(const RsTable *table, guint64 number, GError **error) {
  if (!error || !g_error_matches(*error, RS_ERROR, RS_ERROR_LIMIT))
    return FALSE;
  g_clear_error(error);
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, number);
  return rs_fail(
      error, RS_ERROR_LIMIT,
      _("In “%s”, row %s is too long to sort: with the cells that it is sorted by, it is "
        "past the limit of 2 MiB. Shorten those cells."),
      rs_table_get_name(table), row);
}
