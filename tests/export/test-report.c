#include "export/conflict-text.h"
#include "support/cli.h"
#include "support/jobs.h"
#include "support/read-back.h"

#define HEAD "Room,Start,End,Guest\n"
#define TIMES ",2024-01-15 09:00,2024-01-15 11:00,"

static char *report_on(const char *input, const char *options) {
  g_free(rs_test_write("in.csv", input));
  g_autofree char *arguments = g_strconcat("check in.csv --conflicts r.pdf ", options, NULL);
  rs_test_cli_expect(arguments, "rows>0");
  return rs_test_read_pdf("r.pdf");
}

static void test_summary(void) {
  g_autofree char *text = report_on(HEAD "A" TIMES "p\nB,soon,later,q\n", "--gap 15");
  rs_test_assert_contains(text, "File in.csv");
  rs_test_assert_contains(text, "15 minutes");
  rs_test_assert_contains(text, "Could not be checked 1 ");
  rs_test_assert_contains(text, "Rows that could not be checked Row 3 ");
  rs_test_assert_contains(text, "soon");
  rs_test_assert_contains(text, "Page 1 of 1");
}

static void test_awkward_cells(void) {
  const char *cells[][2] = {
      {"<b>&amp;</b>", "<b>&amp;</b>"},
      {"=1+1", "=1+1"},
      {"\"a \"\"b\"\" (c\\\"", "a \"b\" (c\\"},
      {"\"one\ntwo\a!\"", "one two !"},
      {"Αίθουσα Комната Zoë", "Αίθουσα Комната Zoë"},
      {"office staff %s", "office staff %s"},
  };
  g_autoptr(GString) input = g_string_new(HEAD);
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
    g_string_append_printf(input, "<i>Hall" TIMES "%s\n", cells[i][0]);
  g_autofree char *text = report_on(input->str, "");
  rs_test_assert_contains(text, "<i>Hall Mon");
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *line = g_strdup_printf("11:00 %s Row %u ", cells[i][1], i + 2);
    rs_test_assert_contains(text, line);
  }
}

/* The last room's bookings run over several pages. */
static void test_every_booking(void) {
  g_autoptr(GString) input = g_string_new(HEAD);
  for (guint i = 0; i < 200; i++)
    g_string_append_printf(input, "Room %u" TIMES "Guest %u\n", MIN(i / 3, 20), i);
  g_autofree char *text = report_on(input->str, "");
  const char *at = text;
  for (guint i = 0; i < 200; i++) {
    g_autofree char *line = g_strdup_printf("11:00 Guest %u Row %u ", i, i + 2);
    at = strstr(at, line);
    g_assert_nonnull(at);
  }
  rs_test_assert_contains(text, "Conflict 21 ");
  rs_test_assert_contains(text, "Room 20 (continued)");
}

/* The second size is refused by its counts alone, the first only once it has been laid out. */
static void test_page_limit(void) {
  const guint sizes[] = {6000, 40000};
  for (guint size = 0; size < G_N_ELEMENTS(sizes); size++) {
    g_autoptr(GString) input = g_string_new(HEAD);
    for (guint i = 0; i < sizes[size]; i++)
      g_string_append_printf(input, "R%u" TIMES "%u\n", i / 2, i);
    g_free(rs_test_write("in.csv", input->str));
    rs_test_cli_refuses("check in.csv --conflicts r.pdf", 1, "more than 500 pages");
    rs_test_assert_folder("in.csv");
  }
}

static void assert_as_text(const char *input, const char *expected) {
  g_autoptr(RsResult) result = rs_test_check(input, NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  RsFold alone = rs_fold_of_one(0);
  g_autoptr(RsShownFold) fold = rs_shown_fold(reader, &alone);
  g_autofree char *text = rs_conflict_text(reader, fold, NULL);
  g_assert_true(rs_view_reader_check(reader, NULL));
  rs_test_assert_contains(text, expected);
}

static void test_as_text(void) {
  assert_as_text(HEAD "Hall" TIMES "\"Ana\nLee\"\nHall,2024-01-15 10:00,2024-01-15 12:00,\n",
                 "Double booking in Hall\nMon, 15 Jan 2024, 09:00–12:00\n\n"
                 "• 09:00–11:00: Ana Lee (Row 2)\n• 10:00–12:00 (Row 3)\n");
  g_autoptr(GString) input = g_string_new("Room,Start,End,x,y\n");
  for (guint i = 0; i < 53; i++)
    g_string_append(input, "Hall" TIMES "4,2\n");
  assert_as_text(input->str, "• 09:00–11:00: 4 · 2 (Row 51, duplicate)\nand 3 more bookings\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/report/summary", test_summary);
  g_test_add_func("/report/awkward-cells", test_awkward_cells);
  g_test_add_func("/report/every-booking", test_every_booking);
  g_test_add_func("/report/page-limit", test_page_limit);
  g_test_add_func("/report/as-text", test_as_text);
  return g_test_run();
}
