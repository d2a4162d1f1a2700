/* Small things that all of resolving uses. */
#pragma once

#include "base/store.h"
#include "sort/stream.h"
#include "timetable/reader.h"

/* All of resolving shares the memory that the job has given back. */
static inline gsize rs_resolve_get_memory(const RsResult *result) {
  return rs_result_get_spare_tuning(result).memory;
}

static inline RsStore *rs_resolve_store_new(const RsResult *result) {
  return rs_store_new(rs_result_get_scratch(result), rs_resolve_get_memory(result) / 64);
}

/* For g_autoptr: the result's scratch file outlives it, and is given its space back. */
typedef RsStore RsPassingStore;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPassingStore, rs_store_discard)

static inline RsTuning rs_resolve_get_sort_tuning(const RsResult *result) {
  RsTuning tuning = rs_result_get_spare_tuning(result);
  tuning.memory = tuning.memory / 3 + 1;
  return tuning;
}

/* One at a time. `records`, of `size` bytes each, is an estimate. */
static inline RsSortStream *rs_resolve_sort_new(const RsResult *result, guint64 records,
                                                gsize size) {
  RsTuning tuning = rs_resolve_get_sort_tuning(result);
  RsPlan plan = rs_plan_make(&tuning, records, records * size);
  return rs_sort_stream_new(&plan, rs_result_get_scratch(result), NULL);
}

/* For a loop whose `turn` counts up. */
static inline gboolean rs_check_now_and_then(RsProgress *progress, guint64 turn, GError **error) {
  return turn % 256 != 0 || rs_progress_check(progress, error);
}
