#include "export/csv-list.h"

#include "base/pipeline.h"
#include "table/csv-cell.h"
#include "table/writing/format.h"
#include "table/writing/share.h"

#define LINE_END "\r\n"
#define MAX_DIGITS 20
#define TYPICAL_OWN_BYTES 80

/* Workers format batches side by side, and write them in turn. What does not fit a worker's share
 * is formatted during its turn. */
typedef struct {
  guint64 next, end; /* of the batch's lines */
  gpointer cursor;
  RsJoiner *joiner;
  GString *text;
} Worker;

struct RsCsvList {
  const RsListing *listing;
  char separator;
  RsOutput *output;
  gsize share;
  guint64 batch_lines, n_taken, n_written;
  guint n_joined, n_workers;
  Worker *workers;

  /* While it is finished. */
  guint64 n_lines;
  RsProgress *progress;
};

static char *put_count(char *to, guint64 count) {
  char digits[2 * MAX_DIGITS];
  char *first = digits + MAX_DIGITS;
  do
    *--first = (char)('0' + count % 10);
  while (count /= 10);
  memcpy(to, first, MAX_DIGITS);
  return to + (digits + MAX_DIGITS - first);
}

static gsize bound_typed_cells(const RsListing *listing, const RsListingLine *line) {
  gsize bound = 0;
  for (guint i = 0; i < listing->n_columns; i++)
    bound += listing->columns[i].type == RS_CELL_TEXT
                 ? RS_CSV_CELL_BOUND(line->cells[i].text.length)
                 : RS_MOMENT_TEXT_MAX + 1;
  return bound;
}

static char *put_typed_cells(const RsCsvList *list, const RsListingLine *line, char *to) {
  for (guint i = 0; i < list->listing->n_columns; i++) {
    const RsListingCell *cell = &line->cells[i];
    switch (list->listing->columns[i].type) {
    case RS_CELL_TEXT:
      to = rs_csv_put_cell(to, cell->text, list->separator, RS_CSV_KEEP_TEXT);
      break;
    case RS_CELL_COUNT:
      to = put_count(to, cell->count);
      break;
    case RS_CELL_MOMENT:
      to = rs_moment_format(&cell->moment, to);
      break;
    }
    *to++ = list->separator;
  }
  return to;
}

static RsSpan without_line_end(RsSpan row) {
  while (row.length && (row.data[row.length - 1] == '\n' || row.data[row.length - 1] == '\r'))
    row.length--;
  return row;
}

/* Whether decoding the row's cells and writing them would give back the same bytes. */
static gboolean can_copy(const RsCsvList *list, guint file, RsSpan text) {
  const RsTable *table = rs_join_get_table(list->listing->join, file);
  guint n_cells = 0;
  return rs_join_count_unmoved(list->listing->join, file) == list->n_joined &&
         rs_table_get_separator(table) == list->separator && rs_table_is_utf8(table) &&
         rs_csv_is_plain_row(text, list->separator, &n_cells) && n_cells >= list->n_joined;
}

static void append_line(const RsCsvList *list, Worker *worker, const RsListingLine *line) {
  GString *text = worker->text;
  RsSpan row = without_line_end(line->row.text);
  gsize start = text->len;
  g_string_set_size(text,
                    start + bound_typed_cells(list->listing, line) + row.length + sizeof LINE_END);
  char *to = put_typed_cells(list, line, text->str + start);
  gboolean copied = can_copy(list, line->row.file, row);
  if (copied)
    to = rs_put_span(rs_put_span(to, row), rs_span_of(LINE_END));
  g_string_truncate(text, (gsize)(to - text->str));
  if (copied)
    return;
  guint n_cells = 0;
  const RsSpan *cells = rs_joiner_read(worker->joiner, &line->row, NULL, &n_cells);
  rs_csv_append_cells(text, cells, n_cells, list->separator, RS_CSV_KEEP_TEXT);
  g_string_append(text, LINE_END);
}

void rs_csv_list_take(RsCsvList *list, guint index, guint64 n_lines) {
  Worker *worker = &list->workers[index];
  worker->next = list->n_taken;
  worker->end = list->n_taken = MIN(list->n_taken + list->batch_lines, n_lines);
}

gboolean rs_csv_list_format(RsCsvList *list, guint index, GError **error) {
  Worker *worker = &list->workers[index];
  if (!worker->text) {
    worker->cursor = list->listing->open(list->listing);
    worker->joiner = rs_joiner_new(list->listing->join);
    worker->text = g_string_sized_new(list->share);
  }
  g_string_truncate(worker->text, 0);
  /* Workers share a cache line, so the count is kept here until the end. */
  guint64 next = worker->next;
  for (; next < worker->end && worker->text->len < list->share; next++) {
    RsListingLine line;
    if (!list->listing->read(worker->cursor, next, &line, error))
      return FALSE;
    append_line(list, worker, &line);
  }
  worker->next = next;
  return TRUE;
}

