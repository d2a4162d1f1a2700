#include "table/formats/file-kind.h"

#include "base/error.h"
#include "table/charset.h"

#include <glib/gi18n-lib.h>

static const struct {
  const char *start;
  RsFormatKind kind;
} signatures[] = {
    {"%PDF-", RS_KIND_PDF},
    {"\x89PNG", RS_KIND_PICTURE},
    {"\xff\xd8\xff", RS_KIND_PICTURE},
    {"GIF87a", RS_KIND_PICTURE},
    {"GIF89a", RS_KIND_PICTURE},
    {"PK\x03\x04", RS_KIND_ZIP},
    {"PK\x05\x06", RS_KIND_ARCHIVE},
    {"\x1f\x8b", RS_KIND_ARCHIVE},
    {"\x28\xb5\x2f\xfd", RS_KIND_ARCHIVE},
    {"\3757zXZ", RS_KIND_ARCHIVE},
    {"7z\xbc\xaf", RS_KIND_ARCHIVE},
    {"Rar!\x1a", RS_KIND_ARCHIVE},
    {"BEGIN:VCALENDAR", RS_KIND_CALENDAR},
    {"<?xml", RS_KIND_MARKUP},
    {"<!doctype", RS_KIND_MARKUP},
    {"<html", RS_KIND_MARKUP},
    {"<table", RS_KIND_MARKUP},
    {"\xd0\xcf\x11\xe0", RS_KIND_OTHER_OFFICE},
};

gboolean rs_file_kind_refuse(const char *name, RsFormatKind kind, GError **error) {
  switch (kind) {
  case RS_KIND_PDF:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a PDF document, not a table. Export the list again as CSV or as an "
                     "Excel workbook (.xlsx)."),
                   name);
  case RS_KIND_PICTURE:
    return rs_fail(
        error, RS_ERROR_INPUT,
        _("“%s” is a picture, not a table. Choose a CSV file or an Excel workbook (.xlsx)."), name);
  case RS_KIND_ARCHIVE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a compressed file. Unpack it first, then open the file inside."),
                   name);
  case RS_KIND_MARKUP:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a web page or an XML file with no table in it. Open it in your "
                     "spreadsheet program and save it as CSV or as an Excel workbook (.xlsx)."),
                   name);
  case RS_KIND_LOCKED:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is protected by a password. Open it in your spreadsheet program and "
                     "save a copy with no password."),
                   name);
  case RS_KIND_OTHER_OFFICE:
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

gboolean rs_file_fail_as_cut_off(const RsInput *input, GError **error) {
  return rs_input_check_unchanged(input, error) &&
         rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is cut off or damaged: its end is missing, as when a download is "
                   "interrupted. Fetch it again."),
                 rs_input_get_name(input));
}

gboolean rs_zip_part_marks_document(const char *name) {
  return g_ascii_strcasecmp(name, RS_PART_OF_OFFICE) == 0 ||
         g_ascii_strcasecmp(name, RS_PART_OF_OPEN_DOCUMENT) == 0 ||
         g_ascii_strcasecmp(name, RS_PART_OF_LOCKED_OPEN_DOCUMENT) == 0;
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

RsFormatKind rs_file_kind_of_signature(RsSpan head) {
  gsize skip = rs_byte_order_mark_length(head);
  while (skip < head.length && g_ascii_isspace(head.data[skip]))
    skip++;
  for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++) {
    gsize length = strlen(signatures[i].start);
    if (head.length - skip >= length &&
        g_ascii_strncasecmp(head.data + skip, signatures[i].start, length) == 0)
      return signatures[i].kind;
  }
  return RS_KIND_TEXT;
}

gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error) {
  RsFormatKind kind = rs_file_kind_of_signature(text);
  if (kind == RS_KIND_TEXT && is_binary(text))
    kind = RS_KIND_BINARY;
  return kind == RS_KIND_TEXT || rs_file_kind_refuse(name, kind, error);
}
