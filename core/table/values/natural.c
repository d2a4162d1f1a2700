/* A key is the folded name with each run of digits replaced by its value. Its bytes are laid out
 * so:
 *
 *   0x02-0x60  blanks and punctuation
 *   0x61-0xA0  the first byte of a number
 *   0xA1-0xBF  ASCII letters, moved to where no UTF-8 character starts
 *   0xC2-0xF4  the first byte of any other character
 *
 * A number below ten million takes four bytes, its count of digits included. Names of one pattern
 * thus have keys of one length that differ in few bits, which is what a radix sort likes. */
#include "table/values/natural.h"

#include "table/charset.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#define LOWEST_BYTE 2
#define LONG_NUMBER 0xA0
#define SHORT_DIGITS RS_NATURAL_SHORT_DIGITS
#define STACK_UNITS 256

static inline gboolean is_blank(guint8 byte) {
  return byte == ' ' || (guint)byte - '\t' <= '\r' - '\t';
}

static inline guint8 *put_sevens(guint8 *to, guint64 value, guint n_bytes) {
  while (n_bytes--)
    *to++ = (guint8)(value >> 7 * n_bytes) | 0x80;
  return to;
}

static guint8 *put_count(guint8 *to, gsize count) {
  *to++ = (guint8)MIN(count + LOWEST_BYTE, 0xFF);
  return count + LOWEST_BYTE < 0xFF ? to : put_sevens(to, count, 5);
}

static guint8 *put_long_number(guint8 *to, const guint8 *digits, gsize n_digits, gsize n_zeros) {
  *to++ = LONG_NUMBER;
  to = put_count(to, n_digits);
  for (gsize i = 0; i < n_digits; i += 2)
    *to++ = LOWEST_BYTE + (digits[i] - '0') * 10 + (i + 1 < n_digits ? digits[i + 1] - '0' : 0);
  return put_count(to, n_zeros);
}

static inline guint8 *put_number(guint8 *to, const guint8 **at, const guint8 *end) {
  const guint8 *start = *at, *stop = start;
  guint value = 0;
  for (; stop < end && g_ascii_isdigit(*stop); stop++)
    value = value * 10 + (*stop - '0');
  *at = stop;

  gsize width = (gsize)(stop - start);
  if (G_UNLIKELY(width > SHORT_DIGITS)) {
    const guint8 *first = start;
    while (first < stop && *first == '0')
      first++;
    if (stop - first > SHORT_DIGITS)
      return put_long_number(to, first, (gsize)(stop - first), (gsize)(first - start));
  }
  rs_natural_put_short_number((char *)to, value, (guint)MIN(width, SHORT_DIGITS + 1));
  to += RS_NATURAL_SHORT_NUMBER_BYTES;
  return width > SHORT_DIGITS ? put_count(to, width) : to;
}

static inline guint8 place_byte(guint8 byte) {
  if ((guint)byte - 'A' < 26)
    byte |= 0x20;
  if ((guint)byte - 'a' < 0x80 - 'a')
    return byte + RS_NATURAL_LETTER_SHIFT;
  return byte < '0' ? byte + LOWEST_BYTE : byte;
}

/* Beyond ASCII, the text must be folded already. */
static void append_folded(GString *key, RsSpan text) {
  gsize start = key->len;
  /* At worst, every other byte is a number. */
  if (key->allocated_len <= start + 3 * text.length + 2)
    g_string_set_size(key, start + 3 * text.length + 2);
  guint8 *first = (guint8 *)key->str + start, *to = first;
  const guint8 *at = (const guint8 *)text.data, *end = at + text.length;
  while (at < end) {
    if (g_ascii_isdigit(*at)) {
      to = put_number(to, &at, end);
    } else if (is_blank(*at)) {
      while (at < end && is_blank(*at))
        at++;
      if (to > first && at < end)
        *to++ = RS_NATURAL_SPACE;
    } else {
      *to++ = place_byte(*at++);
    }
  }
  *to = '\0';
  key->len = start + (gsize)(to - first);
}

