/* How a lazy list shows the groups of an RsSelection: each as an RsShownGroup, with its room, its
 * times, and the guests and row numbers of its first bookings. */
#pragma once

#include "lists/lazy-list.h"

const RsSourceKind *rs_conflict_source_kind(void);
/* The same, but what is copied is the first of the groups in words. */
const RsSourceKind *rs_conflict_text_source_kind(void);
const RsRowFactory *rs_conflict_row_factory(void);
