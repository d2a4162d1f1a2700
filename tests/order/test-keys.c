/* Keys of every type compare as a naive comparison of their cells does. */
#include "order/keys/field.h"
#include "order/keys/text-key.h"

#include <stdlib.h>

#define N_CELLS 400
#define PICK(list) (list)[g_test_rand_int_range(0, G_N_ELEMENTS(list))]
/* The oracle says that they differ, but not which comes first. */
#define JUST_DIFFERENT 2

typedef struct {
  GString *text;
  char *meaning; /* what the oracle compares */
} Cell;

typedef struct {
  RsField field;
  void (*make)(Cell *cell);
  int (*compare)(const Cell *a, const Cell *b);
} Kind;

static int sign(gint64 number) {
  return (number > 0) - (number < 0);
}

static int compare_strings(const GString *a, const GString *b) {
  return sign(rs_span_compare((RsSpan){a->str, a->len}, (RsSpan){b->str, b->len}));
}

static GString *make_key(const RsField *field, const GString *text) {
  g_auto(RsLetters) letters;
  rs_letters_init(&letters);
  g_autofree char *padded = g_malloc(text->len + RS_PADDING);
  memset(rs_put_span(padded, (RsSpan){text->str, text->len}), g_test_rand_int(), RS_PADDING);
  RsFieldCell cell = {
      {padded, text->len}, {padded, text->len}, 1, rs_text_is_ascii((RsSpan){padded, text->len})};
  GString *key = g_string_new(NULL);
  rs_field_append_key(field, &cell, key, &(RsTally){0}, &letters);
  return key;
}

static void compare_pair(const Kind *kind, gboolean descending, const Cell *cells, GString **keys,
                         guint a, guint b) {
  int expected = kind->compare(&cells[a], &cells[b]), found = compare_strings(keys[a], keys[b]);
  /* Or else the next column's key would be compared with this one's. */
  gboolean is_start = found && !memcmp(keys[a]->str, keys[b]->str, MIN(keys[a]->len, keys[b]->len));
  if (is_start ||
      (expected == JUST_DIFFERENT ? !found : found != (descending ? -expected : expected)))
    g_error("“%s” against “%s” gives %d, not %d", cells[a].text->str, cells[b].text->str, found,
            expected);
}

static void test_kind(gconstpointer data) {
  const Kind *kind = data;
  Cell cells[N_CELLS];
  GString *keys[N_CELLS];
  for (guint i = 0; i < N_CELLS; i++) {
    cells[i] = (Cell){g_string_new(NULL)};
    kind->make(&cells[i]);
  }
  g_autoptr(GString) nothing = g_string_new(NULL);
  for (RsField field = kind->field; field.descending <= TRUE; field.descending++) {
    g_autoptr(GString) empty = make_key(&field, nothing);
    for (guint i = 0; i < N_CELLS; i++) {
      keys[i] = make_key(&field, cells[i].text);
      g_assert_cmpuint((guint8)keys[i]->str[0], <, (guint8)empty->str[0]);
      for (guint j = 0; j < i; j++)
        compare_pair(kind, field.descending, cells, keys, i, j);
    }
    for (guint i = 0; i < N_CELLS; i++)
      g_string_free(keys[i], TRUE);
  }
  for (guint i = 0; i < N_CELLS; i++) {
    g_string_free(cells[i].text, TRUE);
    g_free(cells[i].meaning);
  }
}

/* Bytes */

static void make_bytes(Cell *cell) {
  static const char bytes[] = "\0\1\2\3aA \xfc\xfd\xfe\xff";
  if (g_test_rand_bit())
    g_string_append(cell->text, "thirty-one letters and no more.");
  for (int left = g_test_rand_int_range(1, 4); left; left--)
    g_string_append_c(cell->text, PICK(bytes));
}

static int compare_bytes(const Cell *a, const Cell *b) {
  return compare_strings(a->text, b->text);
}

/* Words: the meaning is their letters with no accents. */

