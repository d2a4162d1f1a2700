/* Names as people compare them: `Room 2` before `Room 10`, whatever the case and spacing. */
#pragma once

#include "base/bytes.h"

/* Appends bytes that compare in natural order, the same on every machine. Two keys are equal just
 * if the names agree after trimming, collapsing spaces, normalisation and case folding, so `007`
 * is not `7`. A key holds no 0x00 and does not start with 0xFF; a blank name's key is empty. */
void rs_natural_key_append(GString *key, RsSpan utf8);
