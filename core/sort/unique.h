/* A merge that passes on only the first record of each key. */
#pragma once

#include "base/store.h"
#include "sort/sorter.h"

#define RS_UNIQUE_MAX_STAGES 2

/* Like rs_sorter_merge(). If `kept` is not NULL, it gets the position of each record that is passed
 * on, as a guint64. */
gboolean rs_merge_unique(RsSorter *sorter, const RsSliceStage *stages, guint n_stages,
                         RsStore *kept, guint64 *n_kept, RsProgress *progress, GError **error);
