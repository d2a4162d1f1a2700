/* What is a number, what it says of its file, and which type a column is taken for. */
#include "order/tally.h"

static char *spell(const char *cell, RsDecimalMark mark) {
  RsNumber number;
  if (!rs_number_parse(rs_span_of(cell), mark, &number))
    return NULL;
  if (!number.n_digits)
    return g_strdup("0");
  GString *text = g_string_new(number.negative ? "-." : ".");
  for (guint i = 0; i < number.n_digits; i++)
    g_string_append_c(text, (char)('0' + number.digits[i]));
  g_string_append_printf(text, "e%d", number.exponent);
  return g_string_free(text, FALSE);
}

static void test_spellings_that_need_no_mark(void) {
  static const char *const cases[][2] = {{"-0.00", "0"},
                                         {"007", ".7e1"},
                                         {".5", ".5e0"},
                                         {"5.", ".5e1"},
                                         {"0,125", ".125e0"},
                                         {"1234,567", ".1234567e4"},
                                         {"1,234,567", ".1234567e7"},
                                         {"1.234,5", ".12345e4"},
                                         {"12,34,567.5", ".12345675e7"},
                                         {"1 234,567", ".1234567e4"},
                                         {"1’234.50", ".12345e4"},
                                         {"1.234E-2", ".1234e-1"},
                                         {"($3.50)", "-.35e1"},
                                         {"$(3.50)", "-.35e1"},
                                         {"$-3", "-.3e1"},
                                         {"12,5-", "-.125e2"},
                                         {"−4 kr.", "-.4e1"},
                                         {"R$ 9,90", ".99e1"},
                                         {"15%", ".15e0"},
                                         {"15\u00A0%", ".15e0"},
                                         {"EUR5", ".5e1"},
                                         {"－１２．５", "-.125e2"},
                                         {"5EUR", ".5e1"},
                                         {"₹10", ".1e2"},
                                         {"1e999999999", ".1e1000000000"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    for (RsDecimalMark mark = RS_DECIMAL_UNKNOWN; mark <= RS_DECIMAL_COMMA; mark++) {
      g_autofree char *found = spell(cases[i][0], mark);
      g_assert_cmpstr(found, ==, cases[i][1]);
    }
  }
}

static void test_mark_decides_only_what_is_open(void) {
  static const char *const cases[][3] = {{"1,234", ".1234e4", ".1234e1"},
                                         {"-€12.500", "-.125e2", "-.125e5"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *point = spell(cases[i][0], RS_DECIMAL_POINT);
    g_autofree char *comma = spell(cases[i][0], RS_DECIMAL_COMMA);
    g_assert_cmpstr(point, ==, cases[i][1]);
    g_assert_cmpstr(comma, ==, cases[i][2]);
  }
}

static void test_no_numbers(void) {
  static const char *const cells[] = {"-",
                                      ".",
                                      "$",
                                      "1.2.3",
                                      "15.01.2024",
                                      "10.0.0.1",
                                      "1,23,4",
                                      "1,2.5",
                                      "12 34",
                                      "1-2",
                                      "--1",
                                      "(1",
                                      "1)",
                                      "$1€",
                                      "1e",
                                      "1e+",
                                      "e5",
                                      "0x10",
                                      "12b",
                                      "TOP 10",
                                      "1,,234",
                                      "1,234.5.6",
                                      "0,123,456",
                                      "1e9999999999",
                                      "%5",
                                      "1.5 234",
                                      "2024-01-15",
                                      "1234 567",
                                      "+44 20 7946 0000"};
  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *found = spell(cells[i], RS_DECIMAL_POINT);
    if (found)
      g_error("“%s” was read as %s", cells[i], found);
  }
  g_autofree char *too_long = g_strnfill(RS_NUMBER_MAX_BYTES + 1, '7');
  g_autofree char *longest = spell(too_long + 1, RS_DECIMAL_POINT);
  g_assert_true(g_str_has_suffix(longest, "77e1024"));
  g_assert_null(spell(too_long, RS_DECIMAL_POINT));
}

static void test_inference(void) {
  static const char *const cases[][2] = {{"10|9|many", "number"},
                                         {"-2.5|n/a|N/A|-|#N/A|—|NULL", "number"},
                                         {"101|102|103b", "natural"},
                                         {"007|7|12", "natural"},
                                         {"22E1|220|101", "natural"},
                                         {"007|-7.5", "number"},
                                         {"１２．５|－３", "number"},
                                         {"1e3|9", "number"},
                                         {"kr5|EUR7|US$9", "number"},
                                         {"Ada|Ben|12", "natural"},
                                         {"", "natural"},
                                         {"1/15/2024|soon", "date"},
                                         {"Jan 5, 2024|5-Jan-24", "date"},
                                         {"9:00 AM|10:00", "date"},
                                         {"45306|45307", "number"},
                                         {"R1|R2|2024-01-15", "natural"},
                                         {"10.0.0.1|9.0.0.1", "natural"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(GStrv) cells = g_strsplit(cases[i][0], "|", -1);
    RsTally tally = {0};
    for (guint row = 0; cells[row]; row++)
      rs_tally_cell(&tally, rs_span_of(cells[row]), row + 1);
    const char *found = rs_key_type_get_name(rs_tally_infer_type(&tally));
    if (!g_str_equal(found, cases[i][1]))
      g_error("%s is taken for %s", cases[i][0], found);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/spellings", test_spellings_that_need_no_mark);
  g_test_add_func("/number/open-mark", test_mark_decides_only_what_is_open);
  g_test_add_func("/number/no-numbers", test_no_numbers);
  g_test_add_func("/number/inference", test_inference);
  return g_test_run();
}
