#include "table/file-kind.h"

#include "base/error.h"
#include "table/charset.h"

#include <glib/gi18n-lib.h>

static const struct {
  const char *start;
  RsFileKind kind;
} signatures[] = {
    {"%PDF-", RS_FILE_PDF},
    {"\x89PNG", RS_FILE_PICTURE},
    {"\xff\xd8\xff", RS_FILE_PICTURE},
    {"GIF87a", RS_FILE_PICTURE},
    {"GIF89a", RS_FILE_PICTURE},
    {"PK\x03\x04", RS_FILE_ZIP},
    {"PK\x05\x06", RS_FILE_ARCHIVE},
    {"\x1f\x8b", RS_FILE_ARCHIVE},
    {"\x28\xb5\x2f\xfd", RS_FILE_ARCHIVE},
    {"\3757zXZ", RS_FILE_ARCHIVE},
    {"7z\xbc\xaf", RS_FILE_ARCHIVE},
    {"Rar!\x1a", RS_FILE_ARCHIVE},
    {"BEGIN:VCALENDAR", RS_FILE_CALENDAR},
    {"<?xml", RS_FILE_MARKUP},
    {"<!doctype", RS_FILE_MARKUP},
    {"<html", RS_FILE_MARKUP},
    {"<table", RS_FILE_MARKUP},
    {"\xd0\xcf\x11\xe0", RS_FILE_OLD_OFFICE},
};

gboolean rs_file_kind_refuse(const char *name, RsFileKind kind, GError **error) {
  switch (kind) {
  case RS_FILE_PDF:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a PDF document, not a table. Export the list again as CSV or as an "
                     "Excel workbook (.xlsx)."),
                   name);
  case RS_FILE_PICTURE:
    return rs_fail(
        error, RS_ERROR_INPUT,
        _("“%s” is a picture, not a table. Choose a CSV file or an Excel workbook (.xlsx)."), name);
  case RS_FILE_ARCHIVE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a compressed file. Unpack it first, then open the file inside."),
                   name);
  case RS_FILE_MARKUP:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a web page or an XML file. Open it in your spreadsheet program and "
                     "save it as CSV or as an Excel workbook (.xlsx)."),
                   name);
  case RS_FILE_CALENDAR:
    return rs_fail(
        error, RS_ERROR_INPUT,
        _("“%s” is a calendar file (.ics), not a table. Export the calendar again as CSV."), name);
  case RS_FILE_OLD_OFFICE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is an old Excel file (.xls), or is protected by a password. Open it in "
                     "your spreadsheet program and save it as CSV, or as an Excel workbook (.xlsx) "
                     "with no password."),
                   name);
  case RS_FILE_OPEN_DOCUMENT:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is an OpenDocument file (.ods). Open it in your spreadsheet program and "
                     "save it as CSV or as an Excel workbook (.xlsx)."),
                   name);
  case RS_FILE_OTHER_OFFICE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is an Office file of another kind. Save its table as CSV or as an Excel "
                     "workbook (.xlsx)."),
                   name);
  default:
    return rs_fail(
        error, RS_ERROR_INPUT,
        _("“%s” is a binary file, not text. Choose a CSV file or an Excel workbook (.xlsx)."),
        name);
  }
}

static gboolean is_binary(RsSpan text) {
  gsize n_controls = 0;
  for (gsize i = 0; i < text.length; i++) {
    guint8 byte = (guint8)text.data[i];
    n_controls += byte < '\t' || (byte > '\r' && byte < 0x1a);
  }
  /* A few may have strayed into a cell. */
  return n_controls > 2 + text.length / 64;
}

RsFileKind rs_file_kind_of_signature(RsSpan head) {
  gsize skip = rs_byte_order_mark_length(head);
  while (skip < head.length && g_ascii_isspace(head.data[skip]))
    skip++;
  for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++) {
    gsize length = strlen(signatures[i].start);
    if (head.length - skip >= length &&
        g_ascii_strncasecmp(head.data + skip, signatures[i].start, length) == 0)
      return signatures[i].kind;
  }
  return RS_FILE_TEXT;
}

gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error) {
  RsFileKind kind = rs_file_kind_of_signature(text);
  if (kind == RS_FILE_TEXT && is_binary(text))
    kind = RS_FILE_BINARY;
  return kind == RS_FILE_TEXT || rs_file_kind_refuse(name, kind, error);
}
