#include "table/formats/xlsx/number-format.h"

#include "table/csv-cell.h"
#include "table/formats/xlsx/number-label.h"
#include "table/values/moment.h"

#include <math.h>

/* That of 9999-12-31. */
#define LAST_SERIAL 2958465
#define MAX_PADDING 30
#define EXACT_DIGITS 15

RsNumberFormat rs_number_format_get_built_in(gint64 id) {
  /* 27 to 36 and 50 to 58 are East Asian, and 71 to 81 are Thai. */
  static const struct {
    gint64 first, last;
    RsNumberFormat format;
  } ranges[] = {
      {2, 2, {.decimals = 2}},
      {4, 4, {.decimals = 2}},
      {14, 17, {RS_SHOWN_AS_DATE}},
      {18, 21, {RS_SHOWN_AS_TIME}},
      {22, 22, {RS_SHOWN_AS_DATE_AND_TIME}},
      {32, 33, {RS_SHOWN_AS_TIME}},
      {27, 36, {RS_SHOWN_AS_DATE}},
      {46, 46, {RS_SHOWN_AS_DURATION}},
      {45, 47, {RS_SHOWN_AS_TIME}},
      {50, 58, {RS_SHOWN_AS_DATE}},
      {77, 77, {RS_SHOWN_AS_DATE_AND_TIME}},
      {79, 79, {RS_SHOWN_AS_DURATION}},
      {75, 80, {RS_SHOWN_AS_TIME}},
      {71, 81, {RS_SHOWN_AS_DATE}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++)
    if (id >= ranges[i].first && id <= ranges[i].last)
      return ranges[i].format;
  return (RsNumberFormat){0};
}

/* The first section of a format code, in lower case, without its literal text, colours and
 * locales. An elapsed unit such as [h] becomes '['. */
static char *get_format_letters(const char *code) {
  GString *letters = g_string_new(NULL);
  for (const char *at = code; *at && *at != ';'; at += *at != '\0') {
    if (*at == '"') {
      at += 1 + strcspn(at + 1, "\"");
    } else if (*at == '[') {
      gsize length = strcspn(at + 1, "]");
      if (length && strspn(at + 1, "hHmMsS") == length)
        g_string_append_c(letters, '[');
      at += 1 + length;
    } else if (strchr("\\_*", *at)) {
      at++;
    } else {
      g_string_append_c(letters, g_ascii_tolower(*at));
    }
  }
  return g_string_free(letters, FALSE);
}

static RsNumberFormat parse_padding(const char *code, const char *letters) {
  RsNumberFormat format = {.label = rs_number_label_parse(code)};
  if (strpbrk(letters, "e%/"))
    return format;
  guint8 *count = &format.digits;
  for (const char *at = letters; *at; at++) {
    if (*at == '.')
      count = &format.decimals;
    *count += *at == '0' && *count < MAX_PADDING;
  }
  return format;
}

RsNumberFormat rs_number_format_parse(const char *code) {
  g_autofree char *letters = get_format_letters(code);
  if (strchr(letters, '['))
    return (RsNumberFormat){RS_SHOWN_AS_DURATION};
  gboolean has_time = strpbrk(letters, "hs") != NULL;
  gboolean has_date = strpbrk(letters, "dy") || (!has_time && strchr(letters, 'm'));
  /* Outside a date or a time, digits come before any such letter: 0.0 m, or # days. */
  if ((!has_date && !has_time) || strcspn(letters, "0#?") < strcspn(letters, "dymhs") ||
      strstr(letters, "general") || strstr(letters, "standard"))
    return parse_padding(code, letters);
  if (!has_time)
    return (RsNumberFormat){RS_SHOWN_AS_DATE};
  return (RsNumberFormat){has_date ? RS_SHOWN_AS_DATE_AND_TIME : RS_SHOWN_AS_TIME};
}

static void append_moment(const RsMoment *moment, GString *text) {
  char written[RS_MOMENT_TEXT_MAX];
  g_string_append_len(text, written, rs_moment_format(moment, written) - written);
}

static void append_duration(gint64 seconds, GString *text) {
  g_string_append_printf(text, "%d:%02d", (int)(seconds / RS_HOUR), (int)(seconds / 60 % 60));
  if (seconds % 60)
    g_string_append_printf(text, ":%02d", (int)(seconds % 60));
}

/* A part that the format hides is written all the same if it holds anything. */
static void append_serial(RsShownAs shown_as, gboolean from_1904, gint64 seconds, GString *text) {
  gint32 serial = (gint32)(seconds / RS_DAY);
  RsMoment moment = {.second = (gint32)(seconds % RS_DAY), .flags = RS_MOMENT_HAS_TIME};
  if (shown_as == RS_SHOWN_AS_TIME && seconds == RS_DAY) {
    moment.second = RS_DAY;
  } else if (serial > (shown_as == RS_SHOWN_AS_TIME)) {
    moment.day = serial - RS_SERIAL_OF_1970 +
                 (from_1904 ? RS_DAYS_TO_1904 : serial < RS_SERIAL_OF_MARCH_1900);
    moment.flags = RS_MOMENT_HAS_DATE;
    if (moment.second || shown_as != RS_SHOWN_AS_DATE)
      moment.flags |= RS_MOMENT_HAS_TIME;
  }
  append_moment(&moment, text);
}

static void append_zeros(GString *text, gsize present, gsize wanted) {
  for (; present < wanted; present++)
    g_string_append_c(text, '0');
}

static void append_padded(RsNumberFormat format, const char *number, GString *text) {
  if (*number == '-')
    g_string_append_c(text, *number++);
  gsize digits = strcspn(number, ".");
  append_zeros(text, digits, format.digits);
  g_string_append(text, number);
  if (format.decimals && !number[digits])
    g_string_append_c(text, '.');
  append_zeros(text, number[digits] ? strlen(number + digits + 1) : 0, format.decimals);
}

static gsize count_digits(const char *text) {
  gsize count = 0;
  while (g_ascii_isdigit(text[count]))
    count++;
  return count;
}

/* Quicker than strtod(), and far closer than a second. Returns -1 unless it is digits and a point.
 */
static double read_plain_serial(const char *number) {
  double value = 0, scale = 1;
  gsize digits = count_digits(number), decimals = 0;
  if (number[digits] == '.')
    decimals = 1 + count_digits(number + digits + 1);
  if (!digits || digits > EXACT_DIGITS || number[digits + decimals])
    return -1;
  for (gsize i = 0; i < digits; i++)
    value = value * 10 + (number[i] - '0');
  for (gsize i = 1; i < MIN(decimals, 11); i++) {
    value = value * 10 + (number[digits + i] - '0');
    scale *= 10;
  }
  return value / scale;
}

static gboolean read_number(const char *number, double *value) {
  char *end;
  *value = g_ascii_strtod(number, &end);
  return end > number && !*end && isfinite(*value);
}

static gboolean append_number(RsNumberFormat format, const char *number, GString *text) {
  /* A whole number keeps every digit, as it may be a reference. */
  if (!number[count_digits(number)]) {
    append_padded(format, number, text);
    return TRUE;
  }
  double value;
  if (!read_number(number, &value))
    return FALSE;
  char shown[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(shown, sizeof shown, "%." G_STRINGIFY(EXACT_DIGITS) "G", value + 0.0);
  append_padded(strchr(shown, 'E') ? (RsNumberFormat){0} : format, shown, text);
  return TRUE;
}

G_GNUC_NO_INLINE static gboolean append_labelled(RsNumberFormat format, const char *number,
                                                 GString *text) {
  g_autoptr(GString) digits = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);
  if (!append_number(format, number, digits))
    return FALSE;
  rs_number_label_apply(format.label, digits->str, cell);
  rs_csv_append_cell(text, (RsSpan){cell->str, cell->len}, ',', RS_CSV_AS_IT_IS);
  return TRUE;
}

gboolean rs_number_format_apply(RsNumberFormat format, gboolean from_1904, const char *number,
                                GString *text) {
  if (format.shown_as == RS_SHOWN_AS_NUMBER)
    return format.label ? append_labelled(format, number, text)
                        : append_number(format, number, text);
  double serial = read_plain_serial(number);
  if (serial < 0 && !read_number(number, &serial))
    return FALSE;
  double seconds = serial * RS_DAY + 0.5;
  if (seconds < 0 || seconds >= (LAST_SERIAL + 1.0 - from_1904 * RS_DAYS_TO_1904) * RS_DAY)
    return append_number(format, number, text);
  if (format.shown_as == RS_SHOWN_AS_DURATION)
    append_duration((gint64)seconds, text);
  else
    append_serial(format.shown_as, from_1904, (gint64)seconds, text);
  return TRUE;
}

gboolean rs_number_format_apply_to_date(RsNumberFormat format, RsSpan date, GString *text) {
  RsMoment moment;
  if (rs_moment_parse_date(date, RS_DATE_ORDER_UNKNOWN, &moment) != RS_MOMENT_OK &&
      rs_moment_parse_time(date, &moment) != RS_MOMENT_OK)
    return FALSE;
  /* A spreadsheet knows no zones, though some writers add a Z. */
  moment.flags &= ~(guint)RS_MOMENT_HAS_OFFSET;
  if (format.shown_as == RS_SHOWN_AS_DATE && !moment.second && moment.flags & RS_MOMENT_HAS_DATE)
    moment.flags = RS_MOMENT_HAS_DATE;
  append_moment(&moment, text);
  return TRUE;
}
