/* Names as people compare them: `Room 2` before `Room 10`, whatever the case and spacing. */
#pragma once

#include "base/bytes.h"

/* No key holds this byte, and it sorts before all that do, so it can join two keys into one. */
#define RS_NATURAL_JOIN '\x01'
/* What the blanks between two words become in a key. */
#define RS_NATURAL_SPACE '\x22'
/* What is added to a small ASCII letter. */
#define RS_NATURAL_LETTER_SHIFT 0x40

/* A key ends with these bytes if its name ends with a number of up to so many digits. */
#define RS_NATURAL_SHORT_NUMBER_BYTES 4
#define RS_NATURAL_SHORT_DIGITS 7

/* Equal values are told apart by how many digits they were written with. */
static inline void rs_natural_put_short_number(char *to, guint value, guint n_digits) {
  guint packed = value * 8 + n_digits - 1;
  guint32 sevens = (packed & 0x7f) | (packed << 1 & 0x7f00) | (packed << 2 & 0x7f0000) |
                   (packed << 3 & 0x7f000000);
  guint32 bytes = GUINT32_TO_BE(sevens + 0x61808080);
  memcpy(to, &bytes, sizeof bytes);
}

/* Appends bytes that compare in natural order, the same on every machine. Two keys are equal just
 * if the names agree after trimming, collapsing spaces, normalisation and case folding, so `007`
 * is not `7`. A key holds no 0x00 and does not start with 0xFF; a blank name's key is empty. */
void rs_natural_key_append(GString *key, RsSpan utf8);
/* The same as a string of its own. */
char *rs_natural_key(const char *utf8);

/* Writes the text as it is compared: in small letters, with accents as characters of their own.
 * Returns its length, and has written all of it only if that is at most `size`. */
gsize rs_natural_fold(RsSpan utf8, char *to, gsize size);
/* Without the blanks of any script at either end. */
RsSpan rs_natural_trim(RsSpan utf8);
