/* A grid of rooms is read as the list of its entries, and nothing else passes for one. */
#include "booking/row-parser.h"
#include "support/files.h"
#include "support/understand.h"
#include "table/derived.h"
#include "table/rows.h"
#include "table/workbook-files.h"

#define understood rs_test_assert_understood
#define DAYS "2024-03-01,2024-03-02,2024-03-03,2024-03-04"

/* The rows of the list below its header, with " | " between them. */
static char *list_entries(const RsSource *source) {
  GString *text = g_string_new(NULL);
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  if (!rs_table_is_derived(rs_source_get_table(source)))
    return g_string_free(g_string_append(text, "no grid"), FALSE);
  for (guint i = 1; i < n_rows; i++)
    g_string_append_len(g_string_append(text, i > 1 ? " | " : ""), rows[i].text.data,
                        (gssize)rows[i].text.length - 1);
  return g_string_free(text, FALSE);
}

static void assert_source(const RsSource *source, const char *expected) {
  g_autofree char *found = list_entries(source);
  if (g_str_equal(found, expected))
    return;
  g_printerr("  expected %s\n  found    %s\n", expected, found);
  g_test_fail();
}

static void assert_entries(const char *text, const char *expected) {
  g_autoptr(RsSource) source = rs_test_open_source(text, NULL);
  assert_source(source, expected);
}

static void test_days_across(void) {
  understood("Room," DAYS "\n1,p,p,,q\n2,-,r,r,s", NULL,
             "1 03-01/03-03 | 1 03-04/03-05 | 2 03-02/03-04 | 2 03-04/03-05");
  /* A day that the grid leaves out is not held. */
  understood("Room,2024-03-01,2024-03-04,2024-03-05,Notes\nA,p,p,p,quiet\nTotal,1,1,1,", NULL,
             "A 03-01/03-02 | A 03-04/03-06");
  understood("Room,45352,45353,45354\nA,,p,p", NULL, "A 03-02/03-04");
  understood("Room,1/2/2024,1/3/2024,1/4/2024\nA,p,ditto,free", NULL, "A 01-02/01-04");
  assert_entries("Building,Room,Seats," DAYS "\nElm,1,20,p,,,\n,2,30,,q,q,",
                 "Elm,1,2024-03-01,2024-03-01,p,D2 | Elm,2,2024-03-02,2024-03-03,q,E3:F3");
}

static void test_months(void) {
  understood("March 2024\nRoom,1,2,3\n,F,S,S\nA,,p,p\nApril 2024\nRoom,1,2,3\nA,q,,", NULL,
             "A 03-02/03-04 | A 04-01/04-02");
  understood("Bookings 2024\n,December,,January,\nRoom,30,31,1,2\nA,,p,p,", NULL,
             "A 12-31/2025-01-02");
  understood("Room,28 Feb,1 Mar,2 Mar\nA,p,p,", NULL, "?year *");
  understood("Room,28 Feb,1 Mar,2 Mar\nA,p,p,", "year=2023", "A 2023-02-28/2023-03-02");
}

static void test_times_across(void) {
  assert_entries("Room,11:00-11:50,12:00-12:50,Lunch,1:30-2:20\nA,p,p,break,p\nB,,q,break,",
                 "A,11:00,12:50,p,B2:C2 | A,13:30,14:20,p,E2 | B,12:00,12:50,q,C3");
  assert_entries("Room,9:00,9:30,10:00\nA,p,q,q", "A,09:00,09:30,p,B2 | A,09:30,10:30,q,C2:D2");
  understood("Date,Room,9,10,11\n2024-03-01,A,p,p,\n,B,,,q\n2024-03-02,A,,r,", NULL,
             "A 03-01 09:00/11:00 | B 03-01 11:00/12:00 | A 03-02 10:00/11:00");
  understood("Friday 1 March 2024\nRoom,23:00,0:00,1:00\nA,p,p,q", NULL,
             "A 03-01 23:00/03-02 01:00 | A 03-02 01:00/02:00");
}

