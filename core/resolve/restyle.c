/* Each number and word of the cell is given its part, and is then written again with the new value;
 * all between them stays. The result counts only if it reads back as what was meant. */
#include "resolve/restyle.h"

#include "table/clock-text.h"
#include "view/days.h"

#include <math.h>

#define SERIAL_OF_1970 25569

typedef enum {
  OTHER,
  YEAR,
  MONTH,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  FRACTION,
  PACKED_DATE,
  PACKED_TIME,
  MERIDIEM,
  MONTH_NAME,
  WEEKDAY_NAME,
  N_PARTS,
} Part;

typedef struct {
  RsMoment moment;
  RsToken tokens[RS_MAX_TOKENS];
  Part parts[RS_MAX_TOKENS];
  const RsToken *of[N_PARTS];
} Layout;

static gboolean parse(const char *cell, const RsCellStyle *style, RsMoment *moment) {
  RsSpan text = rs_span_of(cell);
  gboolean is_time = style->is_time && rs_moment_parse_time(text, moment) == RS_MOMENT_OK;
  if (is_time && !(moment->flags & RS_MOMENT_HAS_DATE))
    return TRUE;
  return rs_moment_parse_date(text, style->order, moment) == RS_MOMENT_OK;
}

static void assign(Layout *layout, const RsToken *token, Part part) {
  layout->parts[token - layout->tokens] = part;
  layout->of[part] = token;
}

static void assign_clock(Layout *layout, const RsToken *at, const RsToken *end) {
  Part next = HOUR;
  for (; at < end && at->mark != '+' && at->mark != '-'; at++) {
    const RsToken *word = at;
    if (rs_take_literal(&word, "a") || rs_take_literal(&word, "am") ||
        rs_take_literal(&word, "p") || rs_take_literal(&word, "pm")) {
      assign(layout, at, MERIDIEM);
    } else if (next == HOUR && rs_token_count_digits(at) > 2) {
      assign(layout, at, PACKED_TIME);
      next = FRACTION;
    } else if (at->kind == RS_TOKEN_NUMBER && next <= FRACTION) {
      assign(layout, at, next++);
    }
  }
}

/* The last that fits is the month, since "mar" is also a Tuesday. */
static void assign_names(Layout *layout) {
  int value = 0;
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++)
    if (at->kind == RS_TOKEN_WORD && rs_time_word_find(at->text, RS_TIME_WORD_MONTH, &value) &&
        value == (int)rs_date_from_day(layout->moment.day).month)
      layout->of[MONTH_NAME] = at;
  if (layout->of[MONTH_NAME])
    assign(layout, layout->of[MONTH_NAME], MONTH_NAME);
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++)
    if (at->kind == RS_TOKEN_WORD && at != layout->of[MONTH_NAME] &&
        rs_time_word_find(at->text, RS_TIME_WORD_WEEKDAY, &value) &&
        value == (int)rs_day_get_weekday(layout->moment.day))
      assign(layout, at, WEEKDAY_NAME);
}

/* The date's parts that are still to come, given the first. */
static const Part *order_date(const Layout *layout, const RsToken *first, RsDateOrder order) {
  static const Part packed[] = {PACKED_DATE, OTHER}, ymd[] = {YEAR, MONTH, DAY, OTHER},
                    dmy[] = {DAY, MONTH, YEAR, OTHER}, mdy[] = {MONTH, DAY, YEAR, OTHER},
                    yd[] = {YEAR, DAY, OTHER}, dy[] = {DAY, YEAR, OTHER};
  gsize digits = rs_token_count_digits(first);
  if (digits >= 8)
    return packed;
  if (layout->of[MONTH_NAME])
    return digits == 4 ? yd : dy;
  if (digits == 4)
    return ymd;
  return order == RS_DATE_ORDER_MDY && first[1].mark != '.' ? mdy : dmy;
}

static gboolean lay_out(const char *cell, const RsCellStyle *style, Layout *layout) {
  memset(layout, 0, sizeof *layout);
  if (!parse(cell, style, &layout->moment) || !rs_tokenize(rs_span_of(cell), layout->tokens))
    return FALSE;
  gboolean has_date = (layout->moment.flags & RS_MOMENT_HAS_DATE) != 0;
  if (has_date)
    assign_names(layout);
  const Part *date = NULL;
  for (const RsToken *at = layout->tokens; at->kind != RS_TOKEN_END; at++) {
    const RsToken *end = at;
    RsClock clock;
    RsMoment offset = {0};
    RsClockPlace place = date && *date == OTHER ? RS_CLOCK_AFTER_T : RS_CLOCK_AMID_DATE;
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
    if (*date != OTHER && has_date)
      assign(layout, at, *date);
    date += *date != OTHER;
  }
  return TRUE;
}

