/* The rows that stop a table from being read. */
#pragma once

#include "table/input.h"

typedef enum {
  RS_ROW_STRAY_QUOTE,
  RS_ROW_ENDLESS_QUOTE, /* still open at the limit on a row's length */
  RS_ROW_TOO_LONG,
  RS_ROW_TOO_WIDE,
} RsRowFault;

/* Sets `error` and returns FALSE. */
gboolean rs_row_fail(const RsInput *input, guint64 number, RsRowFault fault, GError **error);
