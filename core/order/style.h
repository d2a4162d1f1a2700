/* Decides each file's decimal mark, date order and zone. What the user said comes first, then what
 * the key's own cells prove, then what the file's other columns do. */
#pragma once

#include "order/layout.h"

/* Goes by the layout's tallies, and returns whether keys that were made before are now wrong. Sets
 * `question`, unless that is NULL, if a choice that matters is still open. */
gboolean rs_style_choose(RsLayout *layout, GError **question);

/* What the user said, or unknown. */
RsDecimalMark rs_style_get_given_mark(const RsOrderFile *file);
RsDateOrder rs_style_get_given_order(const RsOrderFile *file);
