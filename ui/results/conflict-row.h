/* How a lazy list shows the folds of an RsSelection: each as an RsShownFold, with its room, its
 * times, and the guests and row numbers of its first bookings. */
#pragma once

#include "lists/lazy-list.h"

const RsSourceKind *rs_conflict_source_kind(void);
/* The same, but what is copied is the first of the folds in words. */
const RsSourceKind *rs_conflict_text_source_kind(void);
const RsRowFactory *rs_conflict_row_factory(void);
