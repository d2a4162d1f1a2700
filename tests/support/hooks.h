/* Lets a test step in between the core and the platform layer. Such a test is linked with
 * hooks_dep. */
#pragma once

#include "base/platform/platform.h"

#define RS_TEST_FLUSH_FAILURE "The flush was struck"

/* Counts down at each flush of a file or a name. The one that brings it to 0 fails. */
extern _Atomic int rs_test_flushes_left;
/* If set, it is called in the place of that failure. */
extern void (*rs_test_at_struck_flush)(RsFile *file);
/* Is called once. */
extern void (*rs_test_before_next_lock)(void);
