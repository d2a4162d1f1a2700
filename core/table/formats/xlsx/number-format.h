/* A workbook stores dates as numbers, and only a cell's format tells them apart. */
#pragma once

#include "base/bytes.h"

/* How much later the 1904 system starts. */
#define RS_DAYS_TO_1904 1462
/* Excel counts a 29 February 1900, which never was. */
#define RS_SERIAL_OF_MARCH_1900 61

typedef enum {
  RS_SHOWN_AS_NUMBER,
  RS_SHOWN_AS_DATE,
  RS_SHOWN_AS_TIME,
  RS_SHOWN_AS_DATE_AND_TIME,
  RS_SHOWN_AS_DURATION,
} RsShownAs;

/* All zero is General. */
typedef struct {
  guint8 shown_as;
  guint8 digits, decimals; /* the least that a number is shown with: room 007, or 1.10 */
  const char *label;       /* interned text that belongs to it, as in A101 or 1-01; or NULL */
} RsNumberFormat;

RsNumberFormat rs_number_format_get_built_in(gint64 id);
RsNumberFormat rs_number_format_parse(const char *code);

/* Appends a stored number as a cell of CSV. Returns FALSE if it is no number. */
gboolean rs_number_format_apply(RsNumberFormat format, gboolean from_1904, const char *number,
                                GString *text);
/* The same for a date that is stored as ISO text. */
gboolean rs_number_format_apply_to_date(RsNumberFormat format, RsSpan date, GString *text);
