/* What the styles of an OpenDocument spreadsheet say of numbers, and of which sheets are hidden. */
#pragma once

#include "table/formats/xlsx/number-format.h"

typedef struct RsOpenStyles RsOpenStyles;

RsOpenStyles *rs_open_styles_new(void);
void rs_open_styles_free(RsOpenStyles *styles);

/* These follow the XML outside the sheets, and return FALSE if there are too many styles. */
gboolean rs_open_styles_start(RsOpenStyles *styles, const char *name, const char **attributes);
gboolean rs_open_styles_end(RsOpenStyles *styles, const char *name);
void rs_open_styles_add_text(RsOpenStyles *styles, RsSpan text);

/* `style` may be NULL. */
RsNumberFormat rs_open_styles_get_format(const RsOpenStyles *styles, const char *style);
gboolean rs_open_styles_hides_sheet(const RsOpenStyles *styles, const char *style);
