/* How a file is read, apart from its columns' roles, with a control to change each thing. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_READING_PANEL (rs_reading_panel_get_type())
G_DECLARE_FINAL_TYPE(RsReadingPanel, rs_reading_panel, RS, READING_PANEL, AdwBin)

/* Shows the panel at the end of `box`, where it is built the first time. With no `document`, hides
 * it. */
void rs_reading_panel_show_in(GtkBox *box, RsDocument *document, guint file);
