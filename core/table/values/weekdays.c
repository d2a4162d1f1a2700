#include "table/values/moment.h"
#include "table/values/time-tokens.h"

enum { MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY, NO_DAY };

typedef struct {
  guint days;
  int last;
  gboolean in_range; /* the next day ends a range that began at `last` */
} List;

static void add_day(List *list, int day) {
  for (int between = list->last; list->in_range && between != day; between = (between + 1) % 7)
    list->days |= 1U << between;
  list->days |= 1U << day;
  list->last = day;
  list->in_range = FALSE;
}

/* The letters of American timetables. T and S each stand for two days, and their place tells
 * which: MTWTF, SMTWTFS. */
static int find_day_of_letter(const List *list, char letter, char next_letter) {
  static const char letters[] = "MTWRFSU";
  const char *found = strchr(letters, g_ascii_toupper(letter));
  if (!found)
    return NO_DAY;
  int day = (int)(found - letters);
  if (day == TUESDAY && (list->last == TUESDAY || list->last == WEDNESDAY))
    return THURSDAY;
  gboolean opens_week = list->last == NO_DAY && next_letter && !strchr("SsUu", next_letter);
  if (day == SATURDAY && (list->last == SATURDAY || opens_week))
    return SUNDAY;
  return day;
}

/* Packed days run in the order of the week, which may open with Sunday. That tells them from
 * ordinary words, and the U of TUWE from Sunday. */
static gboolean may_follow(const List *list, int day) {
  return day != NO_DAY && !(list->days & 1U << day) &&
         (day > list->last || list->last == NO_DAY || list->days == 1U << SUNDAY);
}

/* MWF, TTH, TuTh or MonWed: each day takes the fewest letters that let the rest be read. */
static gboolean add_packed_days(List *list, RsSpan word, char letter_after) {
  for (gsize length = 1; length <= MIN(word.length, 3); length++) {
    RsSpan rest = {word.data + length, word.length - length};
    int day = NO_DAY;
    if (length == 1)
      day = find_day_of_letter(list, word.data[0], rest.length ? rest.data[0] : letter_after);
    else
      rs_time_word_find((RsSpan){word.data, length}, RS_TIME_WORD_WEEKDAY, &day);
    gboolean splits_name =
        rest.length > 0 && g_ascii_isupper(word.data[0]) && g_ascii_islower(rest.data[0]);
    if (splits_name || !may_follow(list, day))
      continue;
    List longer = *list;
    add_day(&longer, day);
    if (rest.length == 0 || add_packed_days(&longer, rest, letter_after)) {
      *list = longer;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean has_only_ascii_letters(RsSpan word) {
  for (gsize i = 0; i < word.length; i++)
    if (!g_ascii_isalpha(word.data[i]))
      return FALSE;
  return TRUE;
}

/* "Monday", or "Mondays". */
static gboolean add_named_day(List *list, RsSpan word) {
  int day;
  gboolean may_be_plural = word.length > 5 && g_ascii_tolower(word.data[word.length - 1]) == 's';
  RsSpan singular = {word.data, word.length - 1};
  if (!rs_time_word_find(word, RS_TIME_WORD_WEEKDAY, &day) &&
      !(may_be_plural && rs_time_word_find(singular, RS_TIME_WORD_WEEKDAY, &day)))
    return FALSE;
  add_day(list, day);
  return TRUE;
}

static gboolean is_word(const RsToken *token, RsTimeWordKind kind) {
  return rs_take_word(&token, kind, NULL);
}

/* The dash in "segunda-feira" joins a word. */
static gboolean is_dash(const RsToken *token) {
  return token->mark == '-' &&
         !(token[1].text.length > 2 && is_word(token + 1, RS_TIME_WORD_FILLER));
}

/* Dashes make ranges in "Mo-Fr" and "Mo-Tu, Th-Fr", but not in "M-W-F" or "M-W----". */
static gboolean has_dashed_ranges(const RsToken *tokens) {
  guint n_dashes = 0;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END; at++) {
    if (at->mark && strchr(",;/&+", at->mark))
      n_dashes = 0;
    else if (is_dash(at) && (++n_dashes > 1 || at == tokens))
      return FALSE;
  }
  return TRUE;
}

static char find_letter_after(const RsToken *token) {
  while ((++token)->kind == RS_TOKEN_MARK)
    continue;
  return token->kind == RS_TOKEN_WORD ? token->text.data[0] : '\0';
}

/* Timetables use M-W and T-Th for two days as often as for three. */
static gboolean is_ambiguous(const RsToken *tokens, guint days) {
  return tokens[0].text.length == 1 && tokens[1].mark == '-' && tokens[2].kind == RS_TOKEN_WORD &&
         tokens[3].kind == RS_TOKEN_END && __builtin_popcount(days) == 3;
}

static gboolean add_word(List *list, const RsToken *token) {
  if (list->last != NO_DAY && token[1].kind != RS_TOKEN_END && is_word(token, RS_TIME_WORD_RANGE) &&
      !is_word(token, RS_TIME_WORD_WEEKDAY)) {
    list->in_range = TRUE;
    return TRUE;
  }
  return add_named_day(list, token->text) ||
         (has_only_ascii_letters(token->text) &&
          add_packed_days(list, token->text, find_letter_after(token))) ||
         is_word(token, RS_TIME_WORD_FILLER);
}

guint rs_weekdays_parse(RsSpan cell) {
  RsToken tokens[RS_MAX_TOKENS];
  List list = {.last = NO_DAY};
  if (!rs_tokenize(cell, tokens))
    return 0;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END; at++)
    if (at->kind == RS_TOKEN_NUMBER || (at->mark && !strchr(",;/&+|._-", at->mark)))
      return 0;

  gboolean dashed_ranges = has_dashed_ranges(tokens);
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END; at++) {
    if (at->kind == RS_TOKEN_WORD && !add_word(&list, at))
      return 0;
    if (dashed_ranges && list.last != NO_DAY && is_dash(at))
      list.in_range = TRUE;
  }
  return list.in_range || is_ambiguous(tokens, list.days) ? 0 : list.days;
}
