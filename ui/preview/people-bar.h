/* A switch for each column of teachers, classes or things, which are checked beside the rooms. It
 * is hidden while a file has none. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_PEOPLE_BAR (rs_people_bar_get_type())
G_DECLARE_FINAL_TYPE(RsPeopleBar, rs_people_bar, RS, PEOPLE_BAR, GtkBox)

void rs_people_bar_show(RsPeopleBar *self, RsDocument *document, guint file);

/* Also for the columns of that name in the other files, or their clashes would be missed. */
void rs_people_switch_column(RsDocument *document, guint file, int column, gboolean is_checked);
