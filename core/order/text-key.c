#include "order/text-key.h"

#include "order/key-bytes.h"
#include "table/natural.h"

#define END 0x00
#define ACCENTS_FOLLOW 0x01

typedef guint8 Vector __attribute__((vector_size(16)));

static inline Vector load(const char *from) {
  Vector bytes;
  memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

/* Whether any of the first `left` bytes is set. */
static inline gboolean is_any_set(Vector bytes, gsize left) {
  const Vector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  bytes &= (Vector)(places < (guint8)MIN(left, sizeof bytes));
  guint64 halves[2];
  memcpy(halves, &bytes, sizeof halves);
  return (halves[0] | halves[1]) != 0;
}

static inline gboolean is_within(RsSpan text, guint8 lowest, guint8 highest) {
  for (gsize i = 0; i < text.length; i += sizeof(Vector))
    if (is_any_set((Vector)(load(text.data + i) - lowest > (guint8)(highest - lowest)),
                   text.length - i))
      return FALSE;
  return TRUE;
}

gboolean rs_text_is_ascii(RsSpan text) {
  return is_within(text, 0x01, 0x7F);
}

/* No UTF-8 byte is above 0xF4, so all can move up, out of the way of the marks. */
static inline void append_lowered(GString *key, RsSpan text) {
  guint8 *to = rs_key_reserve(key, text.length);
  for (gsize i = 0; i < text.length; i += sizeof(Vector)) {
    Vector bytes = load(text.data + i);
    bytes = (bytes | ((Vector)(bytes - 'A' < 26) & 0x20)) + RS_KEY_LOWEST;
    memcpy(to + i, &bytes, sizeof bytes);
  }
  key->len += text.length;
}

static RsSpan get_plain(const RsLetters *letters) {
  return (RsSpan){letters->plain->str, letters->plain->len};
}

static void end_with_accents(GString *key, gsize start, const GString *accents) {
  if (key->len == start)
    return;
  guint8 *to = rs_key_reserve(key, accents->len + 2);
  if (accents->len) {
    *to++ = ACCENTS_FOLLOW;
    to = (guint8 *)rs_put_span((char *)to, (RsSpan){accents->str, accents->len});
  }
  *to++ = END;
  rs_key_commit(key, to);
}

void rs_text_key_append(GString *key, RsSpan utf8, RsLetters *letters) {
  if (rs_text_is_ascii(utf8)) {
    append_lowered(key, utf8);
    rs_key_append_byte(key, END);
    return;
  }
  gsize start = key->len;
  rs_letters_split(letters, utf8);
  append_lowered(key, get_plain(letters));
  end_with_accents(key, start, letters->accents);
}

void rs_natural_text_key_append(GString *key, RsSpan utf8, RsLetters *letters) {
  gsize start = key->len;
  letters->accents->len = 0;
  if (!rs_text_is_ascii(utf8)) {
    rs_letters_split(letters, utf8);
    utf8 = get_plain(letters);
  }
  rs_natural_key_append(key, utf8);
  end_with_accents(key, start, letters->accents);
}

/* The three lowest and the three highest bytes take two each. */
void rs_bytes_key_append(GString *key, RsSpan bytes) {
  guint8 *to = rs_key_reserve(key, 2 * bytes.length + 1);
  if (is_within(bytes, RS_KEY_LOWEST + 1, RS_KEY_HIGHEST - 1)) {
    for (gsize i = 0; i < bytes.length; i += sizeof(Vector))
      memcpy(to + i, bytes.data + i, sizeof(Vector));
    to += bytes.length;
  } else {
    for (gsize i = 0; i < bytes.length; i++) {
      guint8 byte = (guint8)bytes.data[i];
      if (byte <= RS_KEY_LOWEST || byte >= RS_KEY_HIGHEST)
        *to++ = CLAMP(byte, RS_KEY_LOWEST, RS_KEY_HIGHEST);
      *to++ = byte;
    }
  }
  *to++ = END;
  rs_key_commit(key, to);
}
