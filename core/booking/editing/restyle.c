/* Each number and word of the cell is given its part, and is then written again with the new value;
 * all between them stays. The result counts only if it reads back as what was meant. */
#include "booking/editing/restyle.h"

#include "booking/editing/cell-layout.h"
#include "table/values/days.h"

#include <math.h>

/* 1 for a leading zero, 0 for none where there could be one, and -1 if the number cannot tell. */
static int tell_padding(const RsCellLayout *layout, RsCellPart part) {
  const RsToken *token = layout->of[part];
  gsize shortest = part == RS_PART_PACKED_TIME ? 3 : 1;
  if (!token || token->text.length == shortest)
    return token ? 0 : -1;
  return token->text.data[0] == '0' ? 1 : -1;
}

static gboolean is_padded(const RsCellLayout *layout, const RsCellStyle *style, RsCellPart part) {
  int padded = tell_padding(layout, part);
  RsCellLayout other;
  for (guint i = 0; padded < 0 && i < style->examples->len; i++)
    if (rs_cell_lay_out(style->examples->pdata[i], style, &other) &&
        !other.of[RS_PART_MONTH_NAME] == !layout->of[RS_PART_MONTH_NAME])
      padded = tell_padding(&other, part);
  if (padded < 0 && (part == RS_PART_DAY || part == RS_PART_MONTH))
    padded = layout->of[RS_PART_MONTH_NAME]
                 ? 0
                 : tell_padding(layout, part == RS_PART_DAY ? RS_PART_MONTH : RS_PART_DAY);
  return padded < 0 ? part != RS_PART_HOUR || !layout->of[RS_PART_MERIDIEM] : padded;
}

static void put_name(GString *text, const RsCellLayout *layout, RsCellPart part, guint value) {
  RsSpan names[] = {layout->of[part]->text, {0}};
  const RsToken *other =
      layout->of[part == RS_PART_MONTH_NAME ? RS_PART_WEEKDAY_NAME : RS_PART_MONTH_NAME];
  if (other)
    names[1] = other->text;
  g_autofree char *name = rs_time_word_vary(
      names[0], names[1], part == RS_PART_MONTH_NAME ? RS_TIME_WORD_MONTH : RS_TIME_WORD_WEEKDAY,
      (int)value);
  g_string_append(text, name ? name : "?");
}

static void put_part(GString *text, const RsCellLayout *layout, const RsCellStyle *style,
                     const RsToken *token, RsMoment moment) {
  const RsCellPart part = layout->parts[token - layout->tokens];
  const RsDate date = rs_date_from_day(moment.day);
  const guint minute = (guint)moment.second / 60 % 60, second = (guint)moment.second % 60;
  const guint hour_of_day = (guint)moment.second / 3600;
  const guint hour = layout->of[RS_PART_MERIDIEM] ? (hour_of_day + 11) % 12 + 1 : hour_of_day;
  const gsize start = text->len, length = token->text.length;
  switch (part) {
  case RS_PART_YEAR:
    g_string_append_printf(text, "%0*u", (int)length, length == 2 ? date.year % 100 : date.year);
    break;
  case RS_PART_MONTH:
  case RS_PART_DAY:
  case RS_PART_HOUR:
    g_string_append_printf(text, "%0*u", is_padded(layout, style, part) ? 2 : 1,
                           part == RS_PART_MONTH ? date.month
                           : part == RS_PART_DAY ? date.day
                                                 : hour);
    break;
  case RS_PART_MINUTE:
  case RS_PART_SECOND:
  case RS_PART_FRACTION:
    g_string_append_printf(text, "%0*u", part == RS_PART_FRACTION ? (int)length : 2,
                           part == RS_PART_MINUTE   ? minute
                           : part == RS_PART_SECOND ? second
                                                    : 0);
    break;
  case RS_PART_PACKED_DATE:
    g_string_append_printf(text, "%04u%02u%02u%02u%02u%02u", date.year, date.month, date.day, hour,
                           minute, second);
    g_string_truncate(text, start + length);
    break;
  case RS_PART_PACKED_TIME:
    g_string_append_printf(text, "%0*u%02u", length > 4 || is_padded(layout, style, part) ? 2 : 1,
                           hour, minute);
    if (length > 4)
      g_string_append_printf(text, "%02u", second);
    break;
  case RS_PART_MERIDIEM:
    rs_string_append_span(text, token->text);
    text->str[start] = (g_ascii_isupper(text->str[start]) ? "AP" : "ap")[hour_of_day >= 12];
    break;
  case RS_PART_MONTH_NAME:
  case RS_PART_WEEKDAY_NAME:
    put_name(text, layout, part,
             part == RS_PART_MONTH_NAME ? date.month : rs_day_get_weekday(moment.day));
    break;
  default:
    rs_string_append_span(text, token->text);
  }
  if (part == RS_PART_HOUR && !layout->of[RS_PART_MINUTE] && (minute || second))
    g_string_append_printf(text, ":%02u", minute);
  if (part == (layout->of[RS_PART_MINUTE] ? RS_PART_MINUTE : RS_PART_HOUR) &&
      !layout->of[RS_PART_SECOND] && second)
    g_string_append_printf(text, ":%02u", second);
}

