/* A choice between files, or between sheets. It shows only if there are several, and only then
 * builds its drop-down, which is slow to do.
 *
 * Signals: "chosen", by the user. */
#pragma once

#include <adwaita.h>

#define RS_TYPE_NAME_LIST (rs_name_list_get_type())
G_DECLARE_FINAL_TYPE(RsNameList, rs_name_list, RS, NAME_LIST, AdwBin)

/* `title` is for screen readers. `names` may be NULL. */
void rs_name_list_show(RsNameList *self, const char *title, const char *const *names, guint chosen);
guint rs_name_list_get_chosen(RsNameList *self);
