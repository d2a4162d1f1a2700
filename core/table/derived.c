/* The text is CSV. Its full pages lie in scratch, and the last stays in memory. */
#include "table/derived.h"

#include "table/charset.h"
#include "table/csv-cell.h"
#include "table/filled.h"
#include "table/table-private.h"

#define PAGE_BYTES (64 * RS_KIB)

/* The first of the rows that stem from one original row. */
typedef struct {
  guint64 number, original;
} Origin;

struct RsDerivation {
  RsTableText text;
  RsTable *original;
  char *doubt;
  RsScratch *scratch;
  GArray *pages; /* where each is in scratch */
  GString *tail;
  GArray *origins;
  guint64 n_rows;
};

typedef struct {
  RsTextStream stream;
  const RsDerivation *derivation;
  guint64 offset;
} Stream;

static gssize read_stream(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                          GError **error) {
  Stream *self = (Stream *)stream;
  const RsDerivation *text = self->derivation;
  guint64 page = self->offset / PAGE_BYTES;
  gsize within = self->offset % PAGE_BYTES;
  length = MIN(length, (page < text->pages->len ? PAGE_BYTES : text->tail->len) - within);
  if (page == text->pages->len)
    memcpy(to, text->tail->str + within, length);
  else if (!rs_scratch_read(text->scratch, g_array_index(text->pages, guint64, page) + within, to,
                            length, error))
    return -1;
  self->offset += length;
  stream->fraction =
      (double)self->offset / ((double)text->pages->len * PAGE_BYTES + (double)text->tail->len);
  return (gssize)length;
}

static void free_stream(RsTextStream *stream) {
  g_free(stream);
}

static RsTextStream *open_stream(RsTableText *text) {
  Stream *self = g_new(Stream, 1);
  *self = (Stream){{read_stream, free_stream}, (RsDerivation *)text};
  return &self->stream;
}

static void free_text(RsTableText *text) {
  rs_derivation_free((RsDerivation *)text);
}

RsDerivation *rs_derivation_new(RsTable *original, const char *doubt, RsScratch *scratch) {
  const RsTableText *from = rs_table_get_text(original);
  RsDerivation *derivation = g_new(RsDerivation, 1);
  *derivation = (RsDerivation){{.open_stream = open_stream,
                                .free = free_text,
                                .input = from->input,
                                .origin = RS_TEXT_CONVERTED,
                                .separator = ',',
                                .charset = RS_UTF8,
                                .preamble = rs_span_of(""),
                                .sheet = from->sheet,
                                .sheets = from->sheets,
                                .visible_sheets = from->visible_sheets},
                               rs_table_ref(original),
                               g_strdup(doubt),
                               rs_scratch_ref(scratch),
                               g_array_new(FALSE, FALSE, sizeof(guint64)),
                               g_string_new(NULL),
                               g_array_new(FALSE, FALSE, sizeof(Origin))};
  return derivation;
}

void rs_derivation_free(RsDerivation *derivation) {
  for (guint i = 0; i < derivation->pages->len; i++)
    rs_scratch_release(derivation->scratch, g_array_index(derivation->pages, guint64, i),
                       PAGE_BYTES);
  g_array_unref(derivation->pages);
  g_array_unref(derivation->origins);
  g_string_free(derivation->tail, TRUE);
  rs_scratch_unref(derivation->scratch);
  rs_table_unref(derivation->original);
  g_free(derivation->doubt);
  g_free(derivation);
}

gboolean rs_derivation_add_row(RsDerivation *derivation, guint64 original_row, const RsSpan *cells,
                               guint n_cells, GError **error) {
  GArray *origins = derivation->origins;
  Origin origin = {++derivation->n_rows, original_row};
  if (!origins->len || g_array_index(origins, Origin, origins->len - 1).original != original_row)
    g_array_append_val(origins, origin);
  rs_csv_append_cells(derivation->tail, cells, n_cells, ',', RS_CSV_AS_IT_IS);
  g_string_append_c(derivation->tail, '\n');
  while (derivation->tail->len >= PAGE_BYTES) {
    guint64 place = rs_scratch_reserve(derivation->scratch, PAGE_BYTES);
    if (!rs_scratch_write(derivation->scratch, place, derivation->tail->str, PAGE_BYTES, error))
      return FALSE;
    g_array_append_val(derivation->pages, place);
    g_string_erase(derivation->tail, 0, PAGE_BYTES);
  }
  return TRUE;
}

RsTable *rs_derivation_finish(RsDerivation *derivation, RsProgress *progress, GError **error) {
  return rs_table_new_beside(derivation->original, &derivation->text, progress, error);
}

static const RsDerivation *get_derivation(const RsTable *table) {
  const RsTableText *text = rs_table_get_text(table);
  return text->free == free_text ? (const RsDerivation *)text : NULL;
}

gboolean rs_table_is_derived(const RsTable *table) {
  return get_derivation(table) != NULL;
}

RsTable *rs_table_get_original(RsTable *table) {
  const RsDerivation *derivation = get_derivation(table);
  return derivation ? derivation->original : rs_table_get_unfilled(table);
}

guint64 rs_table_get_original_row(const RsTable *table, guint64 number) {
  const RsDerivation *derivation = get_derivation(table);
  if (!derivation)
    return number;
  const Origin *origins = (const Origin *)derivation->origins->data;
  guint low = 0, high = derivation->origins->len;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    *(origins[middle].number <= number ? &low : &high) = middle;
  }
  return origins[low].original;
}

const char *rs_table_get_doubt(const RsTable *table) {
  const RsDerivation *derivation = get_derivation(table);
  return derivation ? derivation->doubt : NULL;
}