static void make_words(Cell *cell) {
  static const char *const pieces[][2] = {
      {"a", "a"},   {"A", "a"},   {"ä", "a"},    {"e", "e"},   {"É", "e"}, {"e\u0301", "e"},
      {"ệ", "e"},   {"o", "o"},   {"Ø", "o"},    {"ß", "ss"},  {"s", "s"}, {"Z", "z"},
      {"Æ", "ae"},  {"ł", "l"},   {"Ж", "ж"},    {"東", "東"}, {"0", "0"}, {"7", "7"},
      {"10", "10"}, {" a", " a"}, {"  A", "  a"}};
  gboolean is_long = g_test_rand_bit();
  GString *letters = g_string_new(is_long ? "a long beginning" : "e");
  g_string_append(cell->text, is_long ? " A Long Beginning" : "e");
  for (int left = g_test_rand_int_range(0, 4); left; left--) {
    const char *const *piece = PICK(pieces);
    g_string_append(cell->text, piece[0]);
    g_string_append(letters, piece[1]);
  }
  cell->meaning = g_string_free(letters, FALSE);
}

static char *fold(const Cell *cell, gboolean collapse) {
  g_autofree char *lower = g_utf8_casefold(cell->text->str, -1);
  char *folded = g_strstrip(g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD));
  for (char *twice; collapse && (twice = strstr(folded, "  "));)
    memmove(twice, twice + 1, strlen(twice));
  return folded;
}

static int compare_accents(const Cell *a, const Cell *b, gboolean collapse) {
  g_autofree char *first = fold(a, collapse), *second = fold(b, collapse);
  if (g_str_equal(first, second))
    return 0;
  if (g_str_is_ascii(first) == g_str_is_ascii(second))
    return JUST_DIFFERENT;
  return g_str_is_ascii(first) ? -1 : 1;
}

static int compare_text(const Cell *a, const Cell *b) {
  int order = sign(strcmp(a->meaning, b->meaning));
  return order ? order : compare_accents(a, b, FALSE);
}

static int compare_natural(const Cell *a, const Cell *b) {
  char *first = a->meaning, *second = b->meaning;
  while (*first || *second) {
    if (g_ascii_isdigit(*first) && g_ascii_isdigit(*second)) {
      gint64 longer = (gint64)strspn(first, "0123456789") - (gint64)strspn(second, "0123456789");
      gint64 larger = strtoll(first, &first, 10) - strtoll(second, &second, 10);
      if (larger || longer)
        return sign(larger ? larger : longer);
    } else if (*first != *second) {
      return sign((guint8)*first - (guint8)*second);
    } else {
      gboolean is_blank = *first == ' ';
      first += is_blank ? strspn(first, " ") : 1;
      second += is_blank ? strspn(second, " ") : 1;
    }
  }
  return compare_accents(a, b, TRUE);
}

/* Numbers: the meaning is a sign, then digits in fixed places. */

#define PLACES 200

static char *make_digits(int most) {
  GString *digits = g_string_new(NULL);
  for (int left = g_test_rand_int_range(0, most + 1); left; left--)
    g_string_append_c(digits, "00159"[g_test_rand_int_range(0, 5)]);
  return g_string_free(digits, FALSE);
}

static void make_number(Cell *cell, char mark) {
  static const char *const dresses[][3] = {{"", "-", ""},   {"+", "−", ""},        {"$", "-$", ""},
                                           {"", "-", " €"}, {"CHF ", "CHF -", ""}, {" ", "-", " "}};
  static const int exponents[] = {0, 0, 0, 0, 1, -1, 3, -40, -41, -42, 81, 82, 83, 84};
  const char *const groupings[] = {"", "", mark == '.' ? "," : ".", "\u202F", "'"};
  g_autofree char *whole = make_digits(g_test_rand_bit() ? 4 : 24), *fraction = make_digits(4);
  gboolean negative = g_test_rand_bit();
  const char *const *dress = PICK(dresses);
  int exponent = PICK(exponents);
  const char *grouping = *whole == '0' || exponent ? "" : PICK(groupings);
  g_string_append(cell->text, dress[negative]);
  for (const char *digit = whole; *digit; digit++)
    g_string_append_printf(cell->text, "%s%c",
                           digit > whole && strlen(digit) % 3 == 0 ? grouping : "", *digit);
  if (*fraction)
    g_string_append_printf(cell->text, "%c%s", mark, fraction);
  else if (!*whole)
    g_string_append_c(cell->text, '0');
  if (exponent)
    g_string_append_printf(cell->text, "e%d", exponent);
  g_string_append(cell->text, dress[2]);

  cell->meaning = g_strnfill(2 * PLACES, '0');
  g_autofree char *digits = g_strconcat(whole, fraction, NULL);
  rs_put_span(cell->meaning + PLACES - exponent - strlen(whole), rs_span_of(digits));
  cell->meaning[0] = negative && cell->meaning[strspn(cell->meaning, "0")] ? '-' : '+';
}

