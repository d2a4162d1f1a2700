/* Old workbooks, OpenDocument files and packed files, put together for a test. */
#pragma once

#include "table-files.h"
#include "workbook-files.h"

static inline void put_number(GString *bytes, guint64 value, guint n_bytes) {
  for (guint i = 0; i < n_bytes; i++)
    g_string_append_c(bytes, (char)(value >> 8 * i));
}

static inline void put_record(GString *records, guint type, RsSpan data) {
  put_number(records, type, 2);
  put_number(records, data.length, 2);
  rs_string_append_span(records, data);
}

/* The records of a workbook of version 5 or 8. Each of `sheets` is named by a letter from A, and
 * the second is hidden. */
static inline GString *make_records(guint version, RsSpan globals, const RsSpan *sheets,
                                    guint n_sheets) {
  enum { BEGINNING = 0x809, END = 0x0a, SHEET = 0x85 };
  GString *records = g_string_new(NULL);
  put_record(records, BEGINNING, version == 8 ? BYTES("\0\6\5\0") : BYTES("\0\5\5\0"));
  rs_string_append_span(records, globals);
  gsize offset = records->len + (gsize)n_sheets * (version == 8 ? 13 : 12) + 4;
  for (guint i = 0; i < n_sheets; offset += 12 + sheets[i++].length) {
    g_autoptr(GString) entry = g_string_new(NULL);
    put_number(entry, offset, 4);
    put_number(entry, i == 1, 2);
    put_number(entry, 1, version == 8 ? 2 : 1);
    put_record(records, SHEET, span_of(g_string_append_c(entry, (char)('A' + i))));
  }
  put_record(records, END, BYTES(""));
  for (guint i = 0; i < n_sheets; i++) {
    put_record(records, BEGINNING, BYTES("\0\6\x10\0"));
    rs_string_append_span(records, sheets[i]);
    put_record(records, END, BYTES(""));
  }
  return records;
}

/* libgsf writes it, and so vouches for how Roomsort reads it. */
static inline GString *make_compound(const char *name, RsSpan content) {
  GsfOutput *memory = gsf_output_memory_new();
  GsfOutfile *file = gsf_outfile_msole_new(memory);
  GsfOutput *stream = gsf_outfile_new_child(file, name, FALSE);
  gsf_output_write(stream, content.length, (const guint8 *)content.data);
  gsf_output_close(stream);
  g_object_unref(stream);
  return finish_container(file, memory);
}

static inline GString *make_gzip(RsSpan content) {
  g_autoptr(GZlibCompressor) packer = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  GString *packed = g_string_set_size(g_string_new(NULL), content.length + content.length / 8 + 64);
  gsize n_read = 0, n_written = 0;
  g_assert_cmpint(g_converter_convert(G_CONVERTER(packer), content.data, content.length,
                                      packed->str, packed->len, G_CONVERTER_INPUT_AT_END, &n_read,
                                      &n_written, NULL),
                  ==, G_CONVERTER_FINISHED);
  return g_string_truncate(packed, n_written);
}

static inline GString *make_open_document(const char *styles, const char *tables) {
  g_autofree char *content = g_strconcat("<o:document-content>", styles, "<o:spreadsheet>", tables,
                                         "</o:spreadsheet></o:document-content>", NULL);
  return make_zip((const char *[]){"content.xml", content, NULL});
}
