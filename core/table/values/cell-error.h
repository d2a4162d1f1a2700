/* Cells that hold no value because a spreadsheet could not work one out, or never tried. */
#pragma once

#include "base/bytes.h"

/* What a formula that was never calculated reads as. Excel shows the same for one that it cannot
 * calculate. */
#define RS_UNCALCULATED "#CALC!"

/* Whether it is an error such as #N/A or #REF!, in any of the spreadsheets' languages. */
gboolean rs_cell_is_error(RsSpan utf8);
