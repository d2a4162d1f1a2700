#include "table/writing/xlsx/value.h"

#include "table/formats/xlsx/number-format.h"
#include "table/values/days.h"

/* Excel counts a 29 February 1900, so it is wrong before March. */
#define FIRST_SOUND_SERIAL 61
/* Excel takes a two-digit year after this for the century before. */
#define LAST_SHORT_YEAR 2029
#define MAX_DIGITS 15
#define LEAST_ID_DIGITS 12
#define LEAST_PHONE_DIGITS 9
#define MAX_CELL_BYTES 48
#define MAX_AFFIX_BYTES 8
#define DIGITS "0123456789"
#define FULLWIDTH_START "\xef\xbc"

gboolean rs_value_of_moment(const RsMoment *moment, RsValue *value) {
  static const char *const patterns[2][3] = {
      {"", "hh:mm", "hh:mm:ss"}, {"yyyy-mm-dd", "yyyy-mm-dd hh:mm", "yyyy-mm-dd hh:mm:ss"}};
  gboolean has_date = (moment->flags & RS_MOMENT_HAS_DATE) != 0;
  guint detail = moment->flags & RS_MOMENT_HAS_TIME ? 1 + (moment->second % 60 != 0) : 0;
  g_strlcpy(value->pattern, patterns[has_date][detail], sizeof value->pattern);
  value->number =
      (has_date ? moment->day + RS_SERIAL_OF_1970 : 0) + (double)moment->second / RS_DAY;
  return !has_date || (value->number >= FIRST_SOUND_SERIAL &&
                       value->number < RS_SERIAL_OF_1970 + RS_LAST_DAY + 1);
}

static gboolean has_run_of_digits(const char *text, gsize length) {
  for (; *text; text++)
    if (strspn(text, DIGITS) >= length)
      return TRUE;
  return FALSE;
}

static gboolean is_sure_year(const char *text, const RsMoment *moment) {
  return has_run_of_digits(text, strlen("2024")) ||
         ((strchr(text, '/') || strlen(text) >= strlen("15.01.24")) &&
          rs_date_from_day(moment->day).year <= LAST_SHORT_YEAR);
}

static gboolean has_part_of_second(const char *text) {
  const char *colon = strrchr(text, ':');
  const char *after = colon ? colon + 1 + strspn(colon + 1, DIGITS) : "";
  return (*after == '.' || *after == ',') && g_ascii_isdigit(after[1]);
}

static gboolean copy_short(RsSpan cell, char text[MAX_CELL_BYTES]) {
  if (cell.length >= MAX_CELL_BYTES)
    return FALSE;
  *rs_put_span(text, cell) = '\0';
  return TRUE;
}

enum { HAS_DIGIT = 1, HAS_DATE_MARK = 2, HAS_COLON = 4 };

/* Every cell of a workbook comes by, and strpbrk() is slow to start. */
static guint find_marks(RsSpan cell) {
  static const guint8 marks_of[256] = {
      ['0' ... '9'] = HAS_DIGIT, ['-'] = HAS_DATE_MARK, ['/'] = HAS_DATE_MARK,
      ['.'] = HAS_DATE_MARK,     [' '] = HAS_DATE_MARK, [':'] = HAS_COLON};
  guint marks = 0;
  for (gsize i = 0; i < cell.length; i++)
    marks |= marks_of[(guint8)cell.data[i]];
  return marks;
}

