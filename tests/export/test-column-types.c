/* Numbers and dates in a sorted workbook, as openpyxl reads them. */
#include "support/cli.h"
#include "support/files.h"
#include "support/read-back.h"

/* The table's first column is one of names, in order, and is left out of what is expected. */
static void assert_cells(const char *table, const char *options, const char *expected) {
  g_free(rs_test_write("in.csv", table));
  g_autofree char *command = g_strconcat("sort in.csv -k 1 -o out.xlsx ", options, NULL);
  rs_test_cli_expect(command, "rows>0");
  rs_test_assert_read_back("sheet out.xlsx Sorted | tail -n +2 | cut -d'|' -f2-", expected);
}

static void assert_formats(const char *expected) {
  rs_test_assert_read_back("formats out.xlsx Sorted | cut -d'|' -f2-", expected);
}

static void test_numbers(void) {
  assert_cells("k,count,price,share,sum\n"
               "a,12,\"$1,200.50\",15%,0.10\n"
               "b,-3,-$0.07,2.5%,n/a\n"
               "c,0,\"$1,234\",100%,99999999999.9999\n",
               "",
               "#12|#1200.5|#0.15|#0.1\n#-3|#-0.07|#0.025|n/a\n#0|#1234|#1|#99999999999.9999\n");
  assert_formats("0|\"$\"#,##0.00|0%25|0.00\n0|\"$\"0.00|0.0%25|@\n0|\"$\"#,##0|0%25|0.0000\n");
}

static void test_decimal_commas(void) {
  assert_cells("k;price;count\na;1.200,5 €;1.234\nb;0,25 €;7\n", "", "#1200.5|#1234\n#0.25|#7\n");
  assert_formats("#,##0.0\" €\"|#,##0\n0.00\" €\"|0\n");
  assert_cells("k;count\na;1.234\nb;7\n", "", "1.234\n7\n");
  assert_cells("k;count\na;1.234\nb;7\n", "--decimal point", "#1.234\n#7\n");
}

/* One such cell, however late, keeps its whole column as it was typed. */
static void test_names_stay_text(void) {
  static const char *const names[] = {
      "007",         "22E1", "1e3", "=1+1", "123456789012",      "+15550100",
      "612 345 678", "12b",  "-0",  "１0",  "0.1234567890123456"};
  g_autoptr(GString) table = g_string_new("k"), expected = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_string_append(table, ",code");
  for (guint row = 1; row <= 300; row++) {
    g_string_append_printf(table, "\nr%u", row);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
      g_string_append_printf(table, ",%s", row < 300 ? "7" : names[i]);
      g_string_append_printf(expected, "%s%c", row < 300 ? "7" : names[i],
                             i + 1 < G_N_ELEMENTS(names) ? '|' : '\n');
    }
  }
  assert_cells(table->str, "", expected->str);
}

static void test_declared_text(void) {
  assert_cells("k,v,w\na,1,2\n", "-k v:text", "1|#2\n");
  g_free(rs_test_write("schema", "k char\nv char\nw integer\n"));
  assert_cells("a\t1\t2\n", "--schema schema", "1|#2\n");
}

static void test_dates(void) {
  assert_cells("k,day,other,at,stamp\n"
               "a,3/4/2024,1/2/24,9:30,2024-01-15T09:00:30\n"
               "b,12/31/2024,5/6/24,14:05,2024-01-16 00:00\n"
               "c,1/1/1850,soon,24:00,2024-01-15 09:00:30.25\n",
               "",
               "@2024-03-04 00:00:00|@2024-01-02 00:00:00|@09:30:00|@2024-01-15 09:00:30\n"
               "@2024-12-31 00:00:00|@2024-05-06 00:00:00|@14:05:00|@2024-01-16 00:00:00\n"
               "1/1/1850|soon|24:00|2024-01-15 09:00:30.25\n");
  assert_cells("k,day\na,3/4/2024\n", "--date-order dmy", "@2024-04-03 00:00:00\n");
}

static void test_doubtful_dates_stay_text(void) {
  assert_cells("k,code,day,version,born,zoned,from,to\n"
               "a,20240115e,3/4/2024,1.2.10,15-Jan-55,2024-01-15T09:00+02:00,2:00 PM,3:00\n",
               "", "20240115e|3/4/2024|1.2.10|15-Jan-55|2024-01-15T09:00+02:00|2:00 PM|3:00\n");
}

static void test_bookings_mean_the_same(void) {
  g_free(rs_test_write("in.csv", "Room,Date,Start,End,Seats\n"
                                 "101,2/1/2024,9:00 AM,1:30 PM,12\n"
                                 "101,2/1/2024,1:00 PM,2:00 PM,8\n"
                                 "1.10,2/1/2024,1:00 PM,2:00 PM,8\n"));
  rs_test_cli_expect("check in.csv --date-order mdy --sorted out.xlsx", "pairs=1");
  rs_test_assert_read_back("sheet out.xlsx Sorted | tail -n 1",
                           "101|@2024-02-01 00:00:00|@13:00:00|@14:00:00|#8\n");
  rs_test_cli_expect("check out.xlsx", "checked=3 rooms=2 pairs=1");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/column-types/numbers", test_numbers);
  g_test_add_func("/column-types/decimal-commas", test_decimal_commas);
  g_test_add_func("/column-types/names-stay-text", test_names_stay_text);
  g_test_add_func("/column-types/declared-text", test_declared_text);
  g_test_add_func("/column-types/dates", test_dates);
  g_test_add_func("/column-types/doubtful-dates-stay-text", test_doubtful_dates_stay_text);
  g_test_add_func("/column-types/bookings-mean-the-same", test_bookings_mean_the_same);
  return g_test_run();
}
