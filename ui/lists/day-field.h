/* A day that is typed, or picked from a calendar. It may be left empty.
 *
 * Property: "title". Signals: "clicked", for a day in the calendar; "entered", for Enter;
 * "changed". */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_DAY_FIELD (rs_day_field_get_type())
G_DECLARE_FINAL_TYPE(RsDayField, rs_day_field, RS, DAY_FIELD, GtkBox)

typedef enum { RS_DAY_EMPTY, RS_DAY_UNCLEAR, RS_DAY_GIVEN } RsDayState;

/* Turns the calendar to `day`, and with `given` also writes it out; else the field is emptied. */
void rs_day_field_set(RsDayField *self, gint32 day, gboolean given);
RsDayState rs_day_field_peek(RsDayField *self, gint32 *day);
/* If what was typed is unclear, it also tells the user how to write it. */
RsDayState rs_day_field_read(RsDayField *self, gint32 *day);
