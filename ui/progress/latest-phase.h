/* Progress in brief, for work whose phases are of no interest. */
#pragma once

#include "base/progress.h"

#include <gtk/gtk.h>

/* `details` says `otherwise` while the phase has no rows to count. */
void rs_show_latest_phase(RsProgress *progress, GtkProgressBar *bar, GtkLabel *details,
                          const char *otherwise);
