#include "table/csv-cell.h"

#include <csv.h>

#define MAX_FIGURE_BYTES 64

/* A spreadsheet splits at the separator of its own country, or at the one it last used, and then
 * sees no quote that opens within one of its cells. So a cell may start after any of these. */
enum { COMMA = 1, SEMICOLON = 2, TAB = 4, BAR = 8, LINE_END = 16, QUOTE = 32 };

static const guint8 marks[256] = {[','] = COMMA,     [';'] = SEMICOLON, ['\t'] = TAB, ['|'] = BAR,
                                  ['\n'] = LINE_END, ['\r'] = LINE_END, ['"'] = QUOTE};

struct RsCsvUnquoter {
  struct csv_parser parser;
};

/* The compiler makes these SSE2 or NEON, which every x86-64 or ARM64 processor has. */
typedef gint8 Lanes __attribute__((vector_size(16)));

static gboolean is_one_of(gunichar character, const char *set) {
  return character && character < 0x80 && strchr(set, (int)character);
}

/* Whether what follows a sign is a number, an amount or a phone number, and no sum to work out. A
 * gap between digits is a syntax error, so spreadsheets leave `+1 555-0100` as text, while they
 * make -654 of `+1-555-0100`. If more text `may_follow`, only a gap is safe. */
static gboolean is_figure(const char *at, const char *end, gboolean may_follow) {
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
  return has_gap || (!may_follow && (!has_operator || !has_digit));
}

static gboolean is_sign(char byte) {
  return byte == '=' || byte == '@' || byte == '+' || byte == '-';
}

static gboolean would_run(const char *at, const char *end, gboolean may_follow) {
  while (at < end && (guchar)*at <= ' ')
    at++;
  if (end - at < 2 - may_follow || !is_sign(*at))
    return FALSE;
  return *at == '=' || *at == '@' || !is_figure(at + 1, end, may_follow);
}

/* Finds a sign that only blanks and quotes part from a mark other than the separator. Returns `end`
 * if there is none; else `after` has the marks. */
static const char *find_inner_sign(const char *at, const char *end, char separator, guint *after) {
  const guint others = ~(guint)(QUOTE | marks[(guchar)separator]);
  for (*after = 0; at < end; at++) {
    if (!marks[(guchar)*at] && !*after)
      continue;
    if (is_sign(*at))
      break;
    guint passed = (guchar)*at <= ' ' || *at == '"' ? *after : 0;
    *after = passed | (marks[(guchar)*at] & others);
  }
  return at;
}

/* Whether the text from a sign on is a formula, wherever a split at those marks may end it. */
static gboolean would_run_if_split(const char *sign, const char *end, guint after) {
  /* Of several marks, any may be the one. */
  guint ends = (after & (after - 1) ? 0 : after) | LINE_END;
  for (const char *stop = sign; stop < end; stop++) {
    if (marks[(guchar)*stop] & ends)
      return would_run(sign, stop, FALSE);
    if (stop - sign > MAX_FIGURE_BYTES)
      return TRUE;
  }
  return would_run(sign, end, TRUE);
}

static char *put_quoted(char *to, RsSpan cell) {
  return to +
         csv_write(to, RS_CSV_CELL_BOUND(cell.length), cell.length ? cell.data : "", cell.length);
}

G_GNUC_NO_INLINE static char *put_guarded(char *to, RsSpan cell, char separator, gboolean quoted) {
  const char *at = cell.data, *end = at + cell.length;
  g_autoptr(GString) text = g_string_new(would_run(at, end, FALSE) ? "'" : "");
  for (guint after; at < end;) {
    const char *sign = find_inner_sign(at, end, separator, &after);
    g_string_append_len(text, at, sign - at);
    if (sign < end && would_run_if_split(sign, end, after))
      g_string_append_c(text, '\'');
    at = sign;
  }
  RsSpan guarded = {text->str, text->len};
  return quoted ? put_quoted(to, guarded) : rs_put_span(to, guarded);
}

