#include "order/keys/number-key.h"

#include "order/keys/key-bytes.h"

#define ZERO 0x80
#define TINY 0x81
#define VAST RS_KEY_HIGHEST
#define LEAST_SHORT_EXPONENT (-40)

/* The exponent comes first, in one byte unless it is extreme, and then the digits. */
void rs_number_key_append(GString *key, RsNumber *number) {
  guint8 *start = rs_key_reserve(key, 6 + number->n_digits / 2), *to = start;
  if (!number->n_digits) {
    rs_key_append_byte(key, ZERO);
    return;
  }
  gint32 lead = TINY + 1 + number->exponent - LEAST_SHORT_EXPONENT;
  *to++ = (guint8)CLAMP(lead, TINY, VAST);
  if (G_UNLIKELY(lead <= TINY || lead >= VAST)) {
    rs_store_be64((char *)to, (guint64)((guint32)number->exponent ^ 0x80000000) << 32);
    to += 4;
  }
  to = rs_key_put_digits(to, number->digits, number->n_digits);
  if (number->negative)
    rs_key_invert(start, to);
  rs_key_commit(key, to);
}
