#include "table/writing/xlsx/pack.h"

#include "base/error.h"
#include "table/writing/xlsx/rows.h"
#include "table/writing/xlsx/zip-sink.h"

#include <glib/gi18n-lib.h>

#define ROWS_END "</sheetData>"
/* The last of zlib's quick levels; the usual one takes nearly twice as long to save a tenth. */
#define DEFLATE_LEVEL 3
/* Fewer programs read 64-bit archives, so only what comes near 4 GiB is one. */
#define MAX_32_BIT_BYTES (G_MAXUINT32 - 64 * RS_MIB)

typedef struct {
  GPtrArray *sheets;
  const char *folder;
  RsProgress *progress;
  GError *error;
} Packing;

gboolean rs_workbook_fail(const char *folder, GError **error) {
  g_autofree char *name = g_filename_display_name(folder);
  return rs_fail(
      error, RS_ERROR_SCRATCH,
      _("The workbook cannot be put together in the scratch folder “%s”, whose disk may "
        "be full. Free some space there, choose another scratch folder, or save as CSV."),
      name);
}

/* NULL if it was cut short on its way through a temporary file. Every part is XML. */
static char *read_whole(GsfInput *part) {
  gsize length = (gsize)gsf_input_size(part);
  g_autofree char *text = g_malloc0(length + 1);
  static const GMarkupParser only_check = {0};
  g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&only_check, 0, NULL, NULL);
  gboolean whole = length && gsf_input_read(part, length, (guint8 *)text) &&
                   g_markup_parse_context_parse(parser, text, (gssize)length, NULL) &&
                   g_markup_parse_context_end_parse(parser, NULL) && strstr(text, "</");
  return whole ? g_steal_pointer(&text) : NULL;
}

static const RsWorkbookRows *find_rows(const Packing *packing, const char *part_name) {
  for (guint i = 0; i < packing->sheets->len; i++) {
    g_autofree char *name = g_strdup_printf("sheet%u.xml", i + 1);
    if (g_str_equal(name, part_name))
      return packing->sheets->pdata[i];
  }
  return NULL;
}

static void put(GsfOutput *to, RsSpan text) {
  gsf_output_write(to, text.length, (const guint8 *)text.data);
}

static void put_rows(Packing *packing, const RsWorkbookRows *rows, GsfOutput *to) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(rows->pieces);
  for (guint64 i = 0; !packing->error && i < rs_store_get_count(rows->pieces); i++) {
    RsSpan piece;
    if (!rs_progress_check(packing->progress, &packing->error) ||
        !rs_store_read(reader, i, &piece, &packing->error))
      return;
    put(to, piece);
    rs_progress_advance(packing->progress, 0, piece.length);
  }
}

static void pack_part(Packing *packing, GsfInput *part, GsfOutput *to) {
  g_autofree char *text = read_whole(part);
  if (!text) {
    rs_workbook_fail(packing->folder, &packing->error);
    return;
  }
  const RsWorkbookRows *rows = find_rows(packing, gsf_input_name(part));
  const char *rest = rows ? strstr(text, ROWS_END) : NULL;
  if (rest) {
    put(to, (RsSpan){text, (gsize)(rest - text)});
    put_rows(packing, rows, to);
  }
  put(to, rs_span_of(rest ? rest : text));
}

/* NOLINTNEXTLINE(misc-no-recursion): a workbook's folders are three deep. */
static void pack_folder(Packing *packing, GsfInfile *folder, GsfOutfile *to) {
  for (int i = 0; !packing->error && i < gsf_infile_num_children(folder); i++) {
    g_autoptr(GObject) child = G_OBJECT(gsf_infile_child_by_index(folder, i));
    if (!child) {
      rs_workbook_fail(packing->folder, &packing->error);
      return;
    }
    gboolean is_folder = gsf_infile_num_children(GSF_INFILE(child)) >= 0;
    GsfOutput *copy = gsf_outfile_new_child_full(to, gsf_infile_name_by_index(folder, i), is_folder,
                                                 "deflate-level", DEFLATE_LEVEL, NULL);
    if (is_folder)
      pack_folder(packing, GSF_INFILE(child), GSF_OUTFILE(copy));
    else
      pack_part(packing, GSF_INPUT(child), copy);
    gsf_output_close(copy);
    g_object_unref(copy);
  }
}

static GObject *open_frame(const char *path) {
  g_autoptr(GObject) file = G_OBJECT(gsf_input_stdio_new(path, NULL));
  return file ? G_OBJECT(gsf_infile_zip_new(GSF_INPUT(file), NULL)) : NULL;
}

gboolean rs_workbook_pack(const char *frame, GPtrArray *sheets, const char *folder,
                          RsOutput *output, RsProgress *progress, GError **error) {
  g_autoptr(GObject) parts = open_frame(frame);
  if (!parts)
    return rs_workbook_fail(folder, error);
  guint64 total = 0;
  for (guint i = 0; i < sheets->len; i++)
    total += ((const RsWorkbookRows *)sheets->pdata[i])->bytes;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, total);

  Packing packing = {sheets, folder, progress};
  g_autoptr(GObject) sink = G_OBJECT(rs_zip_sink_new(output, &packing.error));
  g_autoptr(GObject) zip =
      g_object_new(GSF_OUTFILE_ZIP_TYPE, "sink", sink, "zip64", total > MAX_32_BIT_BYTES, NULL);
  pack_folder(&packing, GSF_INFILE(parts), GSF_OUTFILE(zip));
  gsf_output_close(GSF_OUTPUT(zip));
  gsf_output_close(GSF_OUTPUT(sink));
  return rs_error_pass_on(&packing.error, error);
}
