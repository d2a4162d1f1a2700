#include "order/keys/text-key.h"

#include "order/keys/key-bytes.h"
#include "table/values/natural.h"

#define END 0x00
#define ACCENTS_FOLLOW 0x01

/* Most cells fit one step, so that no branch depends on their length. */
#define STEP (2 * sizeof(Vector))

typedef guint8 Vector __attribute__((vector_size(16)));
typedef Vector (*VectorFunc)(const char *at);

RS_ALWAYS_INLINE Vector load(const char *from) {
  Vector bytes;
  memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

/* Whether `mark` sets any byte for the text. */
RS_ALWAYS_INLINE gboolean marks_any(RsSpan text, VectorFunc mark) {
  const Vector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Vector marks = {0};
  for (gsize i = 0; i < text.length; i += STEP) {
    guint8 left = (guint8)MIN(text.length - i, STEP);
    marks |=
        (mark(text.data + i) & (Vector)(places < left)) |
        (mark(text.data + i + sizeof(Vector)) & (Vector)(places + (guint8)sizeof(Vector) < left));
  }
  guint64 halves[2];
  memcpy(halves, &marks, sizeof halves);
  return (halves[0] | halves[1]) != 0;
}

RS_ALWAYS_INLINE void append_mapped(GString *key, RsSpan text, VectorFunc map) {
  guint8 *to = rs_key_reserve(key, text.length);
  for (gsize i = 0; i < text.length; i += STEP) {
    const Vector bytes[] = {map(text.data + i), map(text.data + i + sizeof(Vector))};
    memcpy(to + i, bytes, sizeof bytes);
  }
  key->len += text.length;
}

RS_ALWAYS_INLINE Vector mark_beyond_ascii(const char *at) {
  return (Vector)(load(at) - 1 >= 0x7F);
}

gboolean rs_text_is_ascii(RsSpan text) {
  return !marks_any(text, mark_beyond_ascii);
}

/* No UTF-8 byte is above 0xF4, so all can move up, out of the way of the marks. */
RS_ALWAYS_INLINE Vector map_text(const char *at) {
  Vector bytes = load(at);
  return (bytes | ((Vector)(bytes - 'A' < 26) & 0x20)) + RS_KEY_LOWEST;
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

void rs_text_key_append(GString *key, RsSpan utf8, gboolean is_ascii, RsLetters *letters) {
  if (is_ascii) {
    append_mapped(key, utf8, map_text);
    rs_key_append_byte(key, END);
    return;
  }
  gsize start = key->len;
  rs_letters_split(letters, utf8);
  append_mapped(key, get_plain(letters), map_text);
  end_with_accents(key, start, letters->accents);
}

RS_ALWAYS_INLINE Vector mark_beyond_words(const char *at) {
  Vector bytes = load(at);
  return (Vector)(((bytes | 0x20) - 'a' >= 26) & ((bytes != ' ') | (load(at + 1) == ' ')));
}

RS_ALWAYS_INLINE Vector map_words(const char *at) {
  Vector bytes = load(at), is_space = (Vector)(bytes == ' ');
  return (is_space & RS_NATURAL_SPACE) | (~is_space & ((bytes | 0x20) + RS_NATURAL_LETTER_SHIFT));
}

gboolean rs_text_is_plain_words(RsSpan text) {
  return text.length && text.data[0] != ' ' && text.data[text.length - 1] != ' ' &&
         !marks_any(text, mark_beyond_words);
}

void rs_plain_words_key_append(GString *key, RsSpan words) {
  append_mapped(key, words, map_words);
  rs_key_append_byte(key, END);
}

void rs_natural_text_key_append(GString *key, RsSpan utf8, gboolean is_ascii, RsLetters *letters) {
  gsize start = key->len;
  letters->accents->len = 0;
  if (!is_ascii) {
    rs_letters_split(letters, utf8);
    utf8 = get_plain(letters);
  }
  rs_natural_key_append(key, utf8);
  end_with_accents(key, start, letters->accents);
}

RS_ALWAYS_INLINE Vector mark_odd_case(const char *at) {
  Vector bytes = load(at), starts_word = (Vector)(load(at - 1) == ' ');
  return (Vector)((bytes ^ (starts_word & 0x20)) - 'A' < 26);
}

gboolean rs_text_is_capitalized(RsSpan ascii) {
  return g_ascii_isupper(ascii.data[0]) &&
         !marks_any((RsSpan){ascii.data + 1, ascii.length - 1}, mark_odd_case);
}

RS_ALWAYS_INLINE Vector mark_extremes(const char *at) {
  return (Vector)(load(at) - (RS_KEY_LOWEST + 1) >= RS_KEY_HIGHEST - (RS_KEY_LOWEST + 1));
}

/* The three lowest and the three highest bytes take two each. */
void rs_bytes_key_append(GString *key, RsSpan bytes) {
  if (G_LIKELY(!marks_any(bytes, mark_extremes))) {
    append_mapped(key, bytes, load);
    rs_key_append_byte(key, END);
    return;
  }
  guint8 *to = rs_key_reserve(key, 2 * bytes.length + 1);
  for (gsize i = 0; i < bytes.length; i++) {
    guint8 byte = (guint8)bytes.data[i];
    if (byte <= RS_KEY_LOWEST || byte >= RS_KEY_HIGHEST)
      *to++ = CLAMP(byte, RS_KEY_LOWEST, RS_KEY_HIGHEST);
    *to++ = byte;
  }
  *to++ = END;
  rs_key_commit(key, to);
}
