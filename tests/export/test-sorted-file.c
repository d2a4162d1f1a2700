#include "support/cli.h"
#include "support/files.h"
#include "support/read-back.h"
#include "table/writing/sorted-file.h"

#define HEAD "Room,Start,End,Guest"
#define EARLY "A,2024-01-15 09:00,2024-01-15 11:00,"
#define LATE "A,2024-01-15 10:00,2024-01-15 12:00,"
#define MARK "\xEF\xBB\xBF"

static void assert_sorted(const char *first, const char *second, const char *expected) {
  g_free(rs_test_write("a.csv", first));
  if (second)
    g_free(rs_test_write("b.csv", second));
  rs_test_cli_expect(second ? "check a.csv b.csv --sorted s.csv" : "check a.csv --sorted s.csv",
                     "rows>0");
  rs_test_assert_file("s.csv", expected);
}

static void test_byte_for_byte(void) {
  assert_sorted(MARK "sep=,\r\nJanuary\r\n\r\n" HEAD "\r\n" LATE "\"x\ny\"\r,,,\n" EARLY
                     " =1 ,beyond\n" HEAD "\n,,,lost\r\n" EARLY "5\" last",
                NULL,
                MARK "sep=,\r\n" HEAD "\r\n" EARLY " =1 ,beyond\n" EARLY "5\" last\r\n" LATE
                     "\"x\ny\"\r,,,lost\r\n");
}

static void test_alike_files(void) {
  assert_sorted(HEAD "\n" LATE "\"p\"", MARK "room,START,End,Guest\r\n" EARLY "\"q\"\r\n",
                HEAD "\n" EARLY "\"q\"\r\n" LATE "\"p\"\n");
}

static void test_utf16(void) {
  g_free(rs_test_write("in", MARK HEAD "\r\n" LATE "Zoë 😀\r\n" EARLY "会議"));
  g_free(rs_test_write("expected", MARK HEAD "\r\n" EARLY "会議\r\n" LATE "Zoë 😀\r\n"));
  g_auto(RsTestRun) run =
      rs_test_shell("for order in LE BE; do iconv -f UTF-8 -t UTF-16$order in > a.csv && "
                    "\"$CLI\" check a.csv --sorted s.csv && "
                    "iconv -f UTF-8 -t UTF-16$order expected | cmp - s.csv || exit 1; done",
                    0);
}

static void test_joined_columns(void) {
  assert_sorted("Room,Start,End,Guest,Note,Note\n" LATE "p,n1,n2,beyond\n",
                "Floor;NOTE;End;Start;Raum;Guest\n2;Gr\xFC\xDF"
                "e, M\xFCller;2024-01-15 11:00;2024-01-15 09:00;A;-q\n",
                MARK HEAD ",Note,Note,Column 7,Floor\n" EARLY "-q,\"Grüße, Müller\",,,2\n" LATE
                          "p,n1,n2,beyond,\n");
}

static void test_two_date_orders(void) {
  assert_sorted("Room,Start,End,Status\nA,03/04/2024 09:00,25/04/2024 09:00,\n"
                "A,02/04/2024 09:00,soon,\n",
                "Room,Start,End,Status\nA,04/03/2024 10:00,04/26/2024 09:00,\n"
                "A,04/01/2024 10:00,04/02/2024 10:00,Cancelled\n",
                MARK "Room,Start,End,Status\nA,2024-04-03 09:00,2024-04-25 09:00,\n"
                     "A,2024-04-03 10:00,2024-04-26 09:00,\nA,2024-04-02 09:00,soon,\n"
                     "A,2024-04-01 10:00,2024-04-02 10:00,Cancelled\n");
}

/* Each file overlaps the one before it, and writes its times in a way of its own. */
static void test_means_the_same_again(void) {
  const char *files[] = {
      "Room,Date,From,To\nA,2024-01-15,22:00,02:00\n",
      "Raum;Beginn;Ende\nA;16.01.2024 01:00;16.01.2024 04:00\n",
      "Room,Start,Duration (hours)\nA,2024-01-16 03:00,2\n",
      "Room,Start,Duration (min)\nA,2024-01-16 04:30,90\n",
      "Room,Start date,Start time,End date,End time\nA,1/16/2024,5:45 AM,1/16/2024,7:00 AM\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *name = g_strdup_printf("%u.csv", i);
    g_free(rs_test_write(name, files[i]));
  }
  const char *orders[] = {"0.csv 1.csv 2.csv 3.csv 4.csv", "2.csv 1.csv 0.csv 4.csv 3.csv",
                          "4.csv 3.csv 2.csv 1.csv 0.csv"};
  for (guint i = 0; i < G_N_ELEMENTS(orders); i++) {
    g_autofree char *check =
        g_strdup_printf("check %s --sorted s.csv --conflicts c.csv", orders[i]);
    rs_test_cli_expect(check, "checked=5 pairs=4");
    rs_test_cli_expect("check s.csv --conflicts again.csv", "checked=5 pairs=4");
    g_auto(RsTestRun) run =
        rs_test_shell("cut -d, -f1-5 c.csv > times && cut -d, -f1-5 again.csv | cmp - times", 0);
  }
}

