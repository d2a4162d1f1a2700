#include "table/writing/format.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

RsFormat rs_format_of(const char *path) {
  /* Text under these names would not open, or would open with a warning. */
  static const char *const foreign[] = {".xls",  ".xlsm", ".xlsb",    ".ods",  ".numbers", ".doc",
                                        ".docx", ".odt",  ".htm",     ".html", ".json",    ".xml",
                                        ".ics",  ".gz",   ".parquet", NULL};
  const char *dot = strrchr(path, '.');
  g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
  if (g_str_equal(extension, ".tsv"))
    return RS_FORMAT_TSV;
  if (g_str_equal(extension, ".xlsx"))
    return RS_FORMAT_WORKBOOK;
  if (g_str_equal(extension, ".pdf"))
    return RS_FORMAT_PDF;
  if (g_str_equal(extension, ".zip"))
    return RS_FORMAT_ZIP;
  return g_strv_contains(foreign, extension) ? RS_FORMAT_FOREIGN : RS_FORMAT_CSV;
}

guint64 rs_format_estimate_scratch(const char *path, guint64 bytes) {
  return path && rs_format_of(path) == RS_FORMAT_WORKBOOK ? 3 * bytes / 2 : 0;
}

gboolean rs_format_check_table(const char *path, GError **error) {
  RsFormat format = rs_format_of(path);
  g_autofree char *name = g_filename_display_basename(path);
  if (format == RS_FORMAT_PDF)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because only the conflicts can be a PDF report. End "
                     "the name in .csv or .xlsx."),
                   name);
  if (format == RS_FORMAT_FOREIGN || format == RS_FORMAT_ZIP)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("“%s” cannot be saved, because Roomsort does not write that kind of file. "
                     "End the name in .csv or .xlsx."),
                   name);
  return TRUE;
}
