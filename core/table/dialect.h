/* What the head of a text says of how its cells are separated. */
#pragma once

#include "base/bytes.h"

typedef struct {
  char separator;
  gsize preamble_length; /* a byte-order mark and a `sep=` line */
} RsDialect;

gboolean rs_dialect_allows_separator(char separator);
/* `is_whole` says that no text follows `head`. */
RsDialect rs_dialect_detect(RsSpan head, gboolean is_whole);
