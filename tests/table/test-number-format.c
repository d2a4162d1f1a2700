#include "table/formats/xlsx/number-format.h"

static void assert_shown(RsNumberFormat format, gboolean from_1904, const char *number,
                         const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_assert_true(rs_number_format_apply(format, from_1904, number, text));
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_custom_formats(void) {
  static const char *const cases[][3] = {
      {"General", "101", "101"},
      {"General", "101.0", "101"},
      {"General", "1.01E2", "101"},
      {"General", "0.30000000000000004", "0.3"},
      {"General", "-2.5", "-2.5"},
      {"General", "1e300", "1E+300"},
      {"General", "9007199254740993", "9007199254740993"},
      {"General\" days\"", "3", "3"},
      {"000", "7", "007"},
      {"000", "-7", "-007"},
      {"0.00", "1.1000000000000001", "1.10"},
      {"0.00", "1.125", "1.125"},
      {"#,##0.00\\ \"DM\";[Red]\\-0", "1200", "1200.00"},
      {"0 \\h", "2", "2"},
      {"0.00E+00", "5", "5"},
      {"dd/mm/yyyy", "45306", "2024-01-15"},
      {"dd/mm/yyyy", "45306.375", "2024-01-15 09:00"},
      {"[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "45306", "2024-01-15"},
      {"mmm", "59", "1900-02-28"},
      {"d.m.yy", "61", "1900-03-01"},
      {"d.m.yy", "2958465", "9999-12-31"},
      {"d.m.yy", "2958466", "2958466"},
      {"d.m.yy", "-1", "-1"},
      {"YYYY-MM-DD HH:MM", "45306", "2024-01-15 00:00"},
      {"m/d/yy h:mm", "45306.416666666664", "2024-01-15 10:00"},
      {"m/d/yy h:mm", "45306.999999999", "2024-01-16 00:00"},
      {"[$-409]h:mm\\ AM/PM;@", "0.375", "09:00"},
      {"h:mm:ss.000", "3.4722222222222224E-4", "00:00:30"},
      {"h:mm", "0", "00:00"},
      {"h:mm", "1", "24:00"},
      {"h:mm", "1.0416666666666667", "01:00"},
      {"h:mm", "45306.5", "2024-01-15 12:00"},
      {"[h]:mm", "1.0625", "25:30"},
      {"[mm]:ss", "0.0010416666666666667", "0:01:30"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_shown(rs_number_format_parse(cases[i][0]), FALSE, cases[i][1], cases[i][2]);
}

static void test_text_that_tells_things_apart(void) {
  static const char *const cases[][3] = {
      {"\"A\"000", "101", "A101"},
      {"\\B000", "7", "B007"},
      {"[Blue]\"Room \"0;\"x\"", "1234", "Room 1234"},
      {"\"Haus Süd, \"General", "2", "\"Haus Süd, 2\""},
      {"\\É0", "2", "É2"},
      {"0\"b\"", "12", "12b"},
      {"000\"g\"", "12", "012g"},
      {"0\" East\"", "12", "12 East"},
      {"0\\-00", "101", "1-01"},
      {"00\"-\"0", "101", "10-1"},
      {"\"2\"00", "1", "201"},
      {"\"A\"0.00", "1.1", "A1.10"},
      {"\"R\"000", "101", "R101"},
      {"0\"号室\"", "101", "101号室"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_shown(rs_number_format_parse(cases[i][0]), FALSE, cases[i][1], cases[i][2]);
}

static void test_amounts_stay_numbers(void) {
  static const char *const formats[] = {"0\" kg\"",       "0\" nights\"",     "0\" Nächte\"",
                                        "0\\ \\m",        "\"$\"0",           "\"CHF \"0",
                                        "0\\ \"€\"",      "0\" Stück\"",      "0\"円\"",
                                        "#\\ ##0",        "#\"'\"##0",        "\"Rs \"#,##0",
                                        "[$€-407]\\ 0",   "_(\"$\"* 0_);_(0", "\"#\"0",
                                        "General\" m²\"", "0\"%\"",           "@",
                                        "0\" / night\""};
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    assert_shown(rs_number_format_parse(formats[i]), FALSE, "1200", "1200");
  static const char *const prices[] = {"\"R\"0.00", "\"THB \"0.00", "0.00\" Widgets\"",
                                       "\"ca. \"0.00", "\"Sum: \"0.00"};
  for (gsize i = 0; i < G_N_ELEMENTS(prices); i++)
    assert_shown(rs_number_format_parse(prices[i]), FALSE, "-2.5", "-2.50");
}

static void test_built_in_formats(void) {
  assert_shown(rs_number_format_get_built_in(0), FALSE, "45306", "45306");
  assert_shown(rs_number_format_get_built_in(14), FALSE, "45306", "2024-01-15");
  assert_shown(rs_number_format_get_built_in(14), TRUE, "43844", "2024-01-15");
  assert_shown(rs_number_format_get_built_in(20), TRUE, "0.5", "12:00");
  assert_shown(rs_number_format_get_built_in(22), FALSE, "45306", "2024-01-15 00:00");
  assert_shown(rs_number_format_get_built_in(46), FALSE, "2", "48:00");
}

static void test_every_second_of_a_day(void) {
  RsNumberFormat format = rs_number_format_get_built_in(22);
  for (int second = 1; second < 86400; second += 7) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *expected =
        g_strdup_printf("2024-01-15 %02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
    if (second % 60 == 0)
      expected[strlen("2024-01-15 09:00")] = '\0';
    assert_shown(format, FALSE, g_ascii_dtostr(number, sizeof number, 45306 + second / 86400.0),
                 expected);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number-format/custom", test_custom_formats);
  g_test_add_func("/number-format/telling-text", test_text_that_tells_things_apart);
  g_test_add_func("/number-format/amounts", test_amounts_stay_numbers);
  g_test_add_func("/number-format/built-in", test_built_in_formats);
  g_test_add_func("/number-format/seconds", test_every_second_of_a_day);
  return g_test_run();
}
