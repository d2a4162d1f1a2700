/* The Rooms page. An edit goes to the document's rules at once, and the next check takes it in. */
#pragma once

#include "model/document.h"
#include "results/tab.h"

#define RS_TYPE_ROOMS_TAB (rs_rooms_tab_get_type())
G_DECLARE_FINAL_TYPE(RsRoomsTab, rs_rooms_tab, RS, ROOMS_TAB, RsTab)

/* With none, edits last only as long as the result. */
void rs_rooms_tab_set_document(RsRoomsTab *self, RsDocument *document);
/* Asks for a new check if the rooms have been edited since the last, and returns whether it has. */
gboolean rs_rooms_tab_check_edits(RsRoomsTab *self);
