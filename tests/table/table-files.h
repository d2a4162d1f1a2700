/* Small files for the tests of tables, and what Roomsort makes of them. */
#pragma once

#include "base/error.h"
#include "table/cells.h"
#include "table/rows.h"

#include <glib/gstdio.h>

/* A string literal that may hold NULs. */
#define BYTES(literal) ((RsSpan){(literal), sizeof(literal) - 1})

static inline RsSpan span_of(const GString *text) {
  return (RsSpan){text->str, text->len};
}

static inline char *find_in(GString *text, const char *part) {
  const char *found = rs_span_find(span_of(text), rs_span_of(part));
  g_assert(found);
  return (char *)found;
}

static inline void append_times(GString *text, const char *piece, gsize times) {
  while (times--)
    g_string_append(text, piece);
}

/* Each test has a cache folder of its own. */
static inline char *make_path(void) {
  g_assert_no_errno(g_mkdir_with_parents(g_get_user_cache_dir(), 0700));
  return g_build_filename(g_get_user_cache_dir(), "list.csv", NULL);
}

static inline char *write_file(RsSpan bytes) {
  char *path = make_path();
  /* In place, as some programs save; g_file_set_contents() would make a new file. */
  FILE *file = g_fopen(path, "wb");
  g_assert_nonnull(file);
  g_assert_cmpuint(fwrite(bytes.data, 1, bytes.length, file), ==, bytes.length);
  g_assert_no_errno(fclose(file));
  return path;
}

static inline RsTable *open_path(const char *path, const RsTableOptions *options, GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  return rs_table_open(path, options, scratch, NULL, error);
}

static inline RsTable *open_bytes(RsSpan bytes, const RsTableOptions *options) {
  g_autofree char *path = write_file(bytes);
  g_autoptr(GError) error = NULL;
  RsTable *table = open_path(path, options, &error);
  g_assert_no_error(error);
  return table;
}

/* Every row, as "[a|b][c|d]". */
static inline char *read_cells(RsTable *table, guint max_rows, GError **error) {
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 1);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, max_rows);
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  g_autoptr(GString) shown = g_string_new(NULL);
  do {
    if (!rs_row_reader_read(reader, batch, NULL, error))
      return NULL;
    for (guint row = 0, n_cells; row < batch->n_rows; row++) {
      const RsSpan *cells =
          rs_cell_decoder_decode(decoder, table, rs_row_batch_get(batch, row), &n_cells);
      for (guint i = 0; i < n_cells; i++)
        rs_string_append_span(g_string_append_c(shown, i ? '|' : '['), cells[i]);
      g_string_append_c(shown, ']');
    }
  } while (!batch->last);
  return g_string_free(g_steal_pointer(&shown), FALSE);
}

static inline void assert_cells(RsTable *table, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autofree char *cells = read_cells(table, 1000, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(cells, ==, expected);
}

static inline void assert_reads_as(RsSpan bytes, const char *expected) {
  g_autoptr(RsTable) table = open_bytes(bytes, NULL);
  assert_cells(table, expected);
}

static inline void assert_says(const GError *error, RsError code, const char *pattern) {
  g_assert_error(error, RS_ERROR, (int)code);
  if (!g_pattern_match_simple(pattern, error->message))
    g_error("“%s” does not match “%s”", error->message, pattern);
}

/* Whether in opening the file or in reading it. */
static inline void assert_refused(RsSpan bytes, RsError code, const char *pattern) {
  g_autofree char *path = write_file(bytes);
  g_autoptr(GError) error = NULL;
  g_autoptr(RsTable) table = open_path(path, NULL, &error);
  if (table)
    g_free(read_cells(table, 1000, &error));
  assert_says(error, code, pattern);
}
