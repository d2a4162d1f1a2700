/* The merge rounds before the final one, which write longer runs. */
#pragma once

#include "base/store.h"
#include "sort/merge.h"

/* The list of runs is a store, since tiny chunks can make millions of them. */
RsStore *rs_run_list_new(RsScratch *scratch);
/* Returns `count` runs from `first` on, to free. */
RsRun *rs_run_list_read(RsStoreReader *list, guint64 first, guint count, GError **error);

/* Merges neighbouring runs, at most `shape.fan_in` at a time, and returns the shorter list. Of
 * `merge`, the runs are not used. */
RsStore *rs_round_run(const RsMerge *merge, RsStore *runs, guint round, GError **error);
