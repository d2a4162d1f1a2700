#include "booking/editing/cell-layout.h"

#include "table/values/clock-text.h"

gboolean rs_cell_style_parse(const char *cell, const RsCellStyle *style, RsMoment *moment) {
  RsSpan text = rs_span_of(cell);
  gboolean is_time = style->is_time && rs_moment_parse_time(text, moment) == RS_MOMENT_OK;
  if (is_time && !(moment->flags & RS_MOMENT_HAS_DATE))
    return TRUE;
  return rs_moment_parse_date(text, style->order, moment) == RS_MOMENT_OK;
}

static void assign(RsCellLayout *layout, const RsToken *token, RsCellPart part) {
  layout->parts[token - layout->tokens] = part;
  layout->of[part] = token;
}

static void assign_clock(RsCellLayout *layout, const RsToken *at, const RsToken *end) {
  RsCellPart next = RS_PART_HOUR;
  for (; at < end && at->mark != '+' && at->mark != '-'; at++) {
    const RsToken *word = at;
    if (rs_take_literal(&word, "a") || rs_take_literal(&word, "am") ||
        rs_take_literal(&word, "p") || rs_take_literal(&word, "pm")) {
      assign(layout, at, RS_PART_MERIDIEM);
    } else if (next == RS_PART_HOUR && rs_token_count_digits(at) > 2) {
      assign(layout, at, RS_PART_PACKED_TIME);
      next = RS_PART_FRACTION;
    } else if (at->kind == RS_TOKEN_NUMBER && next <= RS_PART_FRACTION) {
      assign(layout, at, next++);
    }
  }
}

/* The last that fits is the month, since "mar" is also a Tuesday. */
static void assign_names(RsCellLayout *layout) {
  int value = 0;
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++)
    if (at->kind == RS_TOKEN_WORD && rs_time_word_find(at->text, RS_TIME_WORD_MONTH, &value) &&
        value == (int)rs_date_from_day(layout->moment.day).month)
      layout->of[RS_PART_MONTH_NAME] = at;
  if (layout->of[RS_PART_MONTH_NAME])
    assign(layout, layout->of[RS_PART_MONTH_NAME], RS_PART_MONTH_NAME);
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++)
    if (at->kind == RS_TOKEN_WORD && at != layout->of[RS_PART_MONTH_NAME] &&
        rs_time_word_find(at->text, RS_TIME_WORD_WEEKDAY, &value) &&
        value == (int)rs_day_get_weekday(layout->moment.day))
      assign(layout, at, RS_PART_WEEKDAY_NAME);
}

/* The date's parts that are still to come, given the first. */
static const RsCellPart *order_date(const RsCellLayout *layout, const RsToken *first,
                                    RsDateOrder order) {
  static const RsCellPart packed[] = {RS_PART_PACKED_DATE, RS_PART_OTHER},
                          ymd[] = {RS_PART_YEAR, RS_PART_MONTH, RS_PART_DAY, RS_PART_OTHER},
                          dmy[] = {RS_PART_DAY, RS_PART_MONTH, RS_PART_YEAR, RS_PART_OTHER},
                          mdy[] = {RS_PART_MONTH, RS_PART_DAY, RS_PART_YEAR, RS_PART_OTHER},
                          yd[] = {RS_PART_YEAR, RS_PART_DAY, RS_PART_OTHER},
                          dy[] = {RS_PART_DAY, RS_PART_YEAR, RS_PART_OTHER};
  gsize digits = rs_token_count_digits(first);
  if (digits >= 8)
    return packed;
  if (layout->of[RS_PART_MONTH_NAME])
    return digits == 4 ? yd : dy;
  if (digits == 4)
    return ymd;
  return order == RS_DATE_ORDER_MDY && first[1].mark != '.' ? mdy : dmy;
}

gboolean rs_cell_lay_out(const char *cell, const RsCellStyle *style, RsCellLayout *layout) {
  memset(layout, 0, sizeof *layout);
  if (!rs_cell_style_parse(cell, style, &layout->moment) ||
      !rs_tokenize(rs_span_of(cell), layout->tokens))
    return FALSE;
  gboolean has_date = (layout->moment.flags & RS_MOMENT_HAS_DATE) != 0;
  if (has_date)
    assign_names(layout);
  const RsCellPart *date = NULL;
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++) {
    const RsToken *end = at;
    RsClock clock;
    RsMoment offset = {0};
    RsClockPlace place = date && *date == RS_PART_OTHER ? RS_CLOCK_AFTER_T : RS_CLOCK_AMID_DATE;
    if (at->kind != RS_TOKEN_NUMBER)
      continue;
    if (rs_take_clock(&end, place, &clock, &offset) ||
        (!has_date && !date && rs_take_clock(&end, RS_CLOCK_ALONE, &clock, &offset) &&
         end->kind == RS_TOKEN_END)) {
      assign_clock(layout, at, end);
      at = end - 1;
      continue;
    }
    date = date ? date : order_date(layout, at, style->order);
    if (*date != RS_PART_OTHER && has_date)
      assign(layout, at, *date);
    date += *date != RS_PART_OTHER;
  }
  return TRUE;
}
