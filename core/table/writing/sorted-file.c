#include "table/writing/sorted-file.h"

#include "base/buffer.h"
#include "table/csv-cell.h"
#include "table/writing/format.h"
#include "table/writing/share.h"

#define PREFETCH_AHEAD 12

/* Workers gather their slices side by side, and write them in turn. What does not fit a worker's
 * share is gathered during its turn. */
typedef struct {
  gsize next; /* the first record of the slice that is not gathered yet */
  RsBuffer rows;
  GString *converted;
  RsJoiner *joiner;
  RsSpan ready; /* in `rows` or in `converted` */
  gboolean starts_with_lf, ends_with_cr;
} Worker;

struct RsSortedFile {
  RsJoin *join;
  RsGetRowFunc get_row;
  RsOutput *output;
  const RsTable *first;
  RsSpan line_end;
  gboolean as_they_are;
  gsize share;
  Worker *workers;
  guint n_workers;
  gboolean ends_with_cr; /* of what is written so far */
};

gboolean rs_sorted_file_takes(const char *path) {
  RsFormat format = rs_format_of(path);
  return format == RS_FORMAT_CSV || format == RS_FORMAT_TSV;
}

/* A CR that ends one row and an LF that starts the next would read as one line end. */
static inline char *put_row(char *to, RsSpan row, RsSpan line_end, gboolean after_cr) {
  if (G_UNLIKELY(after_cr && row.length && row.data[0] == '\n'))
    *to++ = '\n';
  to = rs_put_span(to, row);
  gboolean ended = row.length && (row.data[row.length - 1] == '\n' || to[-1] == '\r');
  return G_LIKELY(ended) ? to : rs_put_span(to, line_end);
}

static void offer(const RsSortedFile *file, Worker *worker, RsSpan rows) {
  worker->starts_with_lf = rows.length && rows.data[0] == '\n';
  worker->ends_with_cr = rows.length && rows.data[rows.length - 1] == '\r';
  worker->ready = rows;
  if (rs_table_is_transcoded(file->first)) {
    rs_table_restore_bytes(file->first, rows, g_string_truncate(worker->converted, 0));
    worker->ready = (RsSpan){worker->converted->str, worker->converted->len};
  }
}

static void copy_rows(const RsSortedFile *file, Worker *worker, const RsSlice *slice) {
  /* UTF-16 takes up to twice as much again. */
  const gsize share = rs_table_is_transcoded(file->first) ? file->share / 3 : file->share;
  const RsSpan line_end = file->line_end;
  char *text = rs_buffer_ensure(&worker->rows, share);
  gsize length = 0, i = worker->next;
  for (; i < slice->n_records && length < share; i++) {
    if (i + PREFETCH_AHEAD < slice->n_records) {
      const char *ahead = slice->records[i + PREFETCH_AHEAD].key;
      __builtin_prefetch(ahead);
      __builtin_prefetch(ahead + 64);
      __builtin_prefetch(ahead + 128);
    }
    RsRow row;
    if (!file->get_row(&slice->records[i], &row))
      continue;
    text = rs_buffer_ensure(&worker->rows, length + 1 + row.text.length + line_end.length);
    gboolean after_cr = length && text[length - 1] == '\r';
    length = (gsize)(put_row(text + length, row.text, line_end, after_cr) - text);
  }
  worker->next = i;
  offer(file, worker, (RsSpan){text, length});
}

static char get_rewritten_separator(const RsSortedFile *file) {
  if (rs_format_of(rs_output_get_path(file->output)) == RS_FORMAT_TSV)
    return '\t';
  return rs_table_get_separator(file->first);
}

/* What was text in a workbook stays text. A text file's cells are its owner's data, and stay as
 * they would in a copy of it. */
static RsCsvGuard get_guard(const RsSortedFile *file, guint table) {
  return rs_table_is_converted(rs_join_get_table(file->join, table)) ? RS_CSV_KEEP_TEXT
                                                                     : RS_CSV_AS_IT_IS;
}

static void rewrite_rows(const RsSortedFile *file, Worker *worker, const RsSlice *slice) {
  if (!worker->joiner)
    worker->joiner = rs_joiner_new(file->join);
  char separator = get_rewritten_separator(file);
  GString *text = g_string_truncate(worker->converted, 0);
  while (worker->next < slice->n_records && text->len < file->share) {
    const RsRecord *record = &slice->records[worker->next++];
    RsRow row = {0};
    if (!file->get_row(record, &row))
      continue;
    guint n_cells = 0;
    const RsSpan *cells = rs_joiner_read(worker->joiner, &row, record, &n_cells);
    rs_csv_append_cells(text, cells, n_cells, separator, get_guard(file, row.file));
    rs_string_append_span(text, file->line_end);
  }
  worker->ready = (RsSpan){text->str, text->len};
}

