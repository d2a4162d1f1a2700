/* How a file is read, apart from its columns' roles, with a control to change each thing. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_READING_PANEL (rs_reading_panel_get_type())
G_DECLARE_FINAL_TYPE(RsReadingPanel, rs_reading_panel, RS, READING_PANEL, AdwBin)

void rs_reading_panel_show(RsReadingPanel *self, RsDocument *document, guint file);