static void test_weekdays_and_periods(void) {
  assert_entries(",Mon,,,Tue,,\nRoom,1,2,3,1,2,3\nA,,p,p,p,,q",
                 "A,Mon,2-3,p,C3:D3 | A,Tue,1,p,E3 | A,Tue,3,q,G3");
  assert_entries("Room,Thu 11AM,Thu 12PM,Thu 1PM,Fri 9AM\nA,p,p,,q",
                 "A,Thu,11:00,13:00,p,B2:C2 | A,Fri,09:00,10:00,q,E2");
  assert_entries("Room,Monday,Tuesday,Wednesday\nA,p,p,", "A,Mon Tue,00:00,24:00,p,B2:C2");
  understood("Week of 4 March 2024\nRoom,Mon,Tue,Wed\nA,,p,p", NULL, "A 03-05/03-07");
}

static void test_rooms_across(void) {
  understood("Date,Room 1,Room 2\n2024-03-01,p,\n2024-03-02,p,q\n2024-03-03,,r", NULL,
             "Room 1 03-01/03-03 | Room 2 03-02/03-03 | Room 2 03-03/03-04");
  assert_entries("Day,From,To,Hall A,Lab B\nMon,9:00,9:45,p,\n,10:00,10:45,p,q\nTue,9:00,9:45,p,",
                 "Hall A,Mon,09:00,10:45,p,D2:D3 | Lab B,Mon,10:00,10:45,q,E3 | "
                 "Hall A,Tue,09:00,09:45,p,D4");
  assert_entries(
      "Monday\nPeriod,Room 1,Room 2\n1,p,\n2,p,\n3,,\nTuesday\nPeriod,Room 2,Room 1\n1,q,",
      "Room 1,Mon,1-2,p,B3:B4 | Room 2,Tue,1,q,B8");
}

static void test_what_cannot_be_read(void) {
  understood("Room,2024-03-01,2nd?,2024-03-03,2024-03-04\nA,,p,,\n,q,,,r", NULL,
             "problem: “2nd?” * | problem: There is no room* | problem: There is no room*");
}

static void test_asks_if_they_are_rooms(void) {
  const char *text = "," DAYS "\nOak,p,,,\nElm,,,q,";
  understood(text, NULL, "?grid rooms none: *rooms: “Oak”, “Elm”?");
  understood(text, "grid=rooms", "Oak 03-01/03-02 | Elm 03-03/03-04");
  understood(text, "grid=none", "!* grid*");
  understood("Room," DAYS "\nA,80,80,95,95", NULL, "?grid *");
  understood("Date,Oak,Elm\n2024-03-01,p,\n2024-03-02,,q\n2024-03-03,,", NULL, "?grid *");
}

static void test_other_shapes(void) {
  understood("Time,Monday,Tuesday,Wednesday\n9:00,p,q,\n10:00,,r,r", NULL,
             "!* grid*rooms along one edge*");
  understood("Teacher," DAYS "\nAmy,p,,,\nBo,,,q,", NULL, "!* grid*rooms along one edge*");
  understood("Teacher,Day,Period 1,Period 2,Period 3\nAmy,Mon,p,q,\nAmy,Tue,,r,r", NULL,
             "!* grid*");
  understood(",8am-9am,9am-10am,10am-11am\nMonday,p,,\nTuesday,,q,\nFriday,,,r", NULL, "!* grid*");
  understood(",,Maths,Amy\nWeek 1,Mon 4 Mar,Tue 5 Mar,Wed 6 Mar\n9:00,p,,\n10:00,,q,\n11:00,,,",
             NULL, "!* grid*");
}

static void test_lists_are_no_grids(void) {
  assert_entries("Date,Room,Guest\n2024-03-01,A,p\n2024-03-02,A,\n2024-03-03,B,q", "no grid");
  assert_entries("Room,Time,Mon,Tue,Wed,Thu,Fri\nA,9:00-10:00,x,,x,,\nB,9:00-10:00,,x,,,",
                 "no grid");
  assert_entries("A,2024-03-01,9:00,2024-03-01,10:00\nB,2024-03-01,9:00,2024-03-01,10:00",
                 "no grid");
  assert_entries("Date,Home,Away,Goals\n2024-03-01,p,q,3\n2024-03-02,q,r,\n2024-03-03,r,,",
                 "no grid");
  assert_entries(",Day 1,Day 2\n9:00,p,\n10:00,,q\n11:00,,", "no grid");
  assert_entries(",1/9/21 - 5/9/21,8/9/21 - 12/9/21\nMon,p,\nTue,,q\nWed,,", "no grid");
  understood("A,B,C,D\nx,2024-03-01,2024-03-02,2024-03-03\ny,2024-03-01,2024-03-02,", NULL, "?*");
  assert_entries("Date,Wind,Rain\n2024-03-01,3,\n2024-03-02,,7\n2024-03-03,4,2", "no grid");
}

