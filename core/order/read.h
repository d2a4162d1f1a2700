/* Reads every file of a layout into a sorter. */
#pragma once

#include "order/layout.h"
#include "sort/sorter.h"

/* Begins a phase, and replaces the layout's tallies. Repeats of a header are counted, not kept. */
gboolean rs_order_read(RsLayout *layout, RsSorter *sorter, guint64 *n_repeats, RsProgress *progress,
                       GError **error);
