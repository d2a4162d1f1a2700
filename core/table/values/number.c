#include "table/values/number.h"

#include "table/values/number-affixes.h"

#define MAX_EXPONENT 999999999

/* The runs of digits in 1,234,567.89, and what stands between them. */
typedef struct {
  guint n_runs;
  guint first, last, before_last; /* lengths of runs */
  char first_mark, last_mark;     /* a blank stands for all that only ever group */
} Runs;

static inline guint take_digits(const char **at, const char *end, RsNumber *number) {
  guint8 *first = number->digits + number->n_digits, *to = first;
  const char *from = *at;
  while (from < end && g_ascii_isdigit(*from))
    *to++ = (guint8)(*from++ - '0');
  *at = from;
  number->n_digits += (guint)(to - first);
  return (guint)(to - first);
}

/* Returns the length of a mark that groups thousands and has a digit after it, or 0. */
static gsize measure_grouping(const char *at, const char *end) {
  static const char *const marks[] = {" ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
    gsize length = strlen(marks[i]);
    if ((gsize)(end - at) > length && memcmp(at, marks[i], length) == 0 &&
        g_ascii_isdigit(at[length]))
      return length;
  }
  return 0;
}

static inline char take_mark(const char **at, const char *end) {
  if (*at == end)
    return '\0';
  if (**at == '.' || **at == ',')
    return *(*at)++;
  gsize length = measure_grouping(*at, end);
  *at += length;
  return length ? ' ' : '\0';
}

/* Groups have three digits, or two as in India's 12,34,567. */
static gboolean take_runs(const char **at, const char *end, RsNumber *number, Runs *runs) {
  *runs = (Runs){1};
  runs->first = runs->last = take_digits(at, end, number);
  for (char mark; (mark = take_mark(at, end)); runs->n_runs++) {
    if (runs->n_runs == 1)
      runs->first_mark = mark;
    else if (runs->last_mark != runs->first_mark || runs->last < 2 || runs->last > 3 ||
             (runs->last == 2 && runs->first_mark != ','))
      return FALSE;
    runs->last_mark = mark;
    runs->before_last = runs->last;
    runs->last = take_digits(at, end, number);
  }
  return number->n_digits > 0;
}

static guint prove_decimal(char mark) {
  return mark == '.' ? RS_NUMBER_PROVES_POINT : RS_NUMBER_PROVES_COMMA;
}

static guint prove_grouping(char mark) {
  return mark == ' ' ? 0 : prove_decimal(mark == '.' ? ',' : '.');
}

/* Sets how many of the digits stand before the decimal mark. */
static gboolean place_mark(const Runs *runs, RsDecimalMark mark, gboolean has_exponent,
                           RsNumber *number) {
  gboolean starts_as_group = runs->first - 1 < 3 && number->digits[0] != 0;
  gboolean is_decimal = runs->last_mark != ' ';
  if (runs->n_runs == 2 && is_decimal) {
    if (starts_as_group && runs->last == 3 && !has_exponent) {
      number->flags |= runs->last_mark == '.' ? RS_NUMBER_OPEN_POINT : RS_NUMBER_OPEN_COMMA;
      is_decimal = (runs->last_mark == ',') == (mark == RS_DECIMAL_COMMA);
    } else {
      number->flags |= prove_decimal(runs->last_mark);
    }
  } else if (runs->first_mark == runs->last_mark) {
    if (!starts_as_group || runs->last != 3)
      return FALSE;
    is_decimal = FALSE;
    number->flags |= prove_grouping(runs->last_mark);
  } else {
    if (!starts_as_group || runs->before_last != 3 || !is_decimal)
      return FALSE;
    number->flags |= prove_decimal(runs->last_mark);
  }
  number->flags |= RS_NUMBER_AMOUNT;
  number->exponent -= is_decimal ? (gint32)runs->last : 0;
  return TRUE;
}

