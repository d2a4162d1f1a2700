#pragma once

#include "base/bytes.h"

#define RS_MAX_NAME_CHARACTERS 120

/* UTF-8 from a file as one line to show: line breaks and other control characters become spaces,
 * and text past `max_characters` becomes "…". */
char *rs_line_of(RsSpan utf8, guint max_characters);
/* Translated: "Row 12". */
char *rs_line_of_row_number(guint64 number);