static void test_from_a_workbook(void) {
  g_free(rs_test_write("a.csv", HEAD "\n" LATE "=1+1\n" EARLY "007\n,,,22E1\n"));
  rs_test_cli_expect("check a.csv --sorted s.xlsx", "rows=3");
  rs_test_assert_read_back("sheet s.xlsx Sorted",
                           "Room|Start|End|Guest\n"
                           "A|@2024-01-15 09:00:00|@2024-01-15 11:00:00|007\n"
                           "A|@2024-01-15 10:00:00|@2024-01-15 12:00:00|=1+1\n"
                           "|||22E1\n");
  rs_test_cli_expect("check s.xlsx --sorted s.csv", "rows=3");
  rs_test_assert_read_back("csv s.csv ,", "Room|Start|End|Guest\n"
                                          "A|2024-01-15 09:00|2024-01-15 11:00|007\n"
                                          "A|2024-01-15 10:00|2024-01-15 12:00|'=1+1\n"
                                          "|||22E1\n");
}

static gboolean get_key_as_row(const RsRecord *record, RsRow *row) {
  *row = (RsRow){.text = rs_record_key(record)};
  return record->key[0] != '!';
}

static void write_slices(const GArray *records, GRand *random) {
  g_autofree char *path = rs_test_write("table.csv", "a,b\r1,2\r");
  g_autofree char *sorted = rs_test_path("s.csv");
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(RsTable) table = rs_table_open(path, &(RsTableOptions){0}, scratch, NULL, NULL);
  guint n_head = 0;
  const RsHeadRow *header = rs_table_get_head(table, &n_head);
  RsJoin *join = rs_join_new();
  rs_join_add(join, table, header, (const char *const *)header->cells, NULL, 0);

  g_autoptr(RsOutput) output = rs_output_open(sorted, NULL);
  g_autoptr(RsSortedFile) file =
      rs_sorted_file_new(join, get_key_as_row, &(RsPlan){.threads = 2}, output, NULL);
  RsSliceStage stages[RS_SORTED_FILE_MAX_STAGES];
  guint n_stages = rs_sorted_file_get_stages(file, stages);
  for (guint at = 0, n = 0; at < records->len; n++) {
    guint wanted = (guint)g_rand_int_range(random, 0, n % 50 ? 4 : 80000);
    RsSlice slice = {&g_array_index(records, RsRecord, at), MIN(wanted, records->len - at), at};
    for (guint i = 0; i < n_stages; i++)
      g_assert_true(stages[i].run(stages[i].data, n % 2, &slice, NULL));
    at += slice.n_records;
  }
  g_assert_true(rs_output_commit(output, NULL));
}

/* Slices far larger than a worker's share, and rows whose line ends could run together. */
static void test_any_table(void) {
  const char *rows[] = {"x,y\r", "\n", "unended", "!left out", "p,q\r\n", "r,s\n"};
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(RsRecord));
  g_autoptr(GString) expected = g_string_new("a,b\r");
  for (int i = 0; i < 300000; i++) {
    const char *row = rows[i ? g_rand_int_range(random, 0, G_N_ELEMENTS(rows)) : 1];
    g_array_append_vals(records, &(RsRecord){row, strlen(row)}, 1);
    if (*row == '\n' && expected->str[expected->len - 1] == '\r')
      g_string_append_c(expected, '\n');
    if (*row != '!')
      g_string_append(expected, *row == 'u' ? "unended\r" : row);
  }
  write_slices(records, random);
  rs_test_assert_file("s.csv", expected->str);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/sorted-file/byte-for-byte", test_byte_for_byte);
  g_test_add_func("/sorted-file/alike-files", test_alike_files);
  g_test_add_func("/sorted-file/utf-16", test_utf16);
  g_test_add_func("/sorted-file/joined-columns", test_joined_columns);
  g_test_add_func("/sorted-file/two-date-orders", test_two_date_orders);
  g_test_add_func("/sorted-file/means-the-same-again", test_means_the_same_again);
  g_test_add_func("/sorted-file/from-a-workbook", test_from_a_workbook);
  g_test_add_func("/sorted-file/any-table", test_any_table);
  return g_test_run();
}
