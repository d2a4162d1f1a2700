#include "order/tally.h"

#include "table/values/cell-error.h"

void rs_example_set(RsExample *example, RsSpan utf8, guint64 row) {
  const gsize most = sizeof example->text - sizeof "…";
  const char *end = NULL;
  g_utf8_validate_len(utf8.data, MIN(utf8.length, most), &end);
  RsSpan kept = {utf8.data, (gsize)(end - utf8.data)};
  g_strlcpy(rs_put_span(example->text, kept), kept.length < utf8.length ? "…" : "", sizeof "…");
  example->row = row;
}

void rs_tally_new_date_style(RsTally *tally, guint flags, RsSpan cell, guint64 row) {
  flags &= ~tally->moment_flags;
  tally->moment_flags |= flags;
  if (flags & RS_MOMENT_HAS_OFFSET)
    rs_example_set(&tally->instant, cell, row);
  if (flags & RS_MOMENT_EITHER_ORDER)
    rs_example_set(&tally->open_date, cell, row);
  if (flags & RS_MOMENT_PROVES_DMY)
    rs_example_set(&tally->day_first, cell, row);
  if (flags & RS_MOMENT_PROVES_MDY)
    rs_example_set(&tally->month_first, cell, row);
}

static gboolean is_spreadsheet_error(RsSpan cell) {
  return cell.data[0] == '#' && rs_cell_is_error(cell);
}

/* What stands for a missing value, and so says nothing of the column's type. */
static gboolean is_placeholder(RsSpan cell) {
  static const char words[][8] = {"na",   "n/a",  "n.a.", "nan",    "nil",
                                  "none", "null", "tbd",  "unknown"};
  if (is_spreadsheet_error(cell))
    return TRUE;
  if (cell.length >= sizeof words[0])
    return FALSE;
  char word[sizeof words[0]] = {0};
  for (gsize i = 0; i < cell.length; i++)
    word[i] = (char)(cell.data[i] | ((guint)cell.data[i] - 'A' < 26 ? 0x20 : 0));
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (memcmp(word, words[i], sizeof word) == 0)
      return TRUE;
  return word[0] < 'a' && (!word[strspn(word, "-.?")] || !strcmp(word, "–") || !strcmp(word, "—"));
}

/* U+FF10 to U+FF19. */
static inline gboolean starts_wide_digit(RsSpan cell, gsize at) {
  const guint8 *bytes = (const guint8 *)cell.data + at;
  return bytes[0] == 0xEF && at + 2 < cell.length && bytes[1] == 0xBC && bytes[2] - 0x90U <= 9;
}

static gsize find_digit(RsSpan cell) {
  gsize at = 0;
  while (at < cell.length && (guint)cell.data[at] - '0' > 9 && !starts_wide_digit(cell, at))
    at++;
  return at;
}

/* Of names such as R12, Item 7 and ann7@example.org there are millions, and few are worth parsing.
 * `digit` is the place of the first. */
static gboolean follows_letter(RsSpan cell, gsize digit) {
  return digit && g_ascii_isalpha(cell.data[digit - 1]);
}

/* Only a currency may stand before it: EUR7, kr7, Fr. 7. */
static gboolean may_be_number(RsSpan cell, gsize digit) {
  if (follows_letter(cell, digit) && digit != 3 && !(digit == 2 && cell.data[0] == 'k'))
    return FALSE;
  return digit < 4 || !g_ascii_isalpha(cell.data[0]) || !g_ascii_isalpha(cell.data[3]);
}

/* After the name of a month or a weekday come two numbers or more. */
static gboolean may_be_date(RsSpan cell, gsize digit) {
  if (!digit)
    return TRUE;
  if (follows_letter(cell, digit) && digit != 3)
    return FALSE;
  while (digit < cell.length && g_ascii_isdigit(cell.data[digit]))
    digit++;
  return digit + find_digit((RsSpan){cell.data + digit, cell.length - digit}) < cell.length;
}

void rs_tally_words(RsTally *tally, RsSpan utf8) {
  tally->words += !is_placeholder(utf8);
}

void rs_tally_cell(RsTally *tally, RsSpan utf8, guint64 row) {
  if (!utf8.length)
    return;
  gsize digit = find_digit(utf8);
  if (digit == utf8.length) {
    rs_tally_words(tally, utf8);
    return;
  }
  if (is_spreadsheet_error(utf8))
    return;
  RsNumber number;
  if (may_be_number(utf8, digit) && rs_number_parse(utf8, RS_DECIMAL_UNKNOWN, &number)) {
    rs_tally_number(tally, &number, utf8, row);
    return;
  }
  RsInstant instant = {0};
  gboolean is_date =
      may_be_date(utf8, digit) && rs_instant_parse(utf8, RS_DATE_ORDER_UNKNOWN, &instant);
  rs_tally_date_style(tally, &instant.moment, is_date, utf8, row);
  tally->dates += is_date;
  tally->codes += !is_date;
}

static void keep_earlier(RsExample *kept, const RsExample *other) {
  if (other->row && (!kept->row || other->row < kept->row))
    *kept = *other;
}

void rs_tally_add(RsTally *sum, const RsTally *more) {
  sum->numbers += more->numbers;
  sum->dates += more->dates;
  sum->codes += more->codes;
  sum->words += more->words;
  sum->open_numbers += more->open_numbers;
  sum->unreadable += more->unreadable;
  sum->number_flags |= more->number_flags;
  sum->moment_flags |= more->moment_flags;
  keep_earlier(&sum->instant, &more->instant);
  keep_earlier(&sum->wall_time, &more->wall_time);
  keep_earlier(&sum->open_number, &more->open_number);
  keep_earlier(&sum->open_date, &more->open_date);
  keep_earlier(&sum->day_first, &more->day_first);
  keep_earlier(&sum->month_first, &more->month_first);
  keep_earlier(&sum->first_unreadable, &more->first_unreadable);
}

RsKeyType rs_tally_infer_type(const RsTally *tally) {
  guint64 others = tally->codes + tally->words;
  if (tally->dates && tally->dates >= tally->numbers + others)
    return RS_KEY_DATE;
  if (!tally->numbers || tally->numbers < tally->dates + others)
    return RS_KEY_NATURAL;
  /* A natural key sorts plain digits rightly too, with 12b after 12, and tells 007 from 7. */
  gboolean has_codes = tally->codes || tally->number_flags & RS_NUMBER_CODE;
  return has_codes && !(tally->number_flags & RS_NUMBER_AMOUNT) ? RS_KEY_NATURAL : RS_KEY_NUMBER;
}