static void test_beside_a_list(void) {
  understood("Room," DAYS "\n1,p,p,,\fPlace,From,To\n1,2024-03-02,2024-03-03",
             "room=Place&end-date=exclusive", "1 03-01/03-03 | 1 03-02/03-03n");
}

#define TEXT(place, text) "<c r='" place "' t='inlineStr'><is><t>" text "</t></is></c>"
#define CHART                                                                                      \
  "<row r='2'>" TEXT("A2", "Room") TEXT("B2", "9:00") TEXT("C2", "10:00")                          \
      TEXT("D2", "11:00") "</row><row r='3'>" TEXT("A3", "A") TEXT("B3", "p")                      \
          TEXT("D3", "q") "</row><row r='5'>" TEXT(                                                \
              "A5", "B") "</row><mergeCell ref='B3:C5'/><mergeCell ref='ZZ9:A1'/>"

static GPtrArray *open_workbook(Book book) {
  g_autoptr(GString) bytes = make_workbook(book);
  g_autofree char *path = rs_test_path("chart.xlsx");
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  GPtrArray *sources = rs_sources_new();
  g_assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
  g_assert_true(rs_sources_open(sources, path, NULL, scratch, NULL, NULL));
  return sources;
}

static void test_merged_cells(void) {
  g_autoptr(GPtrArray) sources = open_workbook((Book){"<sheet name='Tuesday' r:id='one'/>", CHART});
  assert_source(sources->pdata[0], "A,Tue,09:00,11:00,p,B3:C3 | A,Tue,11:00,12:00,q,D3 | "
                                   "B,Tue,09:00,11:00,p,B5:C5");
  g_assert_cmpuint(rs_table_get_original_row(rs_source_get_table(sources->pdata[0]), 3), ==, 3);
  g_assert_cmpuint(rs_table_get_original_row(rs_source_get_table(sources->pdata[0]), 4), ==, 5);
}

#define LESSON(row, day)                                                                           \
  "<row r='" row "'>" day TEXT("B" row, "A") TEXT("C" row, "9:00") TEXT("D" row, "10:00") "</row>"

static void test_merged_weekdays_of_a_list(void) {
  g_autoptr(GPtrArray) sources =
      open_workbook((Book){"<sheet name='Data' r:id='one'/>",
                           "<row r='1'>" TEXT("A1", "Day") TEXT("B1", "Room") TEXT("C1", "Start")
                               TEXT("D1", "End") "</row>" LESSON("2", TEXT("A2", "Mon"))
                                   LESSON("3", "") LESSON("4", "") "<mergeCell ref='A2:A3'/>"});
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(sources->pdata[0]), &n_rows);
  g_assert_cmpuint(n_rows, ==, 4);
  g_assert_cmpstr(rows[2].cells[0], ==, "Mon");
  g_assert_cmpstr(rows[3].cells[0], ==, "");
}

static void test_a_chart_beside_its_list(void) {
  g_autoptr(GPtrArray) sources = open_workbook(
      (Book){"<sheet name='Chart' r:id='one'/><sheet name='Data' r:id='two'/>", CHART,
             "<row r='1'>" TEXT("A1", "Room") TEXT("B1", "Start")
                 TEXT("C1", "End") "</row><row r='2'>" TEXT("A2", "A") TEXT("B2", "2024-03-01 9:00")
                     TEXT("C2", "2024-03-01 11:00") "</row>"});
  g_autofree char *found = rs_test_understand(sources, NULL);
  rs_test_assert_contains(found, "?sheet Data Chart/Data: The sheet “Chart”");
}

