/* What everything that is printed shares: the sheet and the type. Sizes are in 96ths of an inch. */
#pragma once

#include <pango/pangocairo.h>

/* Upright: A4, or Letter where the locale uses that. */
void rs_paper_get_size(double *width, double *height);
/* With fonts of its own and no hinting, text measures the same on any thread and any device. */
PangoLayout *rs_paper_layout_new(void);
void rs_paper_set_font(PangoLayout *layout, double size, gboolean bold);
/* So that a name comes back as it is when it is searched for or copied. The text's first
 * `bold_bytes` are bold. */
void rs_paper_set_attributes(PangoLayout *layout, guint bold_bytes);
