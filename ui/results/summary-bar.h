/* A check's outcome in plain words, with the time it took and how the files were read. */
#pragma once

#include "timetable/timetable.h"

#include <gtk/gtk.h>

#define RS_TYPE_SUMMARY_BAR (rs_summary_bar_get_type())
G_DECLARE_FINAL_TYPE(RsSummaryBar, rs_summary_bar, RS, SUMMARY_BAR, GtkBox)

void rs_summary_bar_show_so_far(RsSummaryBar *self, RsResult *result);
/* `progress` may be NULL. */
void rs_summary_bar_show(RsSummaryBar *self, const RsTimetable *timetable, RsProgress *progress);