/* Whatever the grid, its bookings hold just its filled cells, and no two of a guest's touch. */
static void test_against_its_cells(void) {
  enum { N_ROOMS = 120, N_DAYS = 60 };
  static char cells[N_ROOMS][N_DAYS];
  g_autoptr(GRand) random = g_rand_new_with_seed(14);
  g_autoptr(GString) text = g_string_new("Room");
  gint32 first = rs_date_to_day((RsDate){2024, 1, 20});
  guint n_runs = 0;
  for (gint32 day = 0; day < N_DAYS; day++) {
    RsDate date = rs_date_from_day(first + day);
    g_string_append_printf(text, ",%u/%u/%u", date.day, date.month, date.year);
  }
  for (guint room = 0; room < N_ROOMS; room++) {
    g_string_append_printf(text, "\n%u", room);
    for (guint day = 0; day < N_DAYS; day++) {
      char cell = cells[room][day] = " pq"[g_rand_int_range(random, 0, 3)];
      n_runs += cell != ' ' && (!day || cell != cells[room][day - 1]);
      g_string_append_printf(text, ",%c", cell);
    }
  }
  g_autoptr(RsSource) source = rs_test_open_source(text->str, NULL);
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, NULL);
  g_autoptr(RsRowReader) reader = rs_row_reader_new(rs_source_get_table(source), 2);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, N_ROOMS * N_DAYS);
  g_assert_true(rs_row_reader_read(reader, batch, NULL, NULL));
  g_assert_cmpuint(batch->n_rows, ==, n_runs);
  for (guint i = 0; i < batch->n_rows; i++) {
    RsParsedRow parsed;
    g_assert_true(
        rs_row_parser_parse(parser, &(RsRow){0, i + 2, rs_row_batch_get(batch, i)}, &parsed, NULL));
    g_assert_cmpuint(parsed.n_bookings, ==, 1);
    const RsBooking *booking = parsed.bookings;
    g_assert_true(booking->flags & RS_BOOKING_FIXED);
    g_autofree char *name = rs_span_dup(booking->room);
    char *row = cells[g_ascii_strtoull(name, NULL, 10)],
         guest = row[booking->start / RS_DAY - first];
    g_assert_cmpint(guest, !=, ' ');
    for (gint64 day = booking->start / RS_DAY; day < booking->end / RS_DAY; day++) {
      g_assert_cmpint(row[day - first], ==, guest);
      row[day - first] = ' ';
    }
  }
  for (guint room = 0; room < N_ROOMS; room++)
    for (guint day = 0; day < N_DAYS; day++)
      g_assert_cmpint(cells[room][day], ==, ' ');
}

static void test_limit(void) {
  g_autoptr(GString) text = g_string_new("Room," DAYS);
  g_autofree char *gap = g_strnfill(4000, ',');
  g_string_append_printf(text, "\nA,p");
  for (guint i = 0; i < 600; i++)
    g_string_append(text, "\nB,q");
  g_string_append_printf(text, "\nC%sr", gap);
  g_autofree char *path = rs_test_write("wide.csv", text->str);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_source_open(path, NULL, scratch, NULL, &error));
  rs_test_assert_contains(error->message, "2,000,000 cells");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/grids/days-across", test_days_across);
  g_test_add_func("/grids/months", test_months);
  g_test_add_func("/grids/times-across", test_times_across);
  g_test_add_func("/grids/weekdays-and-periods", test_weekdays_and_periods);
  g_test_add_func("/grids/rooms-across", test_rooms_across);
  g_test_add_func("/grids/what-cannot-be-read", test_what_cannot_be_read);
  g_test_add_func("/grids/asks-if-they-are-rooms", test_asks_if_they_are_rooms);
  g_test_add_func("/grids/other-shapes", test_other_shapes);
  g_test_add_func("/grids/lists-are-no-grids", test_lists_are_no_grids);
  g_test_add_func("/grids/beside-a-list", test_beside_a_list);
  g_test_add_func("/grids/merged-cells", test_merged_cells);
  g_test_add_func("/grids/merged-weekdays-of-a-list", test_merged_weekdays_of_a_list);
  g_test_add_func("/grids/a-chart-beside-its-list", test_a_chart_beside_its_list);
  g_test_add_func("/grids/against-its-cells", test_against_its_cells);
  g_test_add_func("/grids/limit", test_limit);
  return g_test_run();
}
