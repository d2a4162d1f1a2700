/* One phase of a job: its name, how far it is, and how fast it goes. */
#pragma once

#include "base/progress.h"

#include <adwaita.h>

#define RS_TYPE_PHASE_ROW (rs_phase_row_get_type())
G_DECLARE_FINAL_TYPE(RsPhaseRow, rs_phase_row, RS, PHASE_ROW, GtkBox)

void rs_phase_row_show(RsPhaseRow *self, const RsPhase *phase);
/* Shows a phase that is yet to begin. */
void rs_phase_row_show_waiting(RsPhaseRow *self, RsPhase phase);