static gboolean has_inner_sign(RsSpan text, char separator) {
  guint after;
  const char *end = text.data + text.length;
  return find_inner_sign(text.data, end, separator, &after) < end;
}

char *rs_csv_put_cell(char *to, RsSpan cell, char separator, RsCsvGuard guard) {
  if (cell.length == 0)
    return to;
  guint found = 0, own = marks[(guchar)separator];
  for (gsize i = 0; i < cell.length; i++)
    found |= marks[(guchar)cell.data[i]];
  gboolean quoted =
      found & (own | LINE_END | QUOTE) || (!own && memchr(cell.data, separator, cell.length));
  if (guard == RS_CSV_KEEP_TEXT &&
      ((cell.data[0] <= '@' && would_run(cell.data, cell.data + cell.length, FALSE)) ||
       (found & ~(own | QUOTE) && has_inner_sign(cell, separator))))
    return put_guarded(to, cell, separator, quoted);
  return quoted ? put_quoted(to, cell) : rs_put_span(to, cell);
}

void rs_csv_append_quoted(GString *text, RsSpan cell) {
  gsize start = text->len;
  char *to = g_string_set_size(text, start + RS_CSV_CELL_BOUND(cell.length))->str + start;
  g_string_truncate(text, (gsize)(put_quoted(to, cell) - text->str));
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
  Lanes signs_or_quotes = may_start_formula(load(row.data)) & (places == 0);
  Lanes beyond_ascii = {0}, other_marks = {0};
  *n_cells = 1;
  for (gsize at = 0; at < row.length; at += sizeof(Lanes)) {
    Lanes inside = places < (gint8)MIN(row.length - at, sizeof(Lanes));
    Lanes bytes = load(row.data + at) & inside;
    Lanes separators = bytes == (gint8)separator;
    Lanes is_last = places == (gint8)MIN(row.length - at - 1, sizeof(Lanes));
    signs_or_quotes |=
        (bytes == '"') | (separators & ~is_last & may_start_formula(load(row.data + at + 1)));
    beyond_ascii |= bytes < 0;
    other_marks |=
        ((bytes == ',') | (bytes == ';') | (bytes == '\t') | (bytes == '|')) & ~separators;
    *n_cells += count_set(separators);
  }
  if (!count_set(signs_or_quotes | beyond_ascii | other_marks))
    return TRUE;
  return !count_set(signs_or_quotes) &&
         (!count_set(other_marks) || !has_inner_sign(row, separator)) &&
         (!count_set(beyond_ascii) || g_utf8_validate_len(row.data, row.length, NULL));
}

static int is_never(unsigned char byte) {
  return FALSE;
}

static void *grow(void *memory, size_t size) {
  return g_realloc(memory, size);
}

RsCsvUnquoter *rs_csv_unquoter_new(void) {
  RsCsvUnquoter *unquoter = g_new(RsCsvUnquoter, 1);
  csv_init(&unquoter->parser, 0);
  csv_set_space_func(&unquoter->parser, is_never);
  csv_set_realloc_func(&unquoter->parser, grow);
  csv_set_free_func(&unquoter->parser, g_free);
  csv_set_blk_size(&unquoter->parser, 16 * RS_KIB);
  return unquoter;
}

void rs_csv_unquoter_free(RsCsvUnquoter *unquoter) {
  csv_free(&unquoter->parser);
  g_free(unquoter);
}

static void take_cell(void *text, size_t length, void *cell) {
  *(RsSpan *)cell = (RsSpan){text, length};
}

RsSpan rs_csv_unquote(RsCsvUnquoter *unquoter, RsSpan inside) {
  RsSpan cell = {"", 0};
  csv_parse(&unquoter->parser, inside.data - 1, inside.length + 2, take_cell, NULL, &cell);
  csv_fini(&unquoter->parser, take_cell, NULL, &cell);
  return cell;
}
