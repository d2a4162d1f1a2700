/* A column of buttons, one for each free room or time. Each activates an action with its index. */
#pragma once

#include "timetable/period.h"

#include <gtk/gtk.h>

/* Keeps the buttons that it has, so that the focus stays where it is. `spoken` holds one %s. */
void rs_offers_show(GtkWidget *box, const char *action, GPtrArray *texts, const char *spoken);
/* The words for a free time: with its day only if that is another than the booking's. */
char *rs_offers_word_time(const RsBooking *booking, RsPeriod time);
