/* Large buffers, straight from the system: they take memory only where they are touched, and give
 * all of it back when they are freed, which malloc() does not promise. */
#pragma once

#include "base/bytes.h"

#define RS_HUGE_PAGE (2 * RS_MIB)

/* Zeroed, aligned to a page, and padded. */
gpointer rs_memory_map(gsize size);
/* The same, all in huge pages where the system has them. `size` is a multiple of RS_HUGE_PAGE. */
gpointer rs_memory_map_huge(gsize size);
/* `memory` may be NULL. */
void rs_memory_unmap(gpointer memory, gsize size);
/* Gives back what malloc() holds but no longer uses. */
void rs_memory_trim(void);
/* The most that the process has had resident so far. */
gsize rs_memory_get_peak(void);
/* From now on the whole process gives large blocks straight back to the system, which is slower. */
void rs_memory_return_large_blocks(void);
/* The most that the process could ever have. */
gsize rs_memory_get_most(void);
