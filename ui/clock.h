#pragma once

#include <glib.h>

/* Seconds since 1970 on this computer's wall clock. It has a file to itself, so that a test program
 * can link a clock of its own. */
gint64 rs_now(void);
