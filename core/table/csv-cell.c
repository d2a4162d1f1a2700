#include "table/csv-cell.h"

/* The compiler makes these SSE2 or NEON, which every x86-64 or ARM64 processor has. */
typedef gint8 Lanes __attribute__((vector_size(16)));

static gboolean is_one_of(gunichar character, const char *set) {
  return character && character < 0x80 && strchr(set, (int)character);
}

/* Whether what follows a sign is a number, an amount or a phone number, and no sum to work out. A
 * gap between digits is a syntax error, so spreadsheets leave `+1 555-0100` as text, while they
 * make -654 of `+1-555-0100`. */
static gboolean is_figure(const char *at, const char *end) {
  gboolean has_operator = FALSE, has_gap = FALSE, has_digit = FALSE, after_space = FALSE;
  gunichar previous = 0;
  for (; at < end; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    GUnicodeType type = g_unichar_type(character);
    if (type == G_UNICODE_SPACE_SEPARATOR) {
      after_space = TRUE;
      continue;
    }
    if (is_one_of(character, "0123456789")) {
      has_gap |= after_space && is_one_of(previous, "0123456789)");
      has_digit = TRUE;
    } else if (is_one_of(character, "eE")) {
      if (after_space || !is_one_of(previous, "0123456789"))
        return FALSE;
    } else if (is_one_of(character, "+-/()")) {
      has_operator |= !is_one_of(previous, "eE");
    } else if (!is_one_of(character, ".,'%") && type != G_UNICODE_CURRENCY_SYMBOL) {
      return FALSE;
    }
    previous = character;
    after_space = FALSE;
  }
  return !has_operator || has_gap || !has_digit;
}

static gboolean would_run(RsSpan cell) {
  const char *at = cell.data, *end = cell.data + cell.length;
  while (at < end && (guchar)*at <= ' ')
    at++;
  if (end - at < 2)
    return FALSE;
  if (*at == '+' || *at == '-')
    return !is_figure(at + 1, end);
  return *at == '=' || *at == '@';
}

static gboolean needs_quotes(RsSpan cell, char separator) {
  gboolean found = FALSE;
  for (gsize i = 0; i < cell.length; i++) {
    char byte = cell.data[i];
    found |= (byte == separator) | (byte == '"') | (byte == '\n') | (byte == '\r');
  }
  return found;
}

char *rs_csv_put_cell(char *to, RsSpan cell, char separator, RsCsvGuard guard) {
  if (cell.length == 0)
    return to;
  gboolean quoted = needs_quotes(cell, separator);
  if (quoted)
    *to++ = '"';
  if (guard == RS_CSV_KEEP_TEXT && cell.data[0] <= '@' && would_run(cell))
    *to++ = '\'';
  if (!quoted)
    return rs_put_span(to, cell);
  for (gsize i = 0; i < cell.length; i++) {
    if (cell.data[i] == '"')
      *to++ = '"';
    *to++ = cell.data[i];
  }
  *to++ = '"';
  return to;
}

void rs_csv_append_cell(GString *text, RsSpan cell, char separator, RsCsvGuard guard) {
  rs_csv_append_cells(text, &cell, 1, separator, guard);
}

void rs_csv_append_cells(GString *text, const RsSpan *cells, guint n_cells, char separator,
                         RsCsvGuard guard) {
  gsize start = text->len, bound = 0;
  for (guint i = 0; i < n_cells; i++)
    bound += RS_CSV_CELL_BOUND(cells[i].length);
  char *to = g_string_set_size(text, start + bound)->str + start;
  for (guint i = 0; i < n_cells; i++) {
    if (i)
      *to++ = separator;
    to = rs_csv_put_cell(to, cells[i], separator, guard);
  }
  g_string_truncate(text, (gsize)(to - text->str));
}

static Lanes load(const char *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

static guint count_set(Lanes mask) {
  guint64 halves[2];
  Lanes ones = mask & 1;
  memcpy(halves, &ones, sizeof halves);
  return (guint)(((halves[0] + halves[1]) * 0x0101010101010101) >> 56);
}

static Lanes may_start_formula(Lanes bytes) {
  return (bytes == '=') | (bytes == '+') | (bytes == '-') | (bytes == '@') |
         ((bytes >= 0) & (bytes <= ' '));
}

gboolean rs_csv_is_plain_row(RsSpan row, char separator, guint *n_cells) {
  const Lanes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Lanes doubts = may_start_formula(load(row.data)) & (places == 0);
  Lanes beyond_ascii = {0};
  *n_cells = 1;
  for (gsize at = 0; at < row.length; at += sizeof(Lanes)) {
    Lanes inside = places < (gint8)MIN(row.length - at, sizeof(Lanes));
    Lanes bytes = load(row.data + at) & inside;
    Lanes separators = bytes == (gint8)separator;
    Lanes is_last = places == (gint8)MIN(row.length - at - 1, sizeof(Lanes));
    doubts |= (bytes == '"') | (separators & ~is_last & may_start_formula(load(row.data + at + 1)));
    beyond_ascii |= bytes < 0;
    *n_cells += count_set(separators);
  }
  return !count_set(doubts) &&
         (!count_set(beyond_ascii) || g_utf8_validate_len(row.data, row.length, NULL));
}
