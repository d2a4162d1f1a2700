/* Text as the number that a workbook stores for it, and the format that shows it again. */
#pragma once

#include "table/formats/xlsx/sheet.h"
#include "table/values/moment.h"
#include "table/values/number.h"
#include "table/writing/xlsx/patch.h"

typedef struct {
  double number;
  char pattern[64];
} RsValue;

/* FALSE for a day that Excel has no right number for. A moment with no date is a time of day. */
gboolean rs_value_of_moment(const RsMoment *moment, RsValue *value);

/* These take trimmed UTF-8, and refuse what a workbook would change or what may be a name. `flags`
 * gets the RsNumberFlags or RsMomentFlags. */
/* Not 007, 22E1, +15550100 or an id of twelve digits. */
gboolean rs_value_read_number(RsSpan cell, RsDecimalMark mark, RsValue *value, guint *flags);
/* Not 1.2.10, nor a time with an offset or with part of a second. */
gboolean rs_value_read_moment(RsSpan cell, RsDateOrder order, RsValue *value, guint *flags);

/* The number that a cell of `sheet` in this style must hold to be read as the patch's value. */
gboolean rs_value_read_patch(const RsCellPatch *patch, const RsWorksheet *sheet, guint style,
                             double *number);
