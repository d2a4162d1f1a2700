/* Every phase of a job, one below the other. */
#pragma once

#include "base/progress.h"

#include <adwaita.h>

#define RS_TYPE_PHASE_LIST (rs_phase_list_get_type())
G_DECLARE_FINAL_TYPE(RsPhaseList, rs_phase_list, RS, PHASE_LIST, GtkBox)

void rs_phase_list_show(RsPhaseList *self, RsProgress *progress);
