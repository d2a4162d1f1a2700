/* What the words in dates, times and durations mean, in any letter case and with or without their
 * accents. The names of months and weekdays are ICU's; all else is in data/time-words.ini. Each
 * source is loaded when it is first needed. */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_TIME_WORD_FILLER,  /* "of", "at", the "th" of "15th" */
  RS_TIME_WORD_OCLOCK,  /* "Uhr", the "h" of "9h30" */
  RS_TIME_WORD_RANGE,   /* the "to" of "Mon to Fri" */
  RS_TIME_WORD_HOUR,    /* "noon"; the value is the hour */
  RS_TIME_WORD_ZONE,    /* minutes east of UTC */
  RS_TIME_WORD_UNIT,    /* seconds */
  RS_TIME_WORD_MONTH,   /* from 1 */
  RS_TIME_WORD_WEEKDAY, /* 0 is Monday */
  RS_N_TIME_WORD_KINDS,
} RsTimeWordKind;

/* A word may be of several kinds: "mar" is March, and Tuesday in Spanish. `value` may be NULL. */
gboolean rs_time_word_find(RsSpan word, RsTimeWordKind kind, int *value);
/* The name of another month or weekday, in the language, length and letter case of `name`. The
 * name `beside` it, which may be empty, helps to tell the language. NULL if ICU has no such name.
 */
char *rs_time_word_vary(RsSpan name, RsSpan beside, RsTimeWordKind kind, int value);
