/* Small tasks that may wait for the disk and need no answer. One thread does them, in order. */
#pragma once

#include <glib.h>

/* Does nothing if `data` is NULL. Call from the main thread. */
void rs_errand_run(GDestroyNotify errand, gpointer data);
/* Waits until all have been done. */
void rs_errands_finish(void);
