/* The format that an output's extension names. */
#pragma once

#include <glib.h>

typedef enum {
  RS_FORMAT_CSV, /* also any extension that names nothing else */
  RS_FORMAT_TSV,
  RS_FORMAT_WORKBOOK,
  RS_FORMAT_PDF,
  RS_FORMAT_ZIP,     /* of calendars */
  RS_FORMAT_FOREIGN, /* one that Roomsort does not write, such as .xls */
} RsFormat;

RsFormat rs_format_of(const char *path);
/* The scratch space that it takes to save so many bytes of rows under `path`, which may be NULL. */
guint64 rs_format_estimate_scratch(const char *path, guint64 bytes);
/* Refuses what cannot hold a table of rows: a PDF, or a foreign format. */
gboolean rs_format_check_table(const char *path, GError **error);
