/* How much text each worker may prepare before it must wait for its turn to write. */
#pragma once

#include "sort/plan.h"

static inline gsize rs_export_get_share(const RsPlan *plan) {
  return CLAMP(plan->spare_bytes / 4 / plan->threads, 64 * RS_KIB, 4 * RS_MIB);
}
