/* Chooses the column in which a new room must be like the old one. */
#pragma once

#include "resolve/desk.h"

/* Makes `picker` show the desk's choice, and change it. It is hidden if no column would do. */
void rs_like_picker_follow(GtkDropDown *picker, RsDesk *desk);
