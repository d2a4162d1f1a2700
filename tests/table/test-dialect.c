#include "table/dialect.h"

static void test_separators(void) {
  static const struct {
    char separator;
    const char *text;
  } cases[] = {
      {',', "Room,Start,End\nA; B,1,2\nC; D,3,4\n"},
      {',', "A;B,2024-01-15,09:00\nC;D,2024-01-15,10:00\n"},
      {',', "Room, Start, End\nA, 1, 2\n"},
      {',', "1,2\n3,4\n"},
      {',', "Rooms; all floors | May\n\nRoom,Start,End\nA,1,2\n"},
      {',', "Title\nPrinted today\nBy the desk\nRoom,Start,End\n"},
      {',', "Room,Start,End,Note\nA;B,1,2\nC;D,3,4\nE;F,5,6,x\n"},
      {',', "\"a;b;c\",\"d;e;f\"\n\"g;h;i\",\"j;k;l\"\n"},
      {';', "id;price\na;1,5\nb;2,25\n"},
      {';', "1,5;2,5\n3,5;4,5\n"},
      {';', "Doe, Jo, Dr;A\nRoe, Al, Mr;B\n"},
      {';', "Bookings, May 1, 2024\nPrinted by Doe, Jo\nRoom;Guest\nA;Doe, Jo\nB;Roe, Al\n"},
      {';', "Title\n\"Room\";\"Note\"\n\"A\";\"a,b,c\nd,e,f\ng,h,i\"\n"},
      {';', "Room;Start;End\nA;\"1\nB;3;4\n"},
      {'\t', "id\ttags\n1\ta,b,c\n2\td,e,f\n"},
      {'\t', "a,b\tc\rd,e\tf\r"},
      {'|', "Room | Guest | Day\nA | Doe, Jo | 1\n"},
      {'#', "1#Hall, east#2024-01-15\n2#Oak#2024-01-15\n"},
      {',', "#1,#2,#3\n#4,#5,#6\n"},
      {',', "#1\n#2\n"},
      /* One column: any separator that does not occur. */
      {',', "Name\nJo\nAl\n"},
      {';', "Name\nDoe, Jo\nRoe, Al\n"},
      {';', "Price\n1,5\n2\n3,25\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    RsDialect dialect = rs_dialect_detect(rs_span_of(cases[i].text), TRUE);
    if (dialect.separator != cases[i].separator)
      g_test_fail_printf("'%c' for %s", dialect.separator, cases[i].text);
  }
}

static void assert_preamble(const char *preamble, char separator) {
  g_autofree char *text = g_strconcat(preamble, "a,b\n1,2\n", NULL);
  RsDialect dialect = rs_dialect_detect(rs_span_of(text), TRUE);
  g_assert_cmpint(dialect.separator, ==, separator);
  g_assert_cmpuint(dialect.preamble_length, ==, strlen(preamble));
}

static void test_preambles(void) {
  assert_preamble("", ',');
  assert_preamble("\uFEFF", ',');
  assert_preamble("sep=;\n", ';');
  assert_preamble("\uFEFFSEP=\t\r\n", '\t');
  assert_preamble("\"sep=|\"\r", '|');
  assert_preamble("sep=;;;\n", ';');
  g_assert_cmpuint(rs_dialect_detect(rs_span_of("sep=,oct=\n"), TRUE).preamble_length, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/dialect/separators", test_separators);
  g_test_add_func("/dialect/preambles", test_preambles);
  return g_test_run();
}
