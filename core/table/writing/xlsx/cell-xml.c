#include "table/writing/xlsx/cell-xml.h"

#define ESCAPE_LENGTH 7 /* of _x0001_ */
#define N_LETTERS 26
#define MAX_EXACT_NUMBER 1e15
#define LEAST_QUICK_NUMBER 0.01
#define EXACT_DIGITS 17
/* How U+FFFE and U+FFFF begin. */
#define NONCHARACTER_START 0xEF

char *rs_xlsx_put_count(char *to, guint64 count) {
  char *end = to + 1;
  for (guint64 rest = count; rest >= 10; rest /= 10)
    end++;
  for (char *at = end; at > to; count /= 10)
    *--at = (char)('0' + count % 10);
  return end;
}

char *rs_xlsx_put_column(char *to, guint column) {
  if (column >= N_LETTERS * (N_LETTERS + 1))
    *to++ = (char)('A' + (column / N_LETTERS - 1) / N_LETTERS - 1);
  if (column >= N_LETTERS)
    *to++ = (char)('A' + (column / N_LETTERS - 1) % N_LETTERS);
  *to++ = (char)('A' + column % N_LETTERS);
  return to;
}

/* Nearly every date, time and price lies in this range, and printf() takes ten times as long. The
 * product is exact, and 17 digits tell any two doubles apart. */
static char *put_fraction(char *to, double number) {
  const guint64 whole = (guint64)number;
  char *point = rs_xlsx_put_count(to, whole);
  const int n_decimals = whole ? EXACT_DIGITS - (int)(point - to) : EXACT_DIGITS + 1;
  guint64 scale = 1;
  for (int i = 0; i < n_decimals; i++)
    scale *= 10;
  const unsigned __int128 product =
      (unsigned __int128)(guint64)((number - (double)whole) * 0x1p64) * scale;
  /* The 1 of the scale holds the place of the point. */
  char *end = rs_xlsx_put_count(point, scale + (guint64)(((product >> 63) + 1) >> 1));
  *point = '.';
  while (end[-1] == '0')
    end--;
  return end;
}

char *rs_xlsx_put_number(char *to, double number) {
  if (number >= 0 && number < MAX_EXACT_NUMBER && number == (double)(guint64)number)
    return rs_xlsx_put_count(to, (guint64)number);
  if (number >= LEAST_QUICK_NUMBER && number < MAX_EXACT_NUMBER)
    return put_fraction(to, number);
  return to + strlen(g_ascii_formatd(to, RS_XLSX_WORD_MAX, "%.17g", number));
}

static void skip_byte(RsSpan *text) {
  *text = (RsSpan){text->data + 1, text->length - 1};
}

static gboolean take_mark(RsSpan *text, char mark) {
  gboolean is_there = text->length && *text->data == mark;
  if (is_there)
    skip_byte(text);
  return is_there;
}

guint rs_xlsx_take_count(RsSpan *text) {
  guint64 count = 0;
  for (take_mark(text, '$'); text->length && g_ascii_isdigit(*text->data); skip_byte(text))
    count = MIN(count * 10 + (guint)(*text->data - '0'), G_MAXUINT);
  return (guint)count;
}

guint rs_xlsx_take_column(RsSpan *text) {
  guint number = 0;
  for (take_mark(text, '$'); text->length && g_ascii_isalpha(*text->data); skip_byte(text))
    number = MIN(number * N_LETTERS + (*text->data & 0x1f), RS_XLSX_MAX_COLUMNS + 1);
  return number ? number - 1 : RS_XLSX_MAX_COLUMNS;
}

RsCellRange rs_xlsx_read_range(RsSpan text) {
  RsCellRange range;
  range.first_column = range.last_column = rs_xlsx_take_column(&text);
  range.first_row = range.last_row = rs_xlsx_take_count(&text);
  if (take_mark(&text, ':')) {
    range.last_column = rs_xlsx_take_column(&text);
    range.last_row = rs_xlsx_take_count(&text);
  }
  return range;
}

void rs_xlsx_append_reference(GString *xml, guint row, guint column) {
  char text[2 * RS_XLSX_WORD_MAX];
  g_string_append_len(xml, text,
                      rs_xlsx_put_count(rs_xlsx_put_column(text, column), row + 1) - text);
}

RsSpan rs_xlsx_take_text(RsSpan *text, guint length) {
  RsSpan taken = {text->data, text->length <= length ? text->length : 0};
  while (taken.length < text->length) {
    const char *at = text->data + taken.length;
    guint units = 1 + (g_utf8_get_char(at) > 0xFFFF);
    if (units > length)
      break;
    length -= units;
    taken.length += (gsize)(g_utf8_next_char(at) - at);
  }
  *text = (RsSpan){text->data + taken.length, text->length - taken.length};
  return taken;
}

/* The last underscore may be that of an escape which is yet to be written. */
static gboolean looks_escaped(const char *at, const char *end) {
  if (end - at < ESCAPE_LENGTH || at[1] != 'x')
    return FALSE;
  for (int i = 2; i < ESCAPE_LENGTH - 1; i++)
    if (!g_ascii_isxdigit(at[i]))
      return FALSE;
  guchar last = (guchar)at[ESCAPE_LENGTH - 1];
  return last == '_' || last < ' ' || last == NONCHARACTER_START;
}

static inline gboolean may_need_escape(guchar byte) {
  return byte < ' ' || byte == '&' || byte == '<' || byte == '>' || byte == '_' ||
         byte == NONCHARACTER_START;
}

void rs_xlsx_append_text(GString *xml, RsSpan text) {
  const char *at = text.data, *end = at + text.length;
  while (at < end) {
    const char *start = at;
    while (at < end && !may_need_escape((guchar)*at))
      at++;
    g_string_append_len(xml, start, at - start);
    if (at == end)
      return;
    gunichar character = g_utf8_get_char(at);
    if (character == '&' || character == '<' || character == '>')
      g_string_append(xml, character == '&' ? "&amp;" : character == '<' ? "&lt;" : "&gt;");
    else if ((character < ' ' && character != '\t' && character != '\n') || character >= 0xFFFE ||
             (character == '_' && looks_escaped(at, end)))
      g_string_append_printf(xml, "_x%04X_", character);
    else
      g_string_append_unichar(xml, character);
    at = g_utf8_next_char(at);
  }
}
