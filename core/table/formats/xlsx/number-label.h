/* Text in a number's format may be part of a name, as in "A"000 and 0"-"00, or only a currency or a
 * unit. The first kind is kept, for it tells rooms apart. The second is dropped, so that amounts
 * remain numbers. */
#pragma once

#include "base/bytes.h"

/* The interned text to keep from a format code's first section, with a mark for each digit; or
 * NULL. */
const char *rs_number_label_parse(const char *code);
/* Appends `number`, set into the label. */
void rs_number_label_apply(const char *label, const char *number, GString *text);
