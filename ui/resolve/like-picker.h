/* Chooses the column in which a new room must be like the old one. */
#pragma once

#include "resolve/decider.h"

/* Makes `picker` show the decider's choice, and change it. It is hidden if no column would do. */
void rs_like_picker_follow(GtkDropDown *picker, RsDecider *decider);