gboolean rs_csv_list_put(RsCsvList *list, guint index, GError **error) {
  const Worker *worker = &list->workers[index];
  while (rs_output_write(list->output, worker->text->str, worker->text->len, error)) {
    guint64 n_lines = worker->next - list->n_written;
    rs_progress_advance(list->progress, n_lines, n_lines);
    list->n_written = worker->next;
    if (worker->next == worker->end)
      return TRUE;
    if (!rs_progress_check(list->progress, error) || !rs_csv_list_format(list, index, error))
      break;
  }
  return FALSE;
}

guint64 rs_csv_list_count_written(const RsCsvList *list) {
  return list->n_written;
}

static gboolean write_header(RsCsvList *list, GError **error) {
  g_autoptr(GString) text = g_string_new(RS_UTF8_MARK);
  for (guint i = 0; i < list->listing->n_columns; i++)
    g_string_append_printf(text, "%s%c", list->listing->columns[i].name, list->separator);
  const RsSpan *names = rs_join_get_names(list->listing->join, &list->n_joined);
  rs_csv_append_cells(text, names, list->n_joined, list->separator, RS_CSV_KEEP_TEXT);
  g_string_append(text, LINE_END);
  return rs_output_write(list->output, text->str, text->len, error);
}

char rs_csv_list_choose_separator(const RsTable *first, const RsOutput *output) {
  if (rs_format_of(rs_output_get_path(output)) == RS_FORMAT_TSV)
    return '\t';
  return rs_table_get_separator(first) == ';' ? ';' : ',';
}

RsCsvList *rs_csv_list_new(const RsListing *listing, char separator, const RsPlan *plan,
                           RsOutput *output, GError **error) {
  const RsTable *first = rs_join_get_table(listing->join, 0);
  guint64 line_bytes =
      TYPICAL_OWN_BYTES + rs_table_estimate_bytes(first) / MAX(rs_table_estimate_rows(first), 1);
  g_autoptr(RsCsvList) list = g_new0(RsCsvList, 1);
  list->listing = listing;
  list->output = output;
  list->separator = separator ? separator : rs_csv_list_choose_separator(first, output);
  list->share = rs_export_get_share(plan);
  list->batch_lines = list->share * 7 / 8 / line_bytes + 1;
  list->n_workers = plan->threads;
  list->workers = g_new0(Worker, list->n_workers);
  rs_output_widen(output, plan->output_bytes);
  return write_header(list, error) ? g_steal_pointer(&list) : NULL;
}

void rs_csv_list_free(RsCsvList *list) {
  for (const Worker *worker = list->workers; worker < list->workers + list->n_workers; worker++) {
    if (!worker->text)
      continue;
    list->listing->close(worker->cursor);
    rs_joiner_free(worker->joiner);
    g_string_free(worker->text, TRUE);
  }
  g_free(list->workers);
  g_free(list);
}

static RsTake take_batch(gpointer data, guint worker, GError **error) {
  RsCsvList *list = data;
  rs_csv_list_take(list, worker, list->n_lines);
  return list->n_taken == list->n_lines ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean format_batch(gpointer list, guint worker, GError **error) {
  return rs_csv_list_format(list, worker, error);
}

static gboolean put_batch(gpointer list, guint worker, GError **error) {
  return rs_csv_list_put(list, worker, error);
}

gboolean rs_csv_list_finish(RsCsvList *list, guint64 n_lines, RsProgress *progress,
                            GError **error) {
  list->n_lines = n_lines;
  list->progress = progress;
  /* Batches that fit the writer's buffer keep the disk busy. */
  list->batch_lines = list->batch_lines * MIN(list->share, RS_MIB) / list->share + 1;
  list->share = MIN(list->share, RS_MIB);
  const RsStage stages[] = {{format_batch, list, FALSE}, {put_batch, list, TRUE}};
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, n_lines - list->n_written);
  return rs_pipeline_run(list->n_workers, take_batch, list, stages, G_N_ELEMENTS(stages), progress,
                         error);
}

gboolean rs_csv_list_write(const RsListing *listing, char separator, const RsPlan *plan,
                           RsOutput *output, RsProgress *progress, GError **error) {
  g_autoptr(RsCsvList) list = rs_csv_list_new(listing, separator, plan, output, error);
  return list && rs_csv_list_finish(list, listing->n_lines, progress, error);
}
