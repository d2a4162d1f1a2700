/* The one place where charsets are named and converted, both by ICU. A name that comes from here
 * lasts for ever. */
#pragma once

#include "base/bytes.h"

#define RS_UTF8 "UTF-8"
#define RS_WESTERN "windows-1252"

/* Of the mark that UTF-8 text starts with, or 0. */
static inline gsize rs_byte_order_mark_length(RsSpan text) {
  return text.length >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* The index of the first byte beyond ASCII, or the length. */
gsize rs_find_accent(RsSpan text);
/* Whether text reads the same in every charset that rows are kept in, and holds no NUL. */
gboolean rs_is_plain_ascii(RsSpan text);

/* The usual name of a charset that the user named, or NULL if there is none such. */
const char *rs_charset_look_up(const char *name);
/* Names the kind of UTF-16 or UTF-32 that a file starts in, or returns NULL. */
const char *rs_charset_detect_wide(RsSpan head);
/* Names the charset of other text from its lines that hold accents. */
const char *rs_charset_detect(RsSpan text);
/* Whether the bytes of `separator`, quotes and line ends always mean those characters. */
gboolean rs_charset_can_be_scanned(const char *charset, char separator);

/* Both append, and return FALSE if something was lost. Any thread may call them. */
gboolean rs_charset_to_utf8(const char *charset, RsSpan text, GString *utf8);
gboolean rs_charset_from_utf8(const char *charset, RsSpan utf8, GString *text);

/* Makes UTF-8 of text that comes in pieces. */
typedef struct RsTranscoder RsTranscoder;

RsTranscoder *rs_transcoder_new(const char *charset);
void rs_transcoder_free(RsTranscoder *transcoder);
/* Takes what it can from the front of `text`, and returns how many bytes it wrote. */
gsize rs_transcoder_run(RsTranscoder *transcoder, RsSpan *text, gboolean at_end, char *to,
                        gsize room);
