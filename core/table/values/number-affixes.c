#include "table/values/number-affixes.h"

#include <string.h>

#define MINUS 0x2212
#define EN_DASH 0x2013

/* Not every code, since many are also words: TOP 10, ALL 5. A longer one comes before its start. */
static const char currency_words[][5] = {"USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD",
                                         "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF",
                                         "BRL", "MXN", "ZAR", "kr.", "kr",  "zł",  "Kč",  "Fr."};

/* Also with its country before it, as in US$ and R$. */
static gsize measure_currency(const char *at, const char *end, gunichar first) {
  if (first == '$' || (first > 0x7F && g_unichar_type(first) == G_UNICODE_CURRENCY_SYMBOL))
    return (gsize)(g_utf8_next_char(at) - at);
  gsize left = (gsize)(end - at);
  for (gsize i = 0; i < 2 && i + 1 < left && g_ascii_isupper(at[i]); i++)
    if (at[i + 1] == '$')
      return i + 2;
  for (gsize i = 0; left > 1 && i < G_N_ELEMENTS(currency_words); i++) {
    const char *word = currency_words[i];
    if (memcmp(at, word, 2) == 0 && strlen(word) <= left && memcmp(at, word, strlen(word)) == 0)
      return strlen(word);
  }
  return 0;
}

static gboolean take_sign(RsAffixes *affixes, gunichar character, RsAffixPlace place) {
  if (place == RS_AFTER_DIGITS && character == ')' && affixes->is_open) {
    affixes->is_open = FALSE;
    return TRUE;
  }
  gboolean is_minus = character == '-' || character == MINUS || character == EN_DASH;
  if (affixes->has_sign ||
      !(is_minus || (place == RS_BEFORE_DIGITS && (character == '+' || character == '('))))
    return FALSE;
  affixes->has_sign = TRUE;
  affixes->negative = character != '+';
  affixes->is_open = character == '(';
  return TRUE;
}

const char *rs_affixes_take(RsAffixes *affixes, const char *at, const char *end,
                            RsAffixPlace place) {
  while (at < end) {
    gunichar character =
        (guint8)*at < 0x80 ? (gunichar)*at : g_utf8_get_char_validated(at, end - at);
    if (character > 0x10FFFF || (character >= '0' && character <= '9'))
      break;
    gboolean has_unit = affixes->has_currency || affixes->is_percent;
    gsize currency = has_unit ? 0 : measure_currency(at, end, character);
    if (currency) {
      affixes->has_currency = TRUE;
      at += currency;
      continue;
    }
    if (!has_unit && character == '%' && place == RS_AFTER_DIGITS)
      affixes->is_percent = TRUE;
    else if (!take_sign(affixes, character, place) && character != ' ' &&
             (character < 0x80 || !g_unichar_isspace(character)))
      break;
    at = g_utf8_next_char(at);
  }
  return at;
}
