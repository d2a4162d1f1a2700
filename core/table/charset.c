#include "table/charset.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#define PIVOT_UNITS 1024
#define HIGH_BITS G_GUINT64_CONSTANT(0x8080808080808080)
#define LOW_BITS G_GUINT64_CONSTANT(0x0101010101010101)

gsize rs_find_accent(RsSpan text) {
  typedef guint64 Words __attribute__((vector_size(16), aligned(1), may_alias));
  gsize at = 0;
  for (; at + 4 * sizeof(Words) <= text.length; at += 4 * sizeof(Words)) {
    const Words *words = (const Words *)(text.data + at);
    Words all = words[0] | words[1] | words[2] | words[3];
    if ((all[0] | all[1]) & HIGH_BITS)
      break;
  }
  while (at < text.length && (guint8)text.data[at] < 0x80)
    at++;
  return at;
}

gboolean rs_is_plain_ascii(RsSpan text) {
  guint64 seen = 0; /* taking 1 from a NUL sets its high bit */
  gsize at = 0;
  for (guint64 word; at + sizeof word <= text.length; at += sizeof word) {
    memcpy(&word, text.data + at, sizeof word);
    seen |= word | (word - LOW_BITS);
  }
  for (; at < text.length; at++)
    seen |= (guint8)(text.data[at] | (text.data[at] - 1));
  return !(seen & HIGH_BITS);
}

struct RsTranscoder {
  const char *charset;
  UConverter *other, *utf8;
  gboolean lost, finished;
  UChar *pivot_from, *pivot_to;
  UChar pivot[PIVOT_UNITS];
};

static void replace_bad_bytes(const void *context, UConverterToUnicodeArgs *arguments,
                              const char *bytes, int32_t length, UConverterCallbackReason reason,
                              UErrorCode *status) {
  if (reason > UCNV_IRREGULAR)
    return;
  ((RsTranscoder *)context)->lost = TRUE;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
}

static void replace_bad_character(const void *context, UConverterFromUnicodeArgs *arguments,
                                  const UChar *units, int32_t length, UChar32 character,
                                  UConverterCallbackReason reason, UErrorCode *status) {
  if (reason > UCNV_IRREGULAR)
    return;
  ((RsTranscoder *)context)->lost = TRUE;
  *status = U_ZERO_ERROR;
  ucnv_cbFromUWriteSub(arguments, 0, status);
}

RsTranscoder *rs_transcoder_new(const char *charset) {
  RsTranscoder *self = g_new0(RsTranscoder, 1);
  UErrorCode status = U_ZERO_ERROR;
  self->charset = charset;
  self->other = ucnv_open(charset, &status);
  self->utf8 = ucnv_open(RS_UTF8, &status);
  self->pivot_from = self->pivot_to = self->pivot;
  ucnv_setToUCallBack(self->other, replace_bad_bytes, self, NULL, NULL, &status);
  ucnv_setFromUCallBack(self->other, replace_bad_character, self, NULL, NULL, &status);
  if (U_FAILURE(status))
    g_error("ICU cannot convert %s: %s", charset, u_errorName(status));
  return self;
}

void rs_transcoder_free(RsTranscoder *transcoder) {
  if (!transcoder)
    return;
  ucnv_close(transcoder->other);
  ucnv_close(transcoder->utf8);
  g_free(transcoder);
}

static gsize convert(RsTranscoder *self, UConverter *from, UConverter *into, RsSpan *text,
                     gboolean at_end, char *to, gsize room) {
  UErrorCode status = U_ZERO_ERROR;
  const char *end = text->data + text->length;
  char *written = to;
  ucnv_convertEx(into, from, &written, to + room, &text->data, end, self->pivot, &self->pivot_from,
                 &self->pivot_to, self->pivot + PIVOT_UNITS, FALSE, (UBool)at_end, &status);
  text->length = (gsize)(end - text->data);
  self->finished = status != U_BUFFER_OVERFLOW_ERROR;
  return (gsize)(written - to);
}

gsize rs_transcoder_run(RsTranscoder *transcoder, RsSpan *text, gboolean at_end, char *to,
                        gsize room) {
  return convert(transcoder, transcoder->other, transcoder->utf8, text, at_end, to, room);
}

/* Opening a converter costs more than converting a cell, so each thread keeps its last one. */
static RsTranscoder *get_thread_transcoder(const char *charset) {
  static GPrivate kept = G_PRIVATE_INIT((GDestroyNotify)rs_transcoder_free);
  RsTranscoder *transcoder = g_private_get(&kept);
  if (!transcoder || transcoder->charset != charset) {
    transcoder = rs_transcoder_new(charset);
    g_private_replace(&kept, transcoder);
  }
  return transcoder;
}

static gboolean append_converted(RsTranscoder *self, UConverter *from, UConverter *into,
                                 RsSpan text, GString *result) {
  self->lost = FALSE;
  for (self->finished = text.length == 0; !self->finished;) {
    gsize start = result->len, room = 2 * text.length + 16;
    g_string_set_size(result, start + room);
    g_string_truncate(result,
                      start + convert(self, from, into, &text, TRUE, result->str + start, room));
  }
  return !self->lost;
}

/* Replaces what is no UTF-8, from `start` on. GLib counts NUL as such. */
static gboolean mend_utf8(GString *text, gsize start) {
  if (g_utf8_validate_len(text->str + start, text->len - start, NULL))
    return TRUE;
  g_autofree char *mended = g_utf8_make_valid(text->str + start, (gssize)(text->len - start));
  g_string_append(g_string_truncate(text, start), mended);
  return FALSE;
}

gboolean rs_charset_to_utf8(const char *charset, RsSpan text, GString *utf8) {
  gsize start = utf8->len;
  gboolean is_ascii = rs_is_plain_ascii(text);
  if (is_ascii || g_str_equal(charset, RS_UTF8)) {
    rs_string_append_span(utf8, text);
    return is_ascii || mend_utf8(utf8, start);
  }
  RsTranscoder *self = get_thread_transcoder(charset);
  gboolean whole = append_converted(self, self->other, self->utf8, text, utf8);
  return (!memchr(text.data, '\0', text.length) || mend_utf8(utf8, start)) && whole;
}

gboolean rs_charset_from_utf8(const char *charset, RsSpan utf8, GString *text) {
  if (g_str_equal(charset, RS_UTF8)) {
    rs_string_append_span(text, utf8);
    return TRUE;
  }
  RsTranscoder *self = get_thread_transcoder(charset);
  return append_converted(self, self->utf8, self->other, utf8, text);
}

gboolean rs_charset_can_be_scanned(const char *charset, char separator) {
  RsTranscoder *self = get_thread_transcoder(charset);
  g_autoptr(GString) bytes = g_string_new(NULL);
  const char marks[] = {'"', '\r', '\n', 'A', separator, '\0'};
  append_converted(self, self->utf8, self->other, rs_span_of(marks), bytes);
  if (!rs_span_equal(rs_span_of(marks), (RsSpan){bytes->str, bytes->len}))
    return FALSE;
  /* East Asian code pages use the bytes from '@' up as second halves of characters. */
  UConverterType type = ucnv_getType(self->other);
  return type == UCNV_UTF8 || ucnv_getMaxCharSize(self->other) == 1 ||
         (type == UCNV_MBCS && separator < '@');
}
