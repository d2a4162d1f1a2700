#include "table/values/time-tokens.h"

#define MINUS_SIGN 0x2212
#define CURLY_APOSTROPHE 0x2019
#define OTHER_MARK '?'

typedef struct {
  RsTokenKind kind; /* RS_TOKEN_END for a blank */
  char mark;
  gsize length; /* 0 if the bytes are not UTF-8 */
} Character;

static Character read_wide_character(const char *at, const char *end) {
  gunichar wide = g_utf8_get_char_validated(at, end - at);
  if (!g_unichar_validate(wide))
    return (Character){0};
  gsize length = (gsize)g_unichar_to_utf8(wide, NULL);
  GUnicodeType type = g_unichar_type(wide);
  /* Web pages and Windows leave unseen direction marks around the parts of a date. */
  if (g_unichar_isspace(wide) || type == G_UNICODE_FORMAT)
    return (Character){RS_TOKEN_END, 0, length};
  if (g_unichar_isalpha(wide) || g_unichar_ismark(wide))
    return (Character){RS_TOKEN_WORD, 0, length};
  if (type == G_UNICODE_DASH_PUNCTUATION || wide == MINUS_SIGN)
    return (Character){RS_TOKEN_MARK, '-', length};
  return (Character){RS_TOKEN_MARK, wide == CURLY_APOSTROPHE ? '\'' : OTHER_MARK, length};
}

static inline Character read_character(const char *at, const char *end) {
  if (g_ascii_isdigit(*at))
    return (Character){RS_TOKEN_NUMBER, 0, 1};
  if (g_ascii_isalpha(*at))
    return (Character){RS_TOKEN_WORD, 0, 1};
  if (g_ascii_isspace(*at))
    return (Character){RS_TOKEN_END, 0, 1};
  if ((guint8)*at >= 0x80)
    return read_wide_character(at, end);
  return (Character){RS_TOKEN_MARK, (char)(*at ? *at : OTHER_MARK), 1};
}

static const char *find_end_of_run(const char *at, const char *end, RsTokenKind kind) {
  while (at < end) {
    Character next = read_character(at, end);
    gboolean joins_word = kind == RS_TOKEN_WORD && next.mark == '\'' && at + next.length < end &&
                          g_ascii_isalpha(at[next.length]); /* o'clock */
    if (next.kind != kind && !joins_word)
      break;
    at += next.length;
  }
  return at;
}

gboolean rs_tokenize(RsSpan cell, RsToken tokens[RS_MAX_TOKENS]) {
  gsize count = 0;
  gboolean after_space = FALSE;
  for (gsize done = 0; done < cell.length;) {
    const char *start = cell.data + done, *end = cell.data + cell.length;
    Character first = read_character(start, end);
    gsize length = first.length;
    if (length == 0 || count == RS_MAX_TOKENS - 1)
      return FALSE;
    if (first.kind == RS_TOKEN_NUMBER || first.kind == RS_TOKEN_WORD)
      length = (gsize)(find_end_of_run(start + length, end, first.kind) - start);
    if (first.kind != RS_TOKEN_END)
      tokens[count++] = (RsToken){first.kind, after_space, first.mark, {start, length}};
    after_space = first.kind == RS_TOKEN_END;
    done += length;
  }
  tokens[count] = (RsToken){RS_TOKEN_END};
  return TRUE;
}

guint rs_token_get_digits(const RsToken *token, gsize start, gsize count) {
  guint number = 0;
  for (gsize i = start; i < start + count; i++)
    number = number * 10 + (guint)(token->text.data[i] - '0');
  return number;
}

double rs_token_get_fraction(const RsToken *token) {
  gsize count = MIN(token->text.length, 9);
  guint scale = 1;
  for (gsize i = 0; i < count; i++)
    scale *= 10;
  return (double)rs_token_get_digits(token, 0, count) / scale;
}

static gboolean advance_if(const RsToken **at, gboolean matches) {
  if (matches)
    ++*at;
  return matches;
}

gboolean rs_take_number(const RsToken **at, gsize min_digits, gsize max_digits, guint *number) {
  gsize digits = rs_token_count_digits(*at);
  if (digits < min_digits || digits > max_digits)
    return FALSE;
  *number = rs_token_get_digits((*at)++, 0, digits);
  return TRUE;
}

const RsToken *rs_take_decimals(const RsToken **at) {
  const RsToken *digits = *at;
  if (digits->after_space || !rs_take_mark(&digits, ".,") || digits->kind != RS_TOKEN_NUMBER ||
      digits->after_space)
    return NULL;
  *at = digits + 1;
  return digits;
}

gboolean rs_take_literal(const RsToken **at, const char *word) {
  RsSpan text = (*at)->text;
  return advance_if(at, (*at)->kind == RS_TOKEN_WORD && text.length == strlen(word) &&
                            g_ascii_strncasecmp(text.data, word, text.length) == 0);
}

gboolean rs_take_word(const RsToken **at, RsTimeWordKind kind, int *value) {
  return advance_if(at,
                    (*at)->kind == RS_TOKEN_WORD && rs_time_word_find((*at)->text, kind, value));
}
