#include "table/charset.h"

#include "table/quotes.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#define SAMPLE_BYTES (16 * RS_KIB)
/* What ICU gives a charset in which the bytes are merely legal. */
#define NO_EVIDENCE 10

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UCharsetDetector, ucsdet_close)

const char *rs_charset_look_up(const char *name) {
  UErrorCode status = U_ZERO_ERROR;
  ucnv_close(ucnv_open(name, &status));
  const char *usual = ucnv_getStandardName(name, "MIME", &status);
  if (!usual)
    usual = ucnv_getStandardName(name, "IANA", &status);
  if (U_FAILURE(status))
    return NULL;
  /* As browsers do: files that claim the one are nearly always the other, which holds it. */
  return g_intern_string(!usual ? name : g_str_equal(usual, "ISO-8859-1") ? RS_WESTERN : usual);
}

static gboolean is_wide(const char *charset) {
  return g_str_has_prefix(charset, "UTF-16") || g_str_has_prefix(charset, "UTF-32");
}

static gboolean extends_ascii(const char *charset) {
  return rs_charset_can_be_scanned(charset, ',');
}

/* ICU's best match among the charsets that are possible. */
static const char *ask_icu(RsSpan sample, gboolean (*is_possible)(const char *charset)) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t n_matches = 0;
  g_autoptr(UCharsetDetector) detector = ucsdet_open(&status);
  ucsdet_setText(detector, sample.data, (int32_t)sample.length, &status);
  const UCharsetMatch **matches = ucsdet_detectAll(detector, &n_matches, &status);
  for (int32_t i = 0; U_SUCCESS(status) && i < n_matches; i++) {
    const char *charset = rs_charset_look_up(ucsdet_getName(matches[i], &status));
    if (charset && ucsdet_getConfidence(matches[i], &status) > NO_EVIDENCE && is_possible(charset))
      return charset;
  }
  return NULL;
}

const char *rs_charset_detect_wide(RsSpan head) {
  UErrorCode status = U_ZERO_ERROR;
  const char *marked = ucnv_detectUnicodeSignature(head.data, (int32_t)head.length, NULL, &status);
  if (marked)
    return is_wide(marked) ? rs_charset_look_up(marked) : NULL;

  /* Separators, digits and line ends all bring a NUL, and ICU looks at only a few characters. */
  gsize n_nuls = 0, first = 0;
  for (gsize i = head.length; i-- > 0;)
    if (!head.data[i]) {
      n_nuls++;
      first = i / 4 * 4;
    }
  if (n_nuls < 2 || n_nuls < head.length / 32)
    return NULL;
  return ask_icu((RsSpan){head.data + first, MIN(head.length - first, RS_KIB)}, is_wide);
}

static GString *collect_lines_with_accents(RsSpan text) {
  GString *lines = g_string_new(NULL);
  for (gsize at = 0; lines->len < SAMPLE_BYTES;) {
    gsize start = at + rs_find_accent((RsSpan){text.data + at, text.length - at}), end = start;
    if (start == text.length)
      break;
    while (start > at && !rs_is_line_end(text.data[start - 1]))
      start--;
    while (end < text.length && !rs_is_line_end(text.data[end]))
      end++;
    rs_string_append_span(lines, (RsSpan){text.data + start, end - start});
    g_string_append_c(lines, '\n');
    at = end;
  }
  return lines;
}

const char *rs_charset_detect(RsSpan text) {
  g_autoptr(GString) lines = collect_lines_with_accents(text);
  for (gsize i = 0; i < lines->len; i++)
    if (!lines->str[i])
      lines->str[i] = ' ';
  if (g_utf8_validate_len(lines->str, lines->len, NULL))
    return RS_UTF8;
  const char *charset = ask_icu((RsSpan){lines->str, lines->len}, extends_ascii);
  return charset ? charset : RS_WESTERN;
}
