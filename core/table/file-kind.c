#include "table/file-kind.h"

#include "base/error.h"
#include "table/charset.h"

#include <glib/gi18n-lib.h>

typedef enum { KIND_PDF, KIND_PICTURE, KIND_ARCHIVE, KIND_MARKUP, KIND_OLD_OFFICE } Kind;

static const struct {
  const char *start;
  Kind kind;
} signatures[] = {
    {"%PDF-", KIND_PDF},
    {"\x89PNG", KIND_PICTURE},
    {"\xff\xd8\xff", KIND_PICTURE},
    {"GIF87a", KIND_PICTURE},
    {"GIF89a", KIND_PICTURE},
    {"PK\x03\x04", KIND_ARCHIVE},
    {"PK\x05\x06", KIND_ARCHIVE},
    {"\x1f\x8b", KIND_ARCHIVE},
    {"\x28\xb5\x2f\xfd", KIND_ARCHIVE},
    {"\3757zXZ", KIND_ARCHIVE},
    {"7z\xbc\xaf", KIND_ARCHIVE},
    {"Rar!\x1a", KIND_ARCHIVE},
    {"<?xml", KIND_MARKUP},
    {"<!doctype", KIND_MARKUP},
    {"<html", KIND_MARKUP},
    {"<table", KIND_MARKUP},
    {"\xd0\xcf\x11\xe0", KIND_OLD_OFFICE},
};

/* A workbook with a password is wrapped in the old format, under this name in UTF-16. */
static gboolean is_encrypted(RsSpan head) {
  static const char entry[] = "E\0n\0c\0r\0y\0p\0t\0";
  return memmem(head.data, head.length, entry, sizeof entry - 1) != NULL;
}

static gboolean refuse(const char *name, RsSpan head, Kind kind, GError **error) {
  switch (kind) {
  case KIND_PDF:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a PDF document, not a table. Export the list again as CSV or as an "
                     "Excel workbook (.xlsx)."),
                   name);
  case KIND_PICTURE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a picture, not a table. Choose a CSV file or an Excel workbook "
                     "(.xlsx)."),
                   name);
  case KIND_ARCHIVE:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a compressed file. Unpack it first, then open the file inside."),
                   name);
  case KIND_MARKUP:
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is a web page or an XML file. Open it in your spreadsheet program and "
                     "save it as CSV or as an Excel workbook (.xlsx)."),
                   name);
  case KIND_OLD_OFFICE:
    break;
  }
  if (is_encrypted(head))
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is protected by a password. Open it in your spreadsheet program and "
                     "save a copy without the password."),
                   name);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is an old Excel file (.xls), or has a password. Open it in your "
                   "spreadsheet program and save it as an Excel workbook (.xlsx) with no password, "
                   "or as CSV."),
                 name);
}

gboolean rs_file_kind_check_format(const char *name, RsSpan head, GError **error) {
  gsize skip = rs_byte_order_mark_length(head);
  while (skip < head.length && g_ascii_isspace(head.data[skip]))
    skip++;
  for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++) {
    gsize length = strlen(signatures[i].start);
    if (head.length - skip >= length &&
        g_ascii_strncasecmp(head.data + skip, signatures[i].start, length) == 0)
      return refuse(name, head, signatures[i].kind, error);
  }
  return TRUE;
}

gboolean rs_file_kind_check_text(const char *name, RsSpan text, GError **error) {
  gsize n_controls = 0;
  for (gsize i = 0; i < text.length; i++) {
    guint8 byte = (guint8)text.data[i];
    n_controls += byte < '\t' || (byte > '\r' && byte < 0x1a);
  }
  /* A few may have strayed into a cell. */
  if (n_controls <= 2 + text.length / 64)
    return TRUE;
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is a binary file, not text. Choose a CSV file or an Excel workbook "
                   "(.xlsx)."),
                 name);
}