gboolean rs_value_read_moment(RsSpan cell, RsDateOrder order, RsValue *value, guint *flags) {
  char text[MAX_CELL_BYTES];
  RsMoment moment;
  const guint marks = cell.length < MAX_CELL_BYTES ? find_marks(cell) : 0;
  if (!(marks & HAS_DIGIT) || !(marks & (HAS_DATE_MARK | HAS_COLON)) || !copy_short(cell, text))
    return FALSE;
  gboolean may_be_date = marks & HAS_DATE_MARK || cell.length > strlen("09:00:00");
  gboolean is_read = may_be_date && rs_moment_parse_date(cell, order, &moment) == RS_MOMENT_OK
                         ? is_sure_year(text, &moment)
                         : marks & HAS_COLON &&
                               rs_moment_parse_time(cell, &moment) == RS_MOMENT_OK &&
                               !(moment.flags & RS_MOMENT_HAS_DATE);
  if (!is_read || moment.flags & (RS_MOMENT_BARE_NUMBER | RS_MOMENT_HAS_OFFSET) ||
      moment.second == RS_DAY || has_part_of_second(text))
    return FALSE;
  *flags = moment.flags;
  return rs_value_of_moment(&moment, value);
}

/* A number as it is written. */
typedef struct {
  RsSpan before, after; /* without a minus, and without a per cent sign */
  gboolean has_minus, is_percent, has_gaps;
  int n_digits, n_marks;
  const char *first;
} Shape;

static gboolean take_shape(char *text, Shape *shape) {
  char *minus = memchr(text, '-', strcspn(text, DIGITS));
  if (minus)
    memmove(minus, minus + 1, strlen(minus));
  const char *first = text + strcspn(text, DIGITS), *end = first;
  *shape = (Shape){{text, (gsize)(first - text)}, .has_minus = minus != NULL, .first = first};
  for (const char *at = first; *at; at++)
    if (g_ascii_isdigit(*at))
      end = at + 1;
  for (const char *at = first; at < end; at = g_utf8_next_char(at)) {
    if (g_ascii_isalpha(*at))
      return FALSE;
    ++*(g_ascii_isdigit(*at) ? &shape->n_digits : &shape->n_marks);
    shape->has_gaps |= g_unichar_isspace(g_utf8_get_char(at));
  }
  shape->is_percent = g_str_has_suffix(end, "%");
  shape->after = (RsSpan){end, strlen(end) - (gsize)shape->is_percent};
  return shape->n_digits && !strstr(text, FULLWIDTH_START) && !strpbrk(text, "+-(") &&
         (first == text || !strchr(".,", first[-1])) &&
         MAX(shape->before.length, shape->after.length) <= MAX_AFFIX_BYTES;
}

static gboolean may_be_name(const Shape *shape, int decimals) {
  gboolean is_bare = !decimals && !shape->before.length && !shape->after.length;
  return (shape->first[0] == '0' && g_ascii_isdigit(shape->first[1])) ||
         (is_bare && shape->n_digits >= (shape->has_gaps ? LEAST_PHONE_DIGITS : LEAST_ID_DIGITS));
}

static char *put_literal(char *to, RsSpan text) {
  const RsSpan quote = {"\"", text.length > 0};
  return rs_put_span(rs_put_span(rs_put_span(to, quote), text), quote);
}

static void write_pattern(const Shape *shape, int decimals, char *to) {
  to = put_literal(to, shape->before);
  to = g_stpcpy(to, shape->n_marks > (decimals > 0) ? "#,##0" : "0");
  to = rs_put_span(to, (RsSpan){".000000000000000", (gsize)decimals + (decimals > 0)});
  g_stpcpy(put_literal(to, shape->after), shape->is_percent ? "%" : "");
}

/* The digits and the power of ten are each exact in a double, so the result is rounded once. */
static double to_double(const RsNumber *number) {
  double digits = 0, scale = 1;
  for (guint i = 0; i < number->n_digits; i++)
    digits = digits * 10 + number->digits[i];
  int shift = number->n_digits ? number->exponent - (int)number->n_digits : 0;
  for (int i = 0; i < ABS(shift); i++)
    scale *= 10;
  return (number->negative ? -1 : 1) * (shift < 0 ? digits / scale : digits * scale);
}

