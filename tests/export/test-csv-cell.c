#include "table/csv-cell.h"

static void assert_written(const char *cell, char separator, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  rs_csv_append_cell(text, rs_span_of(cell), separator, RS_CSV_KEEP_TEXT);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_quotes(void) {
  assert_written("", ',', "");
  assert_written(" a;b ", ',', " a;b ");
  assert_written("a;b", ';', "\"a;b\"");
  assert_written("a\tb", '\t', "\"a\tb\"");
  assert_written("5\" screen", ',', "\"5\"\" screen\"");
  assert_written("a\rb", ',', "\"a\rb\"");
  assert_written("=A1,\n", ',', "\"'=A1,\n\"");
}

static void test_formulas(void) {
  const char *cells[] = {"=1+1", "@SUM(A1)", "+A1",  "-A1",      "-2+3",  "+1-555-0100", "-E1",
                         " =1",  "\x01=1",   "-1/2", "+cmd|x!A", "- tea", "-(5)",        "-1 E1"};
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *expected = g_strconcat("'", cells[i], NULL);
    assert_written(cells[i], ';', expected);
  }
}

static void test_figures(void) {
  const char *cells[] = {
      "-5",        "-2.5", "-1.200,50", "-1.5E-05",          "-12%", "-$3.00", "-3,00 €",
      "+44207946", "-",    "--",        "+1 (555) 010-0100", "a=1",  "@",      "+49 30 1234/56"};
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
    assert_written(cells[i], ';', cells[i]);
}

static void test_formulas_after_other_separators(void) {
  assert_written("a;=1+1", ',', "a;'=1+1");
  assert_written("a,=1+1", ';', "a,'=1+1");
  assert_written("a;=1,@b|+c", '\t', "a;'=1,'@b|'+c");
  assert_written("\t=1", ';', "'\t'=1");
  assert_written("a\t=1", ',', "a\t'=1");
  assert_written("a; \"=1\"", ',', "\"a; \"\"'=1\"\"\"");
  assert_written("a\r\n=1", '\t', "\"a\r\n'=1\"");
  /* The next cell could go on with "5+A1", which a decimal comma joins to it. */
  assert_written("a;-1", ',', "a;'-1");
  assert_written("a;-1;b", ',', "a;-1;b");
  assert_written("Jo; +49 30 1234", ',', "Jo; +49 30 1234");
  assert_written("Doe, @jo", ',', "\"Doe, @jo\"");
  assert_written("a; b=1", ',', "a; b=1");
}

/* Splits as Excel does: a quote counts only as the first character of a cell. */
static void assert_nothing_runs(const char *text, char separator) {
  g_autoptr(GString) cell = g_string_new(NULL);
  for (const char *at = text; *at; at += *at != '\0') {
    g_string_truncate(cell, 0);
    if (*at == '"')
      for (at++; *at && (*at != '"' || *++at == '"'); at++)
        g_string_append_c(cell, *at);
    for (; *at && *at != separator && *at != '\n' && *at != '\r'; at++)
      g_string_append_c(cell, *at);
    const char *start = cell->str + strspn(cell->str, " \t\r\n");
    if (*start && strchr("=@+-", *start) && start[1] == 'A')
      g_error("%s runs if it is split at %c", text, separator);
  }
}

static void test_nothing_runs_however_it_is_split(void) {
  const char *pieces[] = {",", ";", "\t",  "|",   "\n",  "\r", "\"",
                          " ", "b", "=A1", "-A1", "@A1", "+A1"};
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (int round = 0; round < 20000; round++) {
    char separator = ",;\t"[round % 3];
    g_autoptr(GString) row = g_string_new(NULL);
    for (int column = 0; column < 3; column++) {
      g_autoptr(GString) cell = g_string_new(NULL);
      for (int n = g_rand_int_range(random, 0, 6); n > 0; n--)
        g_string_append(cell, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
      rs_csv_append_cell(row, rs_span_of(cell->str), separator, RS_CSV_KEEP_TEXT);
      g_string_append_c(row, column < 2 ? separator : '\n');
    }
    for (const char *split = ",;\t|"; *split; split++)
      assert_nothing_runs(row->str, *split);
  }
}

static void test_unquoting(void) {
  RsCsvUnquoter *unquoter = rs_csv_unquoter_new();
  const char *cells[] = {"", " a ", "\"", "say \"hi\", \r\n\"\""};
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    rs_csv_append_quoted(text, rs_span_of(cells[i]));
    RsSpan cell = rs_csv_unquote(unquoter, (RsSpan){text->str + 1, text->len - 2});
    g_assert_true(rs_span_equal(cell, rs_span_of(cells[i])));
  }
  rs_csv_unquoter_free(unquoter);
}

/* Whatever is called plain must come out of the cell writer unchanged. */
static void test_plain_rows(void) {
  const char *pieces[] = {",", "=", "-", "+", "@", " ", "\t", "\"", "é", "\xC3", "7", "Room", ";"};
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  guint n_plain = 0;
  for (int round = 0; round < 20000; round++) {
    g_autoptr(GString) row = g_string_new(NULL);
    for (int n = g_rand_int_range(random, 1, 24); n > 0; n--)
      g_string_append(row, g_rand_int_range(random, 0, 4)
                               ? (g_rand_boolean(random) ? "ab" : ",c")
                               : pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    g_autofree char *text = g_strdup(row->str);
    for (int i = 0; i < RS_PADDING; i++)
      g_string_append_c(row, "\",=\xFF"[g_rand_int_range(random, 0, 4)]);

    gboolean expected = g_utf8_validate(text, -1, NULL) && !strchr(text, '"');
    g_auto(GStrv) cells = g_strsplit(text, ",", -1);
    for (char **cell = cells; *cell; cell++)
      expected &= !**cell || !strchr("=+-@ \t", **cell);
    expected &= !g_regex_match_simple("[;\t][ \t]*[-=+@]", text, G_REGEX_RAW, 0);
    guint n_cells = 0;
    g_assert_cmpint(rs_csv_is_plain_row((RsSpan){row->str, strlen(text)}, ',', &n_cells), ==,
                    expected);
    g_assert_cmpuint(n_cells, ==, g_strv_length(cells));
    for (char **cell = cells; expected && *cell; cell++)
      assert_written(*cell, ',', *cell);
    n_plain += expected;
  }
  g_assert_cmpuint(n_plain, >, 2000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv-cell/quotes", test_quotes);
  g_test_add_func("/csv-cell/formulas", test_formulas);
  g_test_add_func("/csv-cell/figures", test_figures);
  g_test_add_func("/csv-cell/other-separators", test_formulas_after_other_separators);
  g_test_add_func("/csv-cell/any-split", test_nothing_runs_however_it_is_split);
  g_test_add_func("/csv-cell/unquoting", test_unquoting);
  g_test_add_func("/csv-cell/plain-rows", test_plain_rows);
  return g_test_run();
}