/* 1 for a leading zero, 0 for none where there could be one, and -1 if the number cannot tell. */
static int tell_padding(const Layout *layout, Part part) {
  const RsToken *token = layout->of[part];
  gsize shortest = part == PACKED_TIME ? 3 : 1;
  if (!token || token->text.length == shortest)
    return token ? 0 : -1;
  return token->text.data[0] == '0' ? 1 : -1;
}

static gboolean is_padded(const Layout *layout, const RsCellStyle *style, Part part) {
  int padded = tell_padding(layout, part);
  Layout other;
  for (guint i = 0; padded < 0 && i < style->examples->len; i++)
    if (lay_out(style->examples->pdata[i], style, &other) &&
        !other.of[MONTH_NAME] == !layout->of[MONTH_NAME])
      padded = tell_padding(&other, part);
  if (padded < 0 && (part == DAY || part == MONTH))
    padded = layout->of[MONTH_NAME] ? 0 : tell_padding(layout, part == DAY ? MONTH : DAY);
  return padded < 0 ? part != HOUR || !layout->of[MERIDIEM] : padded;
}

static void put_name(GString *text, const Layout *layout, Part part, guint value) {
  RsSpan names[] = {layout->of[part]->text, {0}};
  const RsToken *other = layout->of[part == MONTH_NAME ? WEEKDAY_NAME : MONTH_NAME];
  if (other)
    names[1] = other->text;
  g_autofree char *name =
      rs_time_word_vary(names[0], names[1],
                        part == MONTH_NAME ? RS_TIME_WORD_MONTH : RS_TIME_WORD_WEEKDAY, (int)value);
  g_string_append(text, name ? name : "?");
}

static void put_part(GString *text, const Layout *layout, const RsCellStyle *style,
                     const RsToken *token, RsMoment moment) {
  const Part part = layout->parts[token - layout->tokens];
  const RsDate date = rs_date_from_day(moment.day);
  const guint minute = (guint)moment.second / 60 % 60, second = (guint)moment.second % 60;
  const guint hour_of_day = (guint)moment.second / 3600;
  const guint hour = layout->of[MERIDIEM] ? (hour_of_day + 11) % 12 + 1 : hour_of_day;
  const gsize start = text->len, length = token->text.length;
  switch (part) {
  case YEAR:
    g_string_append_printf(text, "%0*u", (int)length, length == 2 ? date.year % 100 : date.year);
    break;
  case MONTH:
  case DAY:
  case HOUR:
    g_string_append_printf(text, "%0*u", is_padded(layout, style, part) ? 2 : 1,
                           part == MONTH ? date.month
                           : part == DAY ? date.day
                                         : hour);
    break;
  case MINUTE:
  case SECOND:
  case FRACTION:
    g_string_append_printf(text, "%0*u", part == FRACTION ? (int)length : 2,
                           part == MINUTE   ? minute
                           : part == SECOND ? second
                                            : 0);
    break;
  case PACKED_DATE:
    g_string_append_printf(text, "%04u%02u%02u%02u%02u%02u", date.year, date.month, date.day, hour,
                           minute, second);
    g_string_truncate(text, start + length);
    break;
  case PACKED_TIME:
    g_string_append_printf(text, "%0*u%02u", length > 4 || is_padded(layout, style, part) ? 2 : 1,
                           hour, minute);
    if (length > 4)
      g_string_append_printf(text, "%02u", second);
    break;
  case MERIDIEM:
    rs_string_append_span(text, token->text);
    text->str[start] = (g_ascii_isupper(text->str[start]) ? "AP" : "ap")[hour_of_day >= 12];
    break;
  case MONTH_NAME:
  case WEEKDAY_NAME:
    put_name(text, layout, part, part == MONTH_NAME ? date.month : rs_day_get_weekday(moment.day));
    break;
  default:
    rs_string_append_span(text, token->text);
  }
  if (part == HOUR && !layout->of[MINUTE] && (minute || second))
    g_string_append_printf(text, ":%02u", minute);
  if (part == (layout->of[MINUTE] ? MINUTE : HOUR) && !layout->of[SECOND] && second)
    g_string_append_printf(text, ":%02u", second);
}

