/* Text from a file, made fit to show. */
#pragma once

#include "base/line.h"

/* Enough for a tooltip. */
#define RS_LONG_LINE 300

static inline char *rs_plain_line(const char *text, guint max_characters) {
  return rs_line_of(rs_span_of(text), max_characters);
}
