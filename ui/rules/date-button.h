/* A button that shows a day, or that there is none, and opens a calendar to choose it.
 *
 * Signals: "picked", when the user has chosen a day. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_DATE_BUTTON (rs_date_button_get_type())
G_DECLARE_FINAL_TYPE(RsDateButton, rs_date_button, RS, DATE_BUTTON, AdwBin)

/* `name` is translated. */
RsDateButton *rs_date_button_new(const char *name);
void rs_date_button_set_day(RsDateButton *self, gint32 day);
/* FALSE if it has none. */
gboolean rs_date_button_get_day(RsDateButton *self, gint32 *day);
/* Where its calendar opens while it has none. */
void rs_date_button_suggest_day(RsDateButton *self, gint32 day);
