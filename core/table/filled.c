#include "table/filled.h"

#include "table/quotes.h"
#include "table/rows.h"
#include "table/table-private.h"
#include "table/values/natural.h"

#define BATCH_ROWS 256

typedef struct {
  RsTableText text;
  RsTable *original;
  int column;
  GArray *groups;
  gboolean are_merged;
} Filled;

typedef struct {
  RsTextStream stream;
  const Filled *filled;
  RsRowReader *reader;
  RsRowBatch *batch;
  GString *ready, *cell; /* the second is the group's, with its quotes */
  gsize n_given;         /* of `ready` */
  guint group;
} Stream;

/* With its quotes. It has no data if the row stops short of it. */
static RsSpan find_cell(const Filled *filled, RsSpan row, gboolean *is_empty) {
  const char *at = row.data, *end = at + row.length;
  for (int column = 0;; column++) {
    const RsCellExtent cell = rs_cell_measure(at, end, filled->text.separator);
    *is_empty = !rs_natural_trim(cell.content).length;
    if (column == filled->column)
      return (RsSpan){at, (gsize)(cell.end - at)};
    if (cell.end == end || rs_is_line_end(*cell.end))
      return (RsSpan){0};
    at = cell.end + 1;
  }
}

static void add_row(Stream *self, guint64 number, RsSpan row) {
  const GArray *groups = self->filled->groups;
  const RsRowGroup *all = (const RsRowGroup *)groups->data;
  while (self->group < groups->len && all[self->group].last < number)
    self->group++;
  gboolean is_empty = FALSE;
  const RsSpan cell = self->group < groups->len && all[self->group].first <= number
                          ? find_cell(self->filled, row, &is_empty)
                          : (RsSpan){0};
  if (self->group < groups->len && all[self->group].first == number)
    g_string_append_len(g_string_truncate(self->cell, 0), cell.data ? cell.data : "",
                        (gssize)cell.length);
  if (cell.data && is_empty && !rs_row_is_empty(row, self->filled->text.separator)) {
    g_string_append_len(self->ready, row.data, cell.data - row.data);
    g_string_append_len(self->ready, self->cell->str, (gssize)self->cell->len);
    const char *rest = cell.data + cell.length;
    row = (RsSpan){rest, (gsize)(row.data + row.length - rest)};
  }
  rs_string_append_span(self->ready, row);
}

static gssize read_stream(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                          GError **error) {
  Stream *self = (Stream *)stream;
  if (self->n_given == self->ready->len) {
    g_string_truncate(self->ready, 0);
    self->n_given = 0;
    if (!rs_row_reader_read(self->reader, self->batch, progress, error))
      return -1;
    for (guint i = 0; i < self->batch->n_rows; i++)
      add_row(self, self->batch->first_number + i, rs_row_batch_get(self->batch, i));
    stream->fraction = rs_row_reader_get_fraction(self->reader);
  }
  length = MIN(length, self->ready->len - self->n_given);
  memcpy(to, self->ready->str + self->n_given, length);
  self->n_given += length;
  return (gssize)length;
}

static void free_stream(RsTextStream *stream) {
  Stream *self = (Stream *)stream;
  rs_row_reader_free(self->reader);
  rs_row_batch_free(self->batch);
  g_string_free(self->ready, TRUE);
  g_string_free(self->cell, TRUE);
  g_free(self);
}

static RsTextStream *open_stream(RsTableText *text) {
  const Filled *filled = (const Filled *)text;
  Stream *self = g_new(Stream, 1);
  *self = (Stream){{read_stream, free_stream},
                   filled,
                   rs_row_reader_new(filled->original, 1),
                   rs_row_batch_new(2 * RS_MAX_ROW_BYTES, BATCH_ROWS),
                   g_string_new_len(text->preamble.data, (gssize)text->preamble.length),
                   g_string_new(NULL)};
  return &self->stream;
}

static gboolean list_merges(RsTableText *text, RsMergeFunc func, gpointer data,
                            RsProgress *progress, GError **error) {
  return rs_table_list_merges(((Filled *)text)->original, func, data, progress, error);
}

static void free_text(RsTableText *text) {
  Filled *filled = (Filled *)text;
  g_array_unref(filled->groups);
  rs_table_unref(filled->original);
  g_free(filled);
}

RsTable *rs_table_fill_down(RsTable *original, int column, GArray *groups, gboolean are_merged,
                            RsProgress *progress, GError **error) {
  const RsTableText *from = rs_table_get_text(original);
  Filled *filled = g_new(Filled, 1);
  *filled = (Filled){{.open_stream = open_stream,
                      .free = free_text,
                      .input = from->input,
                      .origin = from->origin == RS_TEXT_VERBATIM ? RS_TEXT_AMENDED : from->origin,
                      .separator = from->separator,
                      .charset = rs_table_get_charset(original),
                      .preamble = from->preamble,
                      .sheet = from->sheet,
                      .sheets = from->sheets,
                      .visible_sheets = from->visible_sheets,
                      .list_merges = list_merges},
                     rs_table_ref(original),
                     column,
                     g_array_ref(groups),
                     are_merged};
  return rs_table_new_beside(original, &filled->text, progress, error);
}

static const Filled *get_filled(const RsTable *table) {
  const RsTableText *text = rs_table_get_text(table);
  return text->free == free_text ? (const Filled *)text : NULL;
}

int rs_table_get_filled_column(const RsTable *table) {
  const Filled *filled = get_filled(table);
  return filled ? filled->column : -1;
}

gboolean rs_table_is_filled_by_merges(const RsTable *table) {
  const Filled *filled = get_filled(table);
  return filled && filled->are_merged;
}

guint64 rs_table_find_filled_row(const RsTable *table, guint64 number) {
  const Filled *filled = get_filled(table);
  if (!filled)
    return G_MAXUINT64;
  const RsRowGroup *all = (const RsRowGroup *)filled->groups->data;
  guint low = 0;
  for (guint high = filled->groups->len; low < high;) {
    const guint middle = low + (high - low) / 2;
    if (all[middle].last <= number)
      low = middle + 1;
    else
      high = middle;
  }
  return low < filled->groups->len ? MAX(all[low].first, number) + 1 : G_MAXUINT64;
}

RsTable *rs_table_get_unfilled(RsTable *table) {
  const Filled *filled = get_filled(table);
  return filled ? filled->original : table;
}
