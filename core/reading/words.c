#include "reading/words.h"

#include "table/values/natural.h"

#define MAX_SOURCE_BYTES 96

typedef enum { GAP, LETTER, DIGIT, ACCENT } Kind;

/* "StartDate" and "XMLDate" are two words each. */
static gboolean starts_word(RsSpan text, gsize i) {
  if (i == 0 || !g_ascii_isupper(text.data[i]))
    return FALSE;
  return g_ascii_islower(text.data[i - 1]) ||
         (g_ascii_isupper(text.data[i - 1]) && i + 1 < text.length &&
          g_ascii_islower(text.data[i + 1]));
}

static gsize space_out(RsSpan text, char *to) {
  gsize length = 0;
  for (gsize i = 0; i < text.length; i++) {
    if (starts_word(text, i))
      to[length++] = ' ';
    to[length++] = text.data[i];
  }
  return length;
}

static Kind get_kind(gunichar character) {
  if (character < 0x80) {
    if (g_ascii_isdigit(character))
      return DIGIT;
    return g_ascii_isalpha(character) ? LETTER : GAP;
  }
  if (g_unichar_ismark(character))
    return ACCENT;
  /* A symbol, such as a tick or an emoji, is a word. */
  GUnicodeType type = g_unichar_type(character);
  return type >= G_UNICODE_CONNECT_PUNCTUATION && type <= G_UNICODE_OPEN_PUNCTUATION ? GAP : LETTER;
}

/* Unicode does not count a stroke as an accent, but people who leave accents out do. */
static gunichar without_stroke(gunichar character) {
  if (character == 0x142)
    return 'l';
  return character == 0xF8 ? 'o' : character;
}

void rs_split_words(RsSpan utf8, RsWords *words) {
  char spaced[2 * MAX_SOURCE_BYTES], folded[4 * MAX_SOURCE_BYTES];
  RsSpan source = {utf8.data, MIN(utf8.length, MAX_SOURCE_BYTES)};
  gsize length =
      rs_natural_fold((RsSpan){spaced, space_out(source, spaced)}, folded, sizeof folded);
  const char *at = folded, *end = folded + (length <= sizeof folded ? length : 0);
  guint used = 0;
  words->n_words = 0;
  for (Kind last = GAP; at < end && used + 4 <= RS_WORDS_BYTES; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    Kind kind = get_kind(character);
    if (kind == ACCENT)
      continue;
    if (kind != GAP && kind != last) {
      if (words->n_words == RS_MAX_WORDS)
        break;
      words->starts[words->n_words++] = (guint8)used;
    }
    if (kind != GAP)
      used += (guint)g_unichar_to_utf8(without_stroke(character), words->text + used);
    last = kind;
  }
  words->starts[words->n_words] = (guint8)used;
  words->is_cut = source.length < utf8.length || (gsize)(at - folded) < length;
}
