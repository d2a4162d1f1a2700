/* The list of conflicts under its filter, beside the chosen one's timeline. */
#pragma once

#include "results/tab.h"
#include "view/selection.h"

#define RS_TYPE_CONFLICTS_TAB (rs_conflicts_tab_get_type())
G_DECLARE_FINAL_TYPE(RsConflictsTab, rs_conflicts_tab, RS, CONFLICTS_TAB, RsTab)

void rs_conflicts_tab_set_filter(RsConflictsTab *self, const RsFilter *filter);
/* What the list shows; it may still be filling. NULL while there is no result. */
RsSelection *rs_conflicts_tab_get_selection(RsConflictsTab *self);
