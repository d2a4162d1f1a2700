/* What may stand around a number's digits: a sign, a currency, an accountant's brackets, "%". */
#pragma once

#include <glib.h>

typedef struct {
  gboolean negative, has_sign, has_currency, is_percent;
  gboolean is_open; /* a bracket is yet to be closed */
} RsAffixes;

typedef enum { RS_BEFORE_DIGITS, RS_AFTER_DIGITS } RsAffixPlace;

/* Takes as many as it can, each kind once, and returns where they end. */
const char *rs_affixes_take(RsAffixes *affixes, const char *at, const char *end,
                            RsAffixPlace place);