static char *rewrite(const char *cell, const RsCellLayout *layout, const RsCellStyle *style,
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

static gboolean is_serial(const RsCellLayout *layout) {
  const RsToken *first = layout->tokens;
  return layout->moment.flags & RS_MOMENT_BARE_NUMBER &&
         (first->text.length == 5 ||
          (rs_span_equal(first->text, rs_span_of("0")) && layout->moment.second % 60 == 0 &&
           first[1].kind != RS_TOKEN_END && layout->moment.second >= RS_HOUR));
}

static char *write_unix_time(const RsToken *like, RsMoment moment) {
  return g_strdup_printf("%" G_GINT64_FORMAT "%s", moment.day * RS_DAY + moment.second,
                         like->text.length == 13 ? "000" : "");
}

char *rs_restyle_moment(const char *cell, const RsCellStyle *style, gint64 local,
                        gboolean with_time) {
  RsCellLayout layout;
  if (!rs_cell_lay_out(cell, style, &layout))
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
  if (layout.moment.flags & RS_MOMENT_BARE_NUMBER && moment.flags & RS_MOMENT_HAS_OFFSET)
    return write_unix_time(layout.tokens, moment);
  double days = moment.flags & RS_MOMENT_HAS_DATE ? moment.day + RS_SERIAL_OF_1970 : 0;
  g_autofree char *text = is_serial(&layout)
                              ? write_decimal(days + (double)moment.second / RS_DAY, cell)
                              : rewrite(cell, &layout, style, moment);
  RsMoment back;
  if (rs_cell_style_parse(text, style, &back) && back.day == moment.day &&
      back.second == moment.second && back.offset == moment.offset)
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

static const char *const WEEKDAY_CODES[][7] = {
    {"M", "T", "W", "R", "F", "S", "U"},        {"M", "T", "W", "Th", "F", "Sa", "Su"},
    {"M", "Tu", "W", "Th", "F", "Sa", "Su"},    {"M", "T", "W", "TH", "F", "SA", "SU"},
    {"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"}, {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}};

/* With no `codes`, the names are like `name`. */
static char *join_weekdays(guint weekdays, const char *const *codes, RsSpan name,
                           const char *between) {
  GString *text = g_string_new(NULL);
  for (int day = 0; day < 7; day++) {
    if (!(weekdays >> day & 1))
      continue;
    g_autofree char *word = codes ? g_strdup(codes[day])
                                  : rs_time_word_vary(name, (RsSpan){0}, RS_TIME_WORD_WEEKDAY, day);
    g_string_append(g_string_append(text, text->len ? between : ""), word ? word : "?");
  }
  return g_string_free(text, FALSE);
}

char *rs_restyle_weekdays(const char *cell, guint weekdays) {
  RsToken tokens[RS_MAX_TOKENS] = {0};
  rs_tokenize(rs_span_of(cell), tokens);
  const RsToken *second = tokens + 1;
  while (second->kind == RS_TOKEN_MARK)
    second++;
  const char *gap = tokens->text.data + tokens->text.length;
  g_autofree char *between = second->kind == RS_TOKEN_WORD && tokens[1].mark != '-'
                                 ? g_strndup(gap, (gsize)(second->text.data - gap))
                                 : g_strdup(", ");
  const guint old = rs_weekdays_parse(rs_span_of(cell));
  const gboolean is_name =
      tokens->text.length > 1 && rs_time_word_find(tokens->text, RS_TIME_WORD_WEEKDAY, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(WEEKDAY_CODES); i++) {
    const char *code_gap = second->kind == RS_TOKEN_END ? "" : between;
    g_autofree char *again = join_weekdays(old, WEEKDAY_CODES[i], (RsSpan){0}, code_gap);
    g_autofree char *text = is_name
                                ? join_weekdays(weekdays, NULL, tokens->text, between)
                                : join_weekdays(weekdays, WEEKDAY_CODES[i], (RsSpan){0}, code_gap);
    if ((is_name || g_str_equal(again, cell)) && rs_weekdays_parse(rs_span_of(text)) == weekdays)
      return g_steal_pointer(&text);
  }
  return join_weekdays(weekdays, WEEKDAY_CODES[G_N_ELEMENTS(WEEKDAY_CODES) - 1], (RsSpan){0}, ", ");
}