static void gather(const RsSortedFile *file, Worker *worker, const RsSlice *slice) {
  if (file->as_they_are)
    copy_rows(file, worker, slice);
  else
    rewrite_rows(file, worker, slice);
}

static gboolean write_ready(RsSortedFile *file, const Worker *worker, GError **error) {
  if (!worker->ready.length)
    return TRUE;
  if (file->ends_with_cr && worker->starts_with_lf) {
    g_autoptr(GString) lf = g_string_new("\n");
    if (rs_table_is_transcoded(file->first))
      rs_table_restore_bytes(file->first, rs_span_of("\n"), g_string_truncate(lf, 0));
    if (!rs_output_write(file->output, lf->str, lf->len, error))
      return FALSE;
  }
  file->ends_with_cr = worker->ends_with_cr;
  return rs_output_write(file->output, worker->ready.data, worker->ready.length, error);
}

static gboolean gather_slice(gpointer data, guint index, const RsSlice *slice, GError **error) {
  RsSortedFile *file = data;
  file->workers[index].next = 0;
  gather(file, &file->workers[index], slice);
  return TRUE;
}

static gboolean write_slice(gpointer data, guint index, const RsSlice *slice, GError **error) {
  RsSortedFile *file = data;
  Worker *worker = &file->workers[index];
  while (write_ready(file, worker, error)) {
    if (worker->next == slice->n_records)
      return TRUE;
    gather(file, worker, slice);
  }
  return FALSE;
}

static void copy_header(const RsSortedFile *file, Worker *worker) {
  RsSpan preamble = rs_table_get_preamble(file->first);
  const RsHeadRow *header = rs_join_get_header(file->join, 0);
  char *text = rs_buffer_ensure(&worker->rows, preamble.length + file->line_end.length +
                                                   (header ? header->text.length : 0));
  char *end = rs_put_span(text, preamble);
  if (header)
    end = put_row(end, header->text, file->line_end, FALSE);
  offer(file, worker, (RsSpan){text, (gsize)(end - text)});
}

static void rewrite_header(const RsSortedFile *file, Worker *worker) {
  GString *text = g_string_assign(worker->converted, RS_UTF8_MARK);
  if (rs_join_has_header(file->join)) {
    guint n_columns = 0;
    const RsSpan *names = rs_join_get_names(file->join, &n_columns);
    rs_csv_append_cells(text, names, n_columns, get_rewritten_separator(file), get_guard(file, 0));
    rs_string_append_span(text, file->line_end);
  }
  worker->ready = (RsSpan){text->str, text->len};
}

RsSortedFile *rs_sorted_file_new(RsJoin *join, RsGetRowFunc get_row, const RsPlan *plan,
                                 RsOutput *output, GError **error) {
  g_autoptr(RsSortedFile) file = g_new0(RsSortedFile, 1);
  file->join = join;
  file->get_row = get_row;
  file->output = output;
  file->first = rs_join_get_table(join, 0);
  file->line_end = rs_span_of(rs_table_get_line_end(file->first));
  file->as_they_are = rs_join_is_alike(join);
  file->share = rs_export_get_share(plan);
  file->n_workers = plan->threads;
  file->workers = g_new0(Worker, file->n_workers);
  for (guint i = 0; i < file->n_workers; i++)
    file->workers[i].converted = g_string_new(NULL);

  rs_output_widen(output, plan->output_bytes);
  if (file->as_they_are)
    copy_header(file, file->workers);
  else
    rewrite_header(file, file->workers);
  return write_ready(file, file->workers, error) ? g_steal_pointer(&file) : NULL;
}

void rs_sorted_file_free(RsSortedFile *file) {
  for (guint i = 0; i < file->n_workers; i++) {
    Worker *worker = &file->workers[i];
    rs_buffer_clear(&worker->rows);
    g_string_free(worker->converted, TRUE);
    g_clear_pointer(&worker->joiner, rs_joiner_free);
  }
  g_free(file->workers);
  rs_join_free(file->join);
  g_free(file);
}

guint rs_sorted_file_get_stages(RsSortedFile *file, RsSliceStage *stages) {
  stages[0] = (RsSliceStage){gather_slice, file, FALSE};
  stages[1] = (RsSliceStage){write_slice, file, TRUE};
  return 2;
}
