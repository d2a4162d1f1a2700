/* One column of the preview's table: a heading in two lines, and the first cells. */
#pragma once

#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_PREVIEW_COLUMN (rs_preview_column_get_type())
G_DECLARE_FINAL_TYPE(RsPreviewColumn, rs_preview_column, RS, PREVIEW_COLUMN, GtkBox)

/* A column of the file, under a button that shows its role and changes it. */
void rs_preview_column_show_cells(RsPreviewColumn *self, RsDocument *document, guint file,
                                  int column);
/* These take a file's RsGlanceRow. */
void rs_preview_column_show_numbers(RsPreviewColumn *self, GArray *rows);
void rs_preview_column_show_meanings(RsPreviewColumn *self, GArray *rows);
