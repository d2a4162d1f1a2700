/* Makes the keys of one file's rows. It belongs to one thread. */
#pragma once

#include "order/layout.h"

typedef struct RsKeyMaker RsKeyMaker;

RsKeyMaker *rs_key_maker_new(const RsLayout *layout, guint file);
void rs_key_maker_free(RsKeyMaker *maker);

/* The key is padded, and lasts while the row does and until the next call. Fails if the row does
 * not fit the schema. */
gboolean rs_key_maker_make(RsKeyMaker *maker, const RsRow *row, RsSpan *key, GError **error);
/* Of the rows so far. */
const RsTally *rs_key_maker_get_tally(const RsKeyMaker *maker, guint key);
