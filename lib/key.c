/* A field is a tag and then its value, and no field starts with another, so inverting its bits
 * reverses its order. No tag is 0x00 or 0xFF, so the end of a tuple comes before any field.
 *
 * Every number is written as 1.fraction × 2^exponent, which is exact for all three types. The tag
 * holds the exponent of any 64-bit integer; others follow it in two bytes. The fraction comes seven
 * bits to a byte, whose last bit says that more follows. A negative number is its opposite,
 * inverted. */
#include "base/buffer.h"
#include "table/values/natural.h"

#include <math.h>
#include <roomsort/key.h>

enum {
  END = 0x00,
  ESCAPE = 0x01,
  /* The negative numbers' tags are the inverses of these. */
  TAG_ZERO = 0x80,
  TAG_BELOW_ONE,
  TAG_EXPONENT_0,
  TAG_HUGE = TAG_EXPONENT_0 + 64,
  TAG_INFINITY,
  TAG_NAN,
  TAG_TEXT,
  TAG_NAME,
  TAG_BYTES,
  TAG_TUPLE,
};

#define EXPONENT_BIAS 2048
#define MAX_NUMBER_BYTES 12

struct RoomsortKey {
  RsBuffer bytes;
  gsize length;
  guint8 inversion;         /* of the innermost open tuple: 0x00 or 0xFF */
  GByteArray *outer_tuples; /* for each open tuple, the inversion around it */
  GString *name;
};

RoomsortKey *roomsort_key_new(void) {
  RoomsortKey *key = g_new0(RoomsortKey, 1);
  rs_buffer_ensure(&key->bytes, MAX_NUMBER_BYTES);
  key->outer_tuples = g_byte_array_new();
  key->name = g_string_new(NULL);
  return key;
}

void roomsort_key_free(RoomsortKey *key) {
  if (!key)
    return;
  rs_buffer_clear(&key->bytes);
  g_byte_array_unref(key->outer_tuples);
  g_string_free(key->name, TRUE);
  g_free(key);
}

void roomsort_key_reset(RoomsortKey *key) {
  g_return_if_fail(key);
  key->length = key->inversion = 0;
  if (key->outer_tuples->len)
    g_byte_array_set_size(key->outer_tuples, 0);
}

static guint8 *reserve(RoomsortKey *key, gsize length) {
  return (guint8 *)rs_buffer_ensure(&key->bytes, key->length + length) + key->length;
}

static void commit(RoomsortKey *key, const guint8 *end) {
  key->length = (gsize)(end - (guint8 *)key->bytes.data);
}

static guint8 get_inversion(const RoomsortKey *key, RoomsortOrder order) {
  return key->inversion ^ (order == ROOMSORT_DESCENDING ? 0xFF : 0);
}

static void add_byte(RoomsortKey *key, guint8 byte) {
  *reserve(key, 1) = byte;
  key->length++;
}

/* Adds `magnitude` × 2^`scale`. */
static void add_number(RoomsortKey *key, gboolean negative, guint64 magnitude, int scale,
                       RoomsortOrder order) {
  if (!magnitude) {
    add_byte(key, TAG_ZERO ^ get_inversion(key, order));
    return;
  }
  guint8 inversion = get_inversion(key, order) ^ (negative ? 0xFF : 0);
  int zeros = __builtin_clzll(magnitude);
  int exponent = 63 - zeros + scale;
  guint8 *to = reserve(key, MAX_NUMBER_BYTES);
  if (exponent >= 0 && exponent < 64) {
    *to++ = (TAG_EXPONENT_0 + exponent) ^ inversion;
  } else {
    *to++ = (exponent < 0 ? TAG_BELOW_ONE : TAG_HUGE) ^ inversion;
    *to++ = (exponent + EXPONENT_BIAS) >> 8 ^ inversion;
    *to++ = (exponent + EXPONENT_BIAS) ^ inversion;
  }
  guint64 fraction = magnitude << zeros << 1;
  do {
    guint8 seven = fraction >> 56 & 0xFE;
    fraction <<= 7;
    *to++ = (seven | (fraction != 0)) ^ inversion;
  } while (fraction);
  commit(key, to);
}