gboolean rs_value_read_number(RsSpan cell, RsDecimalMark mark, RsValue *value, guint *flags) {
  char text[MAX_CELL_BYTES];
  RsNumber number;
  Shape shape;
  if (!rs_number_parse(cell, mark, &number) || !copy_short(cell, text) ||
      !take_shape(text, &shape) || shape.n_digits > MAX_DIGITS ||
      shape.has_minus != number.negative || (number.negative && !number.n_digits))
    return FALSE;
  int whole_digits = *shape.first == '0' ? 1 : number.exponent + 2 * shape.is_percent;
  int decimals = shape.n_digits - whole_digits;
  if (decimals < 0 || decimals >= MAX_DIGITS || may_be_name(&shape, decimals))
    return FALSE;
  *flags = number.flags;
  value->number = to_double(&number);
  write_pattern(&shape, decimals, value->pattern);
  return TRUE;
}

static gboolean read_serial(RsSpan text, RsShownAs shown_as, gboolean from_1904, double *serial) {
  RsDuration duration;
  RsValue value;
  guint flags = 0;
  if (shown_as == RS_SHOWN_AS_DURATION) {
    if (rs_duration_parse(text, 0, &duration) != RS_MOMENT_OK || duration.needs_unit)
      return FALSE;
    *serial = (double)duration.seconds / RS_DAY;
    return TRUE;
  }
  if (!rs_value_read_moment(text, RS_DATE_ORDER_UNKNOWN, &value, &flags) ||
      flags & RS_MOMENT_EITHER_ORDER)
    return FALSE;
  gboolean has_date = (flags & RS_MOMENT_HAS_DATE) != 0;
  *serial = value.number - (has_date && from_1904 ? RS_DAYS_TO_1904 : 0);
  return !has_date || *serial >= FIRST_SOUND_SERIAL;
}

/* Whether `longer` is `text` with more decimals, all of them zero. */
static gboolean only_pads(const char *longer, const char *text) {
  if (!g_str_has_prefix(longer, text) || !strchr(longer, '.'))
    return FALSE;
  const char *rest = longer + strlen(text);
  if (!strchr(text, '.') && *rest++ != '.')
    return FALSE;
  return !rest[strspn(rest, "0")];
}

static gboolean try_digits(const char *digits, RsNumberFormat format, const char *text,
                           RsPatchKind kind, double *number) {
  char stored[G_ASCII_DTOSTR_BUF_SIZE];
  g_autoptr(GString) shown = g_string_new(NULL);
  *number = g_ascii_strtod(digits, NULL);
  g_ascii_formatd(stored, sizeof stored, "%." G_STRINGIFY(MAX_DIGITS) "g", *number);
  return !stored[strspn(stored, "-." DIGITS)] &&
         rs_number_format_apply(format, FALSE, stored, shown) &&
         (g_str_equal(shown->str, text) || (kind != RS_PATCH_NAME && only_pads(shown->str, text)) ||
          (kind == RS_PATCH_OTHER && only_pads(text, shown->str)));
}

gboolean rs_value_read_patch(const RsCellPatch *patch, const RsWorksheet *sheet, guint style,
                             double *number) {
  RsNumberFormat format = {0};
  if (style < sheet->formats->len)
    format = g_array_index(sheet->formats, RsNumberFormat, style);
  if (format.shown_as != RS_SHOWN_AS_NUMBER)
    return patch->kind != RS_PATCH_NAME &&
           read_serial(patch->value, format.shown_as, sheet->contents->from_1904, number);
  char text[MAX_CELL_BYTES], digits[MAX_CELL_BYTES] = "";
  if (!copy_short(patch->value, text))
    return FALSE;
  if (!format.label)
    return try_digits(text, format, text, patch->kind, number);
  /* The format has text of its own, as in "B2-"000 or 0"-"00, so the number may start anywhere. */
  for (gsize at = patch->value.length, length = 0; at-- > 0;) {
    if (!g_ascii_isdigit(text[at]))
      continue;
    memmove(digits + 1, digits, ++length);
    digits[0] = text[at];
    if (try_digits(digits, format, text, patch->kind, number) ||
        try_digits(text + at, format, text, patch->kind, number))
      return TRUE;
  }
  return FALSE;
}