/* The blanks that normalisation leaves as they are. */
static gboolean is_rare_blank(UChar unit) {
  return unit == 0x85 || unit == 0x1680 || unit == 0x2028 || unit == 0x2029;
}

/* Like rs_natural_fold(), it returns the length that is needed. */
static int32_t normalize(const UChar *text, int32_t length, UChar *to, int32_t size) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *folder = unorm2_getInstance(NULL, "nfkc_cf", UNORM2_DECOMPOSE, &status);
  if (U_FAILURE(status))
    g_error("ICU has no data for case folding: %s", u_errorName(status));
  return unorm2_normalize(folder, text, length, to, size, &status);
}

static gsize fold_unicode(RsSpan utf8, char *to, gsize size) {
  UChar text_on_stack[STACK_UNITS], folded_on_stack[STACK_UNITS];
  g_autofree UChar *text_on_heap = utf8.length > STACK_UNITS ? g_new(UChar, utf8.length) : NULL;
  g_autofree UChar *folded_on_heap = NULL;
  UChar *text = text_on_heap ? text_on_heap : text_on_stack, *folded = folded_on_stack;
  UErrorCode status = U_ZERO_ERROR;
  int32_t n_units = 0, n_bytes = 0;
  u_strFromUTF8WithSub(text, (int32_t)utf8.length, &n_units, utf8.data, (int32_t)utf8.length,
                       0xFFFD, NULL, &status);

  int32_t n_folded = normalize(text, n_units, folded, STACK_UNITS);
  if (n_folded > STACK_UNITS) {
    folded_on_heap = g_new(UChar, n_folded);
    folded = folded_on_heap;
    n_folded = normalize(text, n_units, folded, n_folded);
  }
  for (int32_t i = 0; i < n_folded; i++)
    if (is_rare_blank(folded[i]))
      folded[i] = ' ';
  u_strToUTF8(to, (int32_t)size, &n_bytes, folded, n_folded, &status);
  return (gsize)n_bytes;
}

gsize rs_natural_fold(RsSpan utf8, char *to, gsize size) {
  if (!rs_is_plain_ascii(utf8))
    return fold_unicode(utf8, to, size);
  for (gsize i = 0; i < MIN(utf8.length, size); i++)
    to[i] = g_ascii_tolower(utf8.data[i]);
  return utf8.length;
}

G_GNUC_NO_INLINE static void append_unicode(GString *key, RsSpan utf8) {
  char on_stack[3 * STACK_UNITS];
  gsize length = fold_unicode(utf8, on_stack, sizeof on_stack);
  g_autofree char *on_heap = length > sizeof on_stack ? g_malloc(length) : NULL;
  if (on_heap)
    fold_unicode(utf8, on_heap, length);
  append_folded(key, (RsSpan){on_heap ? on_heap : on_stack, length});
}

void rs_natural_key_append(GString *key, RsSpan utf8) {
  if (rs_is_plain_ascii(utf8))
    append_folded(key, utf8);
  else
    append_unicode(key, utf8);
}

char *rs_natural_key(const char *utf8) {
  GString *key = g_string_new(NULL);
  rs_natural_key_append(key, rs_span_of(utf8));
  return g_string_free(key, FALSE);
}

static inline gboolean starts_with_blank(const char *at, const char *end) {
  if ((guint8)*at < 0x80)
    return is_blank((guint8)*at);
  gunichar character = g_utf8_get_char_validated(at, end - at);
  return character == 0xFEFF || (character < 0xFFFF && g_unichar_isspace(character));
}

RsSpan rs_natural_trim(RsSpan utf8) {
  const char *start = utf8.data, *end = start + utf8.length;
  while (start < end && starts_with_blank(start, end))
    start = g_utf8_next_char(start);
  while (start < end) {
    const char *last = (guint8)end[-1] < 0x80 ? end - 1 : g_utf8_find_prev_char(start, end);
    if (!last || !starts_with_blank(last, end))
      break;
    end = last;
  }
  return (RsSpan){start, (gsize)(end - start)};
}
