/* Borrowed bytes, and the integer encodings that records use. */
#pragma once

#include <glib.h>
#include <string.h>

#define RS_KIB ((gsize)1024)
#define RS_MIB (1024 * RS_KIB)

/* Buffers that hot loops read are followed by this many readable bytes, so that a load of a whole
 * word or vector needs no bounds check. */
#define RS_PADDING 64

#define RS_VARINT_MAX 10

#define RS_ALWAYS_INLINE static inline __attribute__((always_inline))

#define RS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct {
  const char *data; /* not NUL-terminated */
  gsize length;
} RsSpan;

static inline RsSpan rs_span_of(const char *text) {
  return (RsSpan){text, strlen(text)};
}

static inline gboolean rs_span_equal(RsSpan a, RsSpan b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* As above, where both are padded: short spans take no call. */
RS_ALWAYS_INLINE gboolean rs_padded_equal(RsSpan a, RsSpan b) {
  if (a.length != b.length || a.length - 1 >= sizeof(guint64))
    return rs_span_equal(a, b);
  guint64 first, second;
  memcpy(&first, a.data, sizeof first);
  memcpy(&second, b.data, sizeof second);
  return GUINT64_FROM_LE(first ^ second) << (64 - 8 * a.length) == 0;
}

static inline int rs_span_compare(RsSpan a, RsSpan b) {
  gsize shared = MIN(a.length, b.length);
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : RS_COMPARE(a.length, b.length);
}

/* Where `part`, which is not empty, first stands in `span`; or NULL. */
static inline const char *rs_span_find(RsSpan span, RsSpan part) {
  for (gsize at = 0; at + part.length <= span.length; at++) {
    const char *found = memchr(span.data + at, *part.data, span.length - part.length + 1 - at);
    if (!found || memcmp(found + 1, part.data + 1, part.length - 1) == 0)
      return found;
    at = (gsize)(found - span.data);
  }
  return NULL;
}

static inline char *rs_span_dup(RsSpan span) {
  return g_strndup(span.length ? span.data : "", span.length);
}

static inline void rs_string_append_span(GString *string, RsSpan span) {
  g_string_append_len(string, span.data, (gssize)span.length);
}

/* The string's text, with padding after it. */
static inline RsSpan rs_string_pad(GString *string) {
  gsize length = string->len;
  g_string_truncate(g_string_set_size(string, length + RS_PADDING), length);
  return (RsSpan){string->str, length};
}

static inline char *rs_put_span(char *to, RsSpan span) {
  if (span.length)
    memcpy(to, span.data, span.length);
  return to + span.length;
}

/* As above, with no call for a span of the usual length of a name. */
RS_ALWAYS_INLINE char *rs_put_short(char *to, RsSpan span) {
  if (span.length - 8 <= 8) {
    memcpy(to, span.data, 8);
    memcpy(to + span.length - 8, span.data + span.length - 8, 8);
  } else if (span.length - 4 <= 4) {
    memcpy(to, span.data, 4);
    memcpy(to + span.length - 4, span.data + span.length - 4, 4);
  } else {
    rs_put_span(to, span);
  }
  return to + span.length;
}

/* As above, where both sides are padded: short spans take no call and no branch on their length. */
RS_ALWAYS_INLINE char *rs_put_padded(char *to, RsSpan span) {
  memcpy(to, span.data, RS_PADDING);
  if (span.length > 2 * RS_PADDING)
    memcpy(to + RS_PADDING, span.data + RS_PADDING, span.length - RS_PADDING);
  else if (span.length > RS_PADDING)
    memcpy(to + RS_PADDING, span.data + RS_PADDING, RS_PADDING);
  return to + span.length;
}

/* How many bits `value` needs, and at least one. GLib's own count takes a `long`, which has only 32
 * bits on Windows. */
static inline guint rs_bit_width(guint64 value) {
  return 64 - (guint)__builtin_clzll(value | 1);
}

/* Equal items keep their order, which qsort() does not promise and on Windows does not do. */
static inline void rs_sort_items(gpointer items, gsize count, gsize size, GCompareFunc compare) {
  g_assert(count <= G_MAXINT);
  g_qsort_with_data(items, (int)count, size, (GCompareDataFunc)(void (*)(void))compare, NULL);
}

static inline guint64 rs_load_be64(const char *from) {
  guint64 word;
  memcpy(&word, from, sizeof word);
  return GUINT64_FROM_BE(word);
}

static inline void rs_store_be64(char *to, guint64 value) {
  guint64 word = GUINT64_TO_BE(value);
  memcpy(to, &word, sizeof word);
}

static inline char *rs_put_varint(char *to, guint64 value) {
  for (; value >= 0x80; value >>= 7)
    *to++ = (char)(value | 0x80);
  *to++ = (char)value;
  return to;
}

static inline guint64 rs_take_varint(const char **from) {
  const guint8 *at = (const guint8 *)*from;
  guint64 value = *at & 0x7f;
  for (guint shift = 7; *at++ & 0x80; shift += 7)
    value |= (guint64)(*at & 0x7f) << shift;
  *from = (const char *)at;
  return value;
}

static inline char *rs_put_signed_varint(char *to, gint64 value) {
  return rs_put_varint(to, (guint64)value << 1 ^ (value < 0 ? G_MAXUINT64 : 0));
}

static inline gint64 rs_take_signed_varint(const char **from) {
  guint64 folded = rs_take_varint(from);
  return (gint64)(folded >> 1 ^ (folded & 1 ? G_MAXUINT64 : 0));
}
