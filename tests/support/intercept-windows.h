/* Windows' counterpart of LD_PRELOAD. */
#pragma once

#include <glib.h>

/* From now on, the program and libroomsort call `replacement` in the place of the function `name`,
 * which is returned. A direct call of that would come back to `replacement`. */
gpointer rs_test_intercept(const char *name, gpointer replacement);

/* Sets real_NAME, and has wrapped_NAME called in its place. */
#define RS_TEST_INTERCEPT(name) (real_##name = rs_test_intercept(#name, wrapped_##name))
