/* In place of a calendar, for a timetable with no dates: the days that it uses, a week to a line.
 */
#pragma once

#include "model/browser.h"

#include <gtk/gtk.h>

/* NULL if the bookings have dates. `browser` is of a complete result, or NULL. */
const RsTimeShape *rs_browser_get_undated_shape(RsBrowser *browser);

typedef GtkWidget *(*RsCreateDayFunc)(gpointer data, gint32 day);

GtkWidget *rs_week_grid_new(const RsTimeShape *shape, RsCreateDayFunc create_day, gpointer data);
/* Each day is a button that activates `action` with that day, as "i". */
GtkWidget *rs_week_picker_new(const RsTimeShape *shape, const char *action);
