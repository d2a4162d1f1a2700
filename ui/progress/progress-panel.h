/* A running job, and its Cancel button. It fills the window with all the phases until there are
 * results to show, and is then a strip above them with the current phase. */
#pragma once

#include "base/progress.h"

#include <adwaita.h>

#define RS_TYPE_PROGRESS_PANEL (rs_progress_panel_get_type())
G_DECLARE_FINAL_TYPE(RsProgressPanel, rs_progress_panel, RS, PROGRESS_PANEL, AdwBin)

void rs_progress_panel_show(RsProgressPanel *self, RsProgress *progress, gboolean as_strip);
void rs_progress_panel_set_heading(RsProgressPanel *self, const char *heading);
