/* A box of buttons, one for each free room, chain or time. Each activates an action with its index.
 * The box keeps the buttons that it has, so that the focus stays where it is. */
#pragma once

#include "resolve/advice.h"

void rs_offers_show_rooms(GtkWidget *box, const char *action, const RsAdvice *advice);
void rs_offers_show_chains(GtkWidget *box, const char *action, const RsAdvice *advice);
void rs_offers_show_times(GtkWidget *box, const char *action, const RsAdvice *advice);
/* With its day only if that is another than the booking's; of a series, with its weekday. */
char *rs_offers_word_time(const RsBooking *booking, const RsBooking *moved, gboolean of_series);
/* "40 seats" */
char *rs_offers_word_seats(guint seats);
