/* Delimited text, in any charset. */
#include "table/charset.h"
#include "table/dialect.h"
#include "table/formats/file-format.h"
#include "table/formats/file-kind.h"

/* The charset is named from this much of the file, starting just before the first accent. */
#define SAMPLE_BYTES (256 * RS_KIB)
#define SAMPLE_LEAD 128

const char *rs_text_choose_charset(const char *encoding, RsSpan bytes) {
  const char *wide = rs_charset_detect_wide(bytes);
  if (!encoding)
    return wide ? wide : rs_byte_order_mark_length(bytes) ? RS_UTF8 : NULL;
  const char *named = rs_charset_look_up(encoding);
  /* These two leave the byte order to the file. */
  if (!g_str_equal(named, "UTF-16") && !g_str_equal(named, "UTF-32"))
    return named;
  if (wide && g_str_has_prefix(wide, named))
    return wide;
  return g_str_equal(named, "UTF-16") ? "UTF-16LE" : "UTF-32LE";
}

static gboolean name_charset(RsTableText *text, guint64 first_accent, RsProgress *progress,
                             GError **error) {
  g_autofree char *sample = g_malloc(SAMPLE_BYTES);
  guint64 start = first_accent - MIN(first_accent, SAMPLE_LEAD);
  if (!rs_input_spool(text->input, start + SAMPLE_BYTES, progress, error))
    return FALSE;
  gssize got = rs_input_read(text->input, start, sample, SAMPLE_BYTES, error);
  if (got < 0)
    return FALSE;
  /* Half a character must not count against UTF-8. */
  const char *cut = got == SAMPLE_BYTES ? g_utf8_find_prev_char(sample, sample + got) : NULL;
  RsSpan whole = {sample, (gsize)(cut ? cut - sample : got)};
  g_atomic_pointer_compare_and_exchange(&text->charset, NULL, rs_charset_detect(whole));
  return TRUE;
}

gboolean rs_table_text_watch_for_accents(RsTableText *text, RsSpan piece, guint64 offset,
                                         RsProgress *progress, GError **error) {
  if (g_atomic_pointer_get(&text->charset))
    return TRUE;
  gsize accent = rs_find_accent(piece);
  return accent == piece.length || name_charset(text, offset + accent, progress, error);
}

static RsTextStream *open_stream(RsTableText *text) {
  return text->origin == RS_TEXT_TRANSCODED
             ? rs_text_stream_new_transcoded(text->input, text->charset)
             : rs_text_stream_new_plain(text->input);
}

static void free_text(RsTableText *text) {
  g_free((char *)text->preamble.data);
  g_free(text);
}

static void set_separator(RsTableText *text, char separator) {
  text->separator = separator;
  text->origin = text->charset && !rs_charset_can_be_scanned(text->charset, separator)
                     ? RS_TEXT_TRANSCODED
                     : RS_TEXT_VERBATIM;
}

static RsTableText *open_text(const RsOpening *opening, GError **error) {
  const RsTableOptions *options = opening->options;
  g_autoptr(RsTableText) text = g_new(RsTableText, 1);
  *text = (RsTableText){open_stream, NULL, free_text, opening->input,
                        .charset = rs_text_choose_charset(options->encoding, opening->start)};
  set_separator(text, ',');

  g_autoptr(RsTextStream) stream = open_stream(text);
  g_autofree char *buffer = g_malloc0(RS_START_BYTES + RS_PADDING);
  gssize got = rs_text_stream_read_fully(stream, buffer, RS_START_BYTES, opening->progress, error);
  RsSpan start = {buffer, (gsize)got};
  if (got < 0 || !rs_file_kind_check_text(rs_input_get_name(text->input), start, error) ||
      !rs_table_text_watch_for_accents(text, start, 0, opening->progress, error))
    return NULL;

  RsDialect dialect = rs_dialect_detect(start, start.length < RS_START_BYTES);
  set_separator(text, options->separator ? options->separator : dialect.separator);
  text->preamble =
      (RsSpan){g_memdup2(buffer, dialect.preamble_length + 1), dialect.preamble_length};
  return g_steal_pointer(&text);
}

static gboolean is_text(RsSpan start) {
  return rs_file_kind_of_signature(start) == RS_KIND_TEXT;
}

const RsFileFormat rs_text_format = {is_text, open_text};
