/* Chooses the day before which no booking is moved. */
#pragma once

#include "resolve/decider.h"

/* Makes `button` show the decider's day, and change it. It is hidden if no booking has a date. */
void rs_first_day_follow(GtkMenuButton *button, RsDecider *decider);
