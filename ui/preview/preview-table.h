/* The first rows of a file, beside what they were understood to mean. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_PREVIEW_TABLE (rs_preview_table_get_type())
G_DECLARE_FINAL_TYPE(RsPreviewTable, rs_preview_table, RS, PREVIEW_TABLE, AdwBin)

void rs_preview_table_show(RsPreviewTable *self, RsDocument *document, guint file);