static char *rewrite(const char *cell, const Layout *layout, const RsCellStyle *style,
                     RsMoment moment) {
  GString *text = g_string_new(NULL);
  for (const RsToken *token = layout->tokens; token->kind != RS_TOKEN_END; token++) {
    g_string_append_len(text, cell, token->text.data - cell);
    put_part(text, layout, style, token, moment);
    cell = token->text.data + token->text.length;
  }
  if (moment.flags & ~layout->moment.flags & RS_MOMENT_HAS_TIME) {
    char clock[RS_MOMENT_TEXT_MAX];
    moment.flags = RS_MOMENT_HAS_TIME;
    g_string_append_len(g_string_append_c(text, ' '), clock,
                        rs_moment_format(&moment, clock) - clock);
  }
  return g_string_free(g_string_append(text, cell), FALSE);
}

/* With no needless zeros, and with a decimal comma if `like` has one. */
static char *write_decimal(double number, const char *like) {
  char *text =
      g_ascii_formatd(g_malloc(G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE, "%.8f", number);
  char *end = text + strlen(text);
  while (end[-1] == '0')
    end--;
  end[end[-1] == '.' ? -1 : 0] = '\0';
  return strchr(like, ',') ? g_strdelimit(text, ".", ',') : text;
}

static gboolean is_serial(const Layout *layout) {
  const RsToken *first = layout->tokens;
  return layout->moment.flags & RS_MOMENT_BARE_NUMBER &&
         (first->text.length == 5 ||
          (rs_span_equal(first->text, rs_span_of("0")) && layout->moment.second % 60 == 0 &&
           first[1].kind != RS_TOKEN_END && layout->moment.second >= RS_HOUR));
}

char *rs_restyle_moment(const char *cell, const RsCellStyle *style, gint64 local,
                        gboolean with_time) {
  Layout layout;
  if (!lay_out(cell, style, &layout))
    return g_strdup(cell);
  RsMoment moment = layout.moment;
  moment.flags &= RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME | RS_MOMENT_HAS_OFFSET;
  if (moment.flags & RS_MOMENT_HAS_DATE)
    moment.day = rs_day_of(local);
  if (with_time)
    moment.second = (gint32)(local - rs_floor_to(local, RS_DAY));
  if (moment.day == layout.moment.day && moment.second == layout.moment.second)
    return g_strdup(cell);
  moment.flags |= moment.second ? RS_MOMENT_HAS_TIME : 0;
  double days = moment.flags & RS_MOMENT_HAS_DATE ? moment.day + SERIAL_OF_1970 : 0;
  g_autofree char *text = is_serial(&layout)
                              ? write_decimal(days + (double)moment.second / RS_DAY, cell)
                              : rewrite(cell, &layout, style, moment);
  RsMoment back;
  if (parse(text, style, &back) && back.day == moment.day && back.second == moment.second &&
      back.offset == moment.offset)
    return g_steal_pointer(&text);
  char iso[RS_MOMENT_TEXT_MAX];
  return g_strndup(iso, (gsize)(rs_moment_format(&moment, iso) - iso));
}

static char *write_clock_length(const char *cell, gint64 seconds) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%0*" G_GINT64_FORMAT ":%02d", cell[0] == '0' && cell[1] != ':' ? 2 : 1,
                  seconds / RS_HOUR, (int)(seconds / 60 % 60));
  if (seconds % 60 || strchr(cell, ':') != strrchr(cell, ':'))
    g_string_append_printf(text, ":%02d", (int)(seconds % 60));
  return g_string_free(text, FALSE);
}

char *rs_restyle_duration(const char *cell, gint64 old_seconds, gint64 seconds) {
  const char *number = cell + strcspn(cell, "0123456789.,");
  const char *rest = number + strspn(number, "0123456789.,");
  g_autofree char *digits = g_strdelimit(g_strndup(number, (gsize)(rest - number)), ",", '.');
  double amount = g_ascii_strtod(digits, NULL);
  if (amount <= 0 || strpbrk(rest, "0123456789"))
    return write_clock_length(cell, seconds);
  gint64 unit = MAX(llround((double)old_seconds / amount), 1);
  g_autofree char *scaled = write_decimal((double)seconds / (double)unit, cell);
  g_autofree char *text = g_strdup_printf("%.*s%s%s", (int)(number - cell), cell, scaled, rest);
  RsDuration back;
  if (seconds * 100 % unit == 0 &&
      rs_duration_parse(rs_span_of(text), unit, &back) == RS_MOMENT_OK && back.seconds == seconds)
    return g_steal_pointer(&text);
  return write_clock_length(cell, seconds);
}
