#include "table/formats/file-format.h"

#include "base/error.h"
#include "table/formats/file-kind.h"
#include "table/formats/xlsx/part.h"

#include <glib/gi18n-lib.h>

static gboolean is_zip(RsSpan start) {
  return rs_file_kind_of_signature(start) == RS_KIND_ZIP;
}

static RsTableText *open_zip(const RsOpening *opening, GError **error) {
  g_autoptr(RsArchive) archive = rs_archive_new(opening->input);
  gboolean is_office = FALSE, is_open_document = FALSE, is_locked = FALSE;
  if (!rs_input_spool_whole(opening->input, opening->progress, error) ||
      !rs_archive_has_part(archive, RS_PART_OF_OFFICE, &is_office, error) ||
      !rs_archive_has_part(archive, RS_PART_OF_OPEN_DOCUMENT, &is_open_document, error) ||
      !rs_archive_has_part(archive, RS_PART_OF_LOCKED_OPEN_DOCUMENT, &is_locked, error))
    return NULL;
  if (is_office || is_open_document)
    return is_office ? rs_xlsx_open(opening, error) : rs_open_document_open(opening, error);
  rs_file_kind_refuse(rs_input_get_name(opening->input),
                      is_locked ? RS_KIND_LOCKED : RS_KIND_ARCHIVE, error);
  return NULL;
}

static const RsFileFormat zip_format = {is_zip, open_zip};

static const RsFileFormat *const formats[] = {&zip_format, &rs_xls_format, &rs_markup_format,
                                              &rs_calendar_format, &rs_text_format};

RsTableText *rs_table_text_open(RsInput *input, const RsTableOptions *options, RsScratch *scratch,
                                RsProgress *progress, GError **error) {
  g_autoptr(RsTextStream) bytes = rs_text_stream_new_plain(input);
  g_autofree char *start = g_malloc0(RS_START_BYTES + RS_PADDING);
  gssize got = rs_text_stream_read_fully(bytes, start, RS_START_BYTES, progress, error);
  if (got < 0)
    return NULL;
  const RsOpening opening = {input, {start, (gsize)got}, options, scratch, progress};
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    if (formats[i]->claims(opening.start))
      return formats[i]->open(&opening, error);
  rs_file_kind_refuse(rs_input_get_name(input), rs_file_kind_of_signature(opening.start), error);
  return NULL;
}

int rs_sheet_find(const RsInput *input, const char *const *sheets, const char *name,
                  GError **error) {
  /* Excel allows no two sheets that differ only in letter case. */
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *wanted = g_utf8_casefold(valid, -1);
  for (int i = 0; sheets[i]; i++) {
    g_autofree char *folded = g_utf8_casefold(sheets[i], -1);
    if (g_str_equal(folded, wanted))
      return i;
  }
  g_autofree char *names = g_strjoinv(", ", (char **)sheets);
  rs_fail(error, RS_ERROR_INPUT, _("“%s” has no sheet named “%s”. Choose one of these: %s."),
          rs_input_get_name(input), valid, names);
  return -1;
}