static void make_with_point(Cell *cell) {
  make_number(cell, '.');
}

static void make_with_comma(Cell *cell) {
  make_number(cell, ',');
}

static int compare_numbers(const Cell *a, const Cell *b) {
  int larger = a->meaning[0] == b->meaning[0] ? sign(strcmp(a->meaning, b->meaning)) : 1;
  return a->meaning[0] == '-' ? -larger : larger;
}

/* Dates: the meaning is the instant in ISO. */

static void make_date(Cell *cell) {
  static const char *const formats[] = {"%Y-%m-%d %H:%M:%S", "%-m/%-d/%Y %-I:%M:%S %p",
                                        "%d.%m.%Y %H:%M:%S", "%Y-%m-%dT%H:%M:%S.%f%:z",
                                        "%-d %B %Y %H:%M:%S,%f"};
  static const gint64 eras[] = {-30000000000, -86400, 1704067199, 253402000000};
  static const int offsets[] = {0, 3600, -3600, 19800}, steps[] = {0, 1, 3600, 86400};
  static const int fractions[] = {0, 0, 1, 490000, 500000, 999999};
  const char *format = PICK(formats);
  g_autoptr(GDateTime) whole =
      g_date_time_new_from_unix_utc(PICK(eras) + PICK(steps) + PICK(steps));
  g_autoptr(GDateTime) utc = g_date_time_add(whole, strstr(format, "%f") ? PICK(fractions) : 0);
  g_autoptr(GTimeZone) zone = g_time_zone_new_offset(strchr(format, 'z') ? PICK(offsets) : 0);
  g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
  g_autofree char *text = g_date_time_format(local, format);
  g_string_append(cell->text, text);
  cell->meaning = g_date_time_format(utc, "%Y-%m-%d %H:%M:%S.%f");
}

static int compare_dates(const Cell *a, const Cell *b) {
  return sign(strcmp(a->meaning, b->meaning));
}

/* A space of no width changes nothing, but neither the ASCII path nor the table takes it. */
static void test_quick_paths_agree_with_the_general_one(void) {
  for (guint i = 0; i < 20000; i++) {
    g_autoptr(GString) text = g_string_new("x");
    for (int left = g_test_rand_int_range(0, 40); left; left--)
      g_string_append_unichar(text,
                              i % 3 ? (gunichar)g_test_rand_int_range(1, i % 3 == 1 ? 0x80 : 0x540)
                                    : (gunichar) "azAZmM "[g_test_rand_int_range(0, 7)]);
    g_string_append_c(text, 'x');
    RsField field = {.type = i % 4 < 2 ? RS_KEY_TEXT : RS_KEY_NATURAL};
    g_autoptr(GString) quick = make_key(&field, text);
    g_autoptr(GString) general = make_key(&field, g_string_insert(text, 1, "\u200B"));
    g_assert_cmpmem(quick->str, quick->len, general->str, general->len);
  }
}

int main(int argc, char **argv) {
  static const Kind bytes = {{.type = RS_KEY_BYTES}, make_bytes, compare_bytes};
  static const Kind text = {{.type = RS_KEY_TEXT}, make_words, compare_text};
  static const Kind natural = {{.type = RS_KEY_NATURAL}, make_words, compare_natural};
  static const Kind point = {
      {.type = RS_KEY_NUMBER, .decimal = RS_DECIMAL_POINT}, make_with_point, compare_numbers};
  static const Kind comma = {
      {.type = RS_KEY_NUMBER, .decimal = RS_DECIMAL_COMMA}, make_with_comma, compare_numbers};
  static const Kind date = {
      {.type = RS_KEY_DATE, .date_order = RS_DATE_ORDER_MDY}, make_date, compare_dates};
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/keys/bytes", &bytes, test_kind);
  g_test_add_data_func("/keys/text", &text, test_kind);
  g_test_add_data_func("/keys/natural", &natural, test_kind);
  g_test_add_data_func("/keys/decimal-point", &point, test_kind);
  g_test_add_data_func("/keys/decimal-comma", &comma, test_kind);
  g_test_add_data_func("/keys/date", &date, test_kind);
  g_test_add_func("/keys/quick-paths", test_quick_paths_agree_with_the_general_one);
  return g_test_run();
}
