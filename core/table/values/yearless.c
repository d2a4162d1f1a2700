/* A year is put where it would belong, and the reader of dates judges the outcome. */
#include "table/values/yearless.h"

#include "table/values/time-tokens.h"

#define MAX_CELL_BYTES 64
/* "Mon., the 3rd of March" ends within so many tokens. */
#define MAX_DATE_TOKENS 8

/* "9.30" is rather a time, and "3-14" a range, unless a weekday stands before them. */
static gboolean find_place(const RsToken *tokens, const RsToken *last, RsSpan cell,
                           RsYearless *yearless) {
  char mark = (char)(last > tokens + 1 && last[-2].kind == RS_TOKEN_NUMBER ? last[-1].mark : 0);
  gboolean is_numeric = last->kind == RS_TOKEN_NUMBER && mark && strchr("/-.", mark);
  gboolean has_last_dot = is_numeric && mark == '.' && last[1].mark == '.';
  if (last->kind == RS_TOKEN_MARK ||
      (is_numeric && mark != '/' && !has_last_dot && yearless->weekday < 0))
    return FALSE;
  last += has_last_dot;
  yearless->at = (gsize)(last->text.data + last->text.length - cell.data);
  yearless->joint = (char)(has_last_dot ? 0 : is_numeric ? mark : ' ');
  return TRUE;
}

static int find_weekday(const RsToken *tokens) {
  int weekday;
  /* "Mar" is a Tuesday in Spanish. */
  return rs_take_word(&tokens, RS_TIME_WORD_WEEKDAY, &weekday) &&
                 !rs_time_word_find(tokens[-1].text, RS_TIME_WORD_MONTH, NULL)
             ? weekday
             : -1;
}

gboolean rs_yearless_parse(RsSpan cell, RsDateOrder order, RsYearless *yearless) {
  RsToken tokens[RS_MAX_TOKENS];
  RsMoment moment;
  if (cell.length > MAX_CELL_BYTES || !rs_tokenize(cell, tokens) || tokens->kind == RS_TOKEN_END ||
      rs_moment_parse_date(cell, order, &moment) != RS_MOMENT_UNREADABLE)
    return FALSE;
  yearless->weekday = find_weekday(tokens);
  g_autoptr(GString) whole = g_string_sized_new(MAX_CELL_BYTES + 8);
  for (const RsToken *last = tokens + 1;
       last->kind != RS_TOKEN_END && last < tokens + MAX_DATE_TOKENS; last++) {
    if (!find_place(tokens, last, cell, yearless))
      continue;
    rs_yearless_complete(cell, yearless, RS_ANY_YEAR, g_string_truncate(whole, 0));
    if (rs_moment_parse_date((RsSpan){whole->str, whole->len}, order, &moment) != RS_MOMENT_OK)
      continue;
    yearless->date = rs_date_from_day(moment.day);
    yearless->flags = moment.flags;
    return yearless->date.year == RS_ANY_YEAR;
  }
  return FALSE;
}

void rs_yearless_complete(RsSpan cell, const RsYearless *yearless, guint year, GString *text) {
  g_string_append_len(text, cell.data, (gssize)yearless->at);
  if (yearless->joint)
    g_string_append_c(text, yearless->joint);
  for (guint unit = 1000; unit; unit /= 10)
    g_string_append_c(text, (char)('0' + year / unit % 10));
  g_string_append_len(text, cell.data + yearless->at, (gssize)(cell.length - yearless->at));
}

gboolean rs_yearless_fits(const RsYearless *yearless, guint year) {
  RsDate date = {year, yearless->date.month, yearless->date.day};
  return rs_date_is_valid(date) &&
         (yearless->weekday < 0 ||
          rs_day_get_weekday(rs_date_to_day(date)) == (guint)yearless->weekday);
}