void roomsort_key_add_int(RoomsortKey *key, gint64 number, RoomsortOrder order) {
  g_return_if_fail(key);
  add_number(key, number < 0, number < 0 ? -(guint64)number : (guint64)number, 0, order);
}

void roomsort_key_add_uint(RoomsortKey *key, guint64 number, RoomsortOrder order) {
  g_return_if_fail(key);
  add_number(key, FALSE, number, 0, order);
}

void roomsort_key_add_double(RoomsortKey *key, double number, RoomsortOrder order) {
  g_return_if_fail(key);
  if (!isfinite(number)) {
    guint8 tag = isnan(number) ? TAG_NAN : TAG_INFINITY ^ (number < 0 ? 0xFF : 0);
    add_byte(key, tag ^ get_inversion(key, order));
    return;
  }
  int exponent = 0;
  double fraction = frexp(fabs(number), &exponent);
  add_number(key, number < 0, (guint64)(fraction * 0x1p53), exponent - 53, order);
}

static void add_string(RoomsortKey *key, guint8 tag, RsSpan string, RoomsortOrder order) {
  guint8 inversion = get_inversion(key, order);
  guint8 *to = reserve(key, 2 * string.length + 2);
  *to++ = tag ^ inversion;
  for (gsize i = 0; i < string.length; i++) {
    guint8 byte = (guint8)string.data[i];
    if (G_UNLIKELY(byte <= ESCAPE))
      *to++ = ESCAPE ^ inversion;
    *to++ = byte ^ inversion;
  }
  *to++ = END ^ inversion;
  commit(key, to);
}

static RsSpan measure(const char *text, gssize length) {
  return length < 0 ? rs_span_of(text) : (RsSpan){text, (gsize)length};
}

void roomsort_key_add_text(RoomsortKey *key, const char *text, gssize length, RoomsortOrder order) {
  g_return_if_fail(key && (text || !length));
  add_string(key, TAG_TEXT, measure(text, length), order);
}

void roomsort_key_add_name(RoomsortKey *key, const char *name, gssize length, RoomsortOrder order) {
  g_return_if_fail(key && (name || !length));
  RsSpan utf8 = measure(name ? name : "", length);
  g_autofree char *mended = g_utf8_validate_len(utf8.data, utf8.length, NULL)
                                ? NULL
                                : g_utf8_make_valid(utf8.data, (gssize)utf8.length);
  rs_natural_key_append(g_string_truncate(key->name, 0), mended ? rs_span_of(mended) : utf8);
  add_string(key, TAG_NAME, (RsSpan){key->name->str, key->name->len}, order);
}

void roomsort_key_add_bytes(RoomsortKey *key, gconstpointer bytes, gsize length,
                            RoomsortOrder order) {
  g_return_if_fail(key && (bytes || !length));
  add_string(key, TAG_BYTES, (RsSpan){bytes, length}, order);
}

void roomsort_key_begin_tuple(RoomsortKey *key, RoomsortOrder order) {
  g_return_if_fail(key);
  g_byte_array_append(key->outer_tuples, &key->inversion, 1);
  key->inversion = get_inversion(key, order);
  add_byte(key, TAG_TUPLE ^ key->inversion);
}

void roomsort_key_end_tuple(RoomsortKey *key) {
  g_return_if_fail(key && key->outer_tuples->len > 0);
  add_byte(key, END ^ key->inversion);
  guint last = key->outer_tuples->len - 1;
  key->inversion = key->outer_tuples->data[last];
  g_byte_array_set_size(key->outer_tuples, last);
}

gconstpointer roomsort_key_get_data(const RoomsortKey *key) {
  g_return_val_if_fail(key && key->outer_tuples->len == 0, NULL);
  return key->bytes.data;
}

gsize roomsort_key_get_length(const RoomsortKey *key) {
  g_return_val_if_fail(key, 0);
  return key->length;
}