/* Leaves `at` alone if no exponent stands there. */
static gboolean take_exponent(const char **at, const char *end, gint32 *exponent) {
  const char *from = *at;
  if (end - from < 2 || (*from++ | 0x20) != 'e')
    return FALSE;
  gboolean negative = *from == '-';
  from += negative || *from == '+';
  gint64 value = 0;
  const char *first = from;
  for (; from < end && g_ascii_isdigit(*from) && value <= MAX_EXPONENT; from++)
    value = value * 10 + (*from - '0');
  if (from == first || value > MAX_EXPONENT)
    return FALSE;
  *exponent = (gint32)(negative ? -value : value);
  *at = from;
  return TRUE;
}

static inline void drop_zeros(RsNumber *number) {
  while (number->n_digits && !number->digits[number->n_digits - 1])
    number->n_digits--;
  if (G_LIKELY(!number->n_digits || number->digits[0]))
    return;
  guint n_zeros = 1;
  while (!number->digits[n_zeros])
    n_zeros++;
  number->n_digits -= n_zeros;
  number->exponent -= (gint32)n_zeros;
  memmove(number->digits, number->digits + n_zeros, number->n_digits);
}

static gboolean parse(RsSpan cell, RsDecimalMark mark, RsNumber *number) {
  const char *at = cell.data, *end = at + cell.length;
  RsAffixes affixes = {.negative = *at == '-', .has_sign = *at == '-'};
  at += affixes.has_sign;
  if (G_UNLIKELY(at == end || !g_ascii_isdigit(*at)))
    at = rs_affixes_take(&affixes, at, end, RS_BEFORE_DIGITS);

  const char *start = at;
  Runs runs;
  gint32 exponent = 0;
  number->flags = number->n_digits = 0;
  if (!take_runs(&at, end, number, &runs))
    return FALSE;
  const char *after_digits = at;
  gboolean has_exponent = take_exponent(&at, end, &exponent);
  gboolean is_bare = start == cell.data && at == end;
  if ((at < end && rs_affixes_take(&affixes, at, end, RS_AFTER_DIGITS) < end) || affixes.is_open)
    return FALSE;

  number->negative = affixes.negative;
  number->exponent = (gint32)number->n_digits + exponent - (affixes.is_percent ? 2 : 0);
  if (runs.n_runs > 1) {
    if (!place_mark(&runs, mark, has_exponent, number))
      return FALSE;
  } else if (!is_bare) {
    number->flags = RS_NUMBER_AMOUNT;
  } else if (has_exponent) {
    gboolean is_name = after_digits[0] == 'E' && g_ascii_isdigit(after_digits[1]);
    number->flags = is_name ? RS_NUMBER_CODE : RS_NUMBER_AMOUNT;
  } else if (*start == '0' && runs.first > 1) {
    number->flags = RS_NUMBER_CODE;
  }
  drop_zeros(number);
  return TRUE;
}

/* As East Asian keyboards type them: U+FF01 to U+FF5E stand for ASCII. */
G_GNUC_NO_INLINE static gboolean parse_fullwidth(RsSpan cell, RsDecimalMark mark,
                                                 RsNumber *number) {
  char narrow[RS_NUMBER_MAX_BYTES] = "";
  gsize length = 0;
  for (const char *at = cell.data, *end = at + cell.length; at < end;) {
    gunichar character = *at == '\xef' ? g_utf8_get_char_validated(at, end - at) : 0;
    gboolean is_wide = character >= 0xFF01 && character <= 0xFF5E;
    narrow[length++] = (char)(is_wide ? (int)character - 0xFF01 + '!' : *at);
    at += is_wide ? 3 : 1;
  }
  return length < cell.length && parse((RsSpan){narrow, length}, mark, number);
}

gboolean rs_number_parse(RsSpan cell, RsDecimalMark mark, RsNumber *number) {
  return cell.length && cell.length <= RS_NUMBER_MAX_BYTES &&
         (parse(cell, mark, number) || parse_fullwidth(cell, mark, number));
}
