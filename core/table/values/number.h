/* Numbers as people write them: -1,234.50 and 1.234,5 €, (12), 1e3, 15%. They are kept as digits,
 * so they compare exactly at any length. */
#pragma once

#include "base/bytes.h"

/* A longer cell is no number. */
#define RS_NUMBER_MAX_BYTES 1024

typedef enum { RS_DECIMAL_UNKNOWN, RS_DECIMAL_POINT, RS_DECIMAL_COMMA } RsDecimalMark;

typedef enum {
  /* What the cell says of its file's decimal mark. */
  RS_NUMBER_PROVES_POINT = 1 << 0,
  RS_NUMBER_PROVES_COMMA = 1 << 1,
  RS_NUMBER_OPEN_POINT = 1 << 2, /* 1.234 */
  RS_NUMBER_OPEN_COMMA = 1 << 3, /* 1,234 */
  RS_NUMBER_OPEN = RS_NUMBER_OPEN_POINT | RS_NUMBER_OPEN_COMMA,

  RS_NUMBER_AMOUNT = 1 << 4, /* it has more than digits, so only a number key sorts it rightly */
  RS_NUMBER_CODE = 1 << 5,   /* 007 or 22E1, which may well be a name */
} RsNumberFlags;

/* The value is 0.DIGITS times ten to the power of `exponent`. */
typedef struct {
  guint flags;
  gboolean negative;
  gint32 exponent;
  guint n_digits;                         /* 0 for zero */
  guint8 digits[RS_NUMBER_MAX_BYTES + 1]; /* from 0 to 9; neither the first nor the last is 0 */
} RsNumber;

/* Reads trimmed UTF-8. `mark` decides only what the cell itself leaves open. */
gboolean rs_number_parse(RsSpan cell, RsDecimalMark mark, RsNumber *number);
