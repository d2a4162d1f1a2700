/* A row's key is its cells' keys end to end, compared as bytes. No cell's key is the start of
 * another's, so a descending one is just inverted. A value's first byte is from 0x02 to 0xFD, which
 * keeps it before an empty or unreadable cell whether it is inverted or not. */
#pragma once

#include "base/bytes.h"

#define RS_KEY_LOWEST 0x02
#define RS_KEY_HIGHEST 0xFD
#define RS_KEY_EMPTY 0xFE
#define RS_KEY_UNREADABLE 0xFF

/* Returns padded room for `length` more bytes; rs_key_commit() says where they ended. */
static inline guint8 *rs_key_reserve(GString *key, gsize length) {
  gsize used = key->len;
  if (G_UNLIKELY(key->allocated_len <= used + length + RS_PADDING))
    g_string_set_size(key, used + length + RS_PADDING)->len = used;
  return (guint8 *)key->str + used;
}

static inline void rs_key_commit(GString *key, const guint8 *end) {
  key->len = (gsize)(end - (const guint8 *)key->str);
}

static inline void rs_key_append_byte(GString *key, guint8 byte) {
  *rs_key_reserve(key, 1) = byte;
  key->len++;
}

/* The bytes must be padded. */
static inline void rs_key_invert(guint8 *from, const guint8 *end) {
  for (; from < end; from += 8)
    rs_store_be64((char *)from, ~rs_load_be64((char *)from));
}

/* The digits of a fraction, each from 0 to 9 and the last not 0, two to a byte. Every byte but the
 * last is odd. One byte past the digits must be writable. */
static inline guint8 *rs_key_put_digits(guint8 *to, guint8 *digits, gsize n_digits) {
  digits[n_digits] = 0;
  for (gsize i = 0; i < n_digits; i += 2)
    *to++ = (guint8)(2 * (10 * digits[i] + digits[i + 1]) + 1);
  to[-1]--;
  return to;
}
