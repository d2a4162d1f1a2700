#include "reading/term-parts.h"

#include "reading/vocabulary.h"

/* "Week 1" has a number, and no length. */
#define FEWEST_WEEKS 2
#define MOST_WEEKS 30
#define JOINTS " ,-:(_"

static guint take_word(const RsWords *words, guint *next, guint *number) {
  RsSpan word = rs_join_words(words, *next, 1);
  *number = 0;
  if (!g_ascii_isdigit(*word.data)) {
    guint meanings = rs_vocabulary_take_term_word(words, next);
    if (meanings & RS_TERM_WORD_NUMBERS)
      *number = (guint)__builtin_ctz(meanings) + 1;
    return meanings;
  }
  ++*next;
  for (gsize i = 0; i < word.length && *number <= MOST_WEEKS; i++)
    *number = 10 * *number + (guint)(word.data[i] - '0');
  return *number && *number <= MOST_WEEKS ? RS_TERM_WORD_NUMBERS : 0;
}

RsTermPart rs_term_part_parse(RsSpan text) {
  const RsTermPart unknown = {RS_TERM_PART_UNKNOWN};
  RsTermPart part = {RS_TERM_PART_WHOLE};
  RsWords words;
  guint seen = 0, n_numbers = 0, latest = 0;
  rs_split_words(text, &words);
  for (guint next = 0, number; next < words.n_words; latest = number) {
    guint meanings = take_word(&words, &next, &number);
    if (!meanings || (meanings & RS_TERM_WORD_WEEK && (latest < FEWEST_WEEKS || part.weeks)))
      return unknown;
    if (meanings & RS_TERM_WORD_WEEK) {
      part.weeks = latest;
      part.number = --n_numbers ? part.number : 0;
    } else if (number && !n_numbers++) {
      part.number = number;
    }
    seen |= meanings;
  }
  gboolean is_whole = (seen & RS_TERM_WORD_WHOLE) != 0;
  if (words.is_cut || n_numbers > !is_whole || part.number > RS_MAX_TERM_PARTS ||
      (seen & RS_TERM_WORD_HALF && part.number - 1 > 1))
    return unknown;
  if (!part.number)
    return is_whole || part.weeks || !words.n_words ? part : unknown;
  part.kind =
      part.weeks || seen & RS_TERM_WORD_HALF ? RS_TERM_PART_MEASURED : RS_TERM_PART_NUMBERED;
  return part;
}

guint64 rs_season_parse(RsSpan name) {
  g_autofree char *text = rs_span_dup(name);
  g_autofree char *words = g_strdelimit(g_strdup(text), "0123456789", ' ');
  const char *digits = text + strcspn(text, "0123456789");
  RsPatternWords season = 0;
  gsize n_digits = strspn(digits, "0123456789");
  if (!rs_vocabulary_read_pattern_words(rs_span_of(words), RS_PATTERN_SEASONS, &season) ||
      !season || season & (season - 1) || n_digits == 1)
    return 0;
  return (guint64)season << 7 | (n_digits ? g_ascii_strtoull(digits, NULL, 10) % 100 + 1 : 0);
}

/* The 2 of "Semester 2" numbers a term, and that of "Summer 2" a part. */
const char *rs_term_name_find_part(const char *name, const char *from, RsSpan *term) {
  for (const char *at = from; *at; at++) {
    if (strchr(JOINTS, *at) || (at > name && !strchr(JOINTS, at[-1])))
      continue;
    RsSpan before = {name, (gsize)(at - name)};
    while (before.length && strchr(JOINTS, name[before.length - 1]))
      before.length--;
    RsTermPartKind kind = rs_term_part_parse(rs_span_of(at)).kind;
    if (kind == RS_TERM_PART_NUMBERED ? rs_season_parse(before) != 0
                                      : kind != RS_TERM_PART_UNKNOWN) {
      *term = before;
      return at;
    }
  }
  return NULL;
}
