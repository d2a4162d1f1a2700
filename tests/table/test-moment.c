#include "table/values/moment-fields.h"

#define SEED 20240115
#define ORDER_FLAGS (RS_MOMENT_PROVES_DMY | RS_MOMENT_PROVES_MDY | RS_MOMENT_EITHER_ORDER)

static char *describe(RsMomentStatus status, const RsMoment *moment) {
  static const char *const failures[] = {NULL, "empty", "unreadable", "not on calendar"};
  char text[RS_MOMENT_TEXT_MAX];
  if (status != RS_MOMENT_OK)
    return g_strdup(failures[status]);
  return g_strndup(text, (gsize)(rs_moment_format(moment, text) - text));
}

/* The cell has no byte after it, so that the address sanitizer sees any overrun. */
static char *read_cell(const char *text, gboolean is_time, RsDateOrder order, RsMoment *moment) {
  g_autofree char *bytes = g_memdup2(text, strlen(text));
  RsSpan cell = {bytes, strlen(text)};
  RsMomentStatus status =
      is_time ? rs_moment_parse_time(cell, moment) : rs_moment_parse_date(cell, order, moment);
  return describe(status, moment);
}

static void check_cells(gboolean is_time, const char *expected, const char *const *cells) {
  for (; *cells; cells++) {
    RsMoment moment;
    g_autofree char *got = read_cell(*cells, is_time, RS_DATE_ORDER_UNKNOWN, &moment);
    if (!g_str_equal(got, expected))
      g_test_fail_printf("\"%s\" is %s, not %s", *cells, got, expected);
  }
}

#define DATES(expected, ...) check_cells(FALSE, expected, (const char *[]){__VA_ARGS__, NULL})
#define TIMES(expected, ...) check_cells(TRUE, expected, (const char *[]){__VA_ARGS__, NULL})

static void test_dates_in_numbers(void) {
  DATES("2025-03-17", "2025-03-17", "2025/3/17", "2025.03.17", "2025. 03. 17.", "20250317",
        "3/17/25", "03/17/2025", "17/3/2025", "17-3-2025", "17.03.2025", "17.3.25", "17. 3. 2025",
        " 2025-03-17 ", "2025‑03‑17", "\u200e3/\u200e17/\u200e2025", "17.03.2025 r.", "45733",
        "45733.0");
  DATES("2068-01-31", "31.1.68");
  DATES("1969-01-31", "31.1.69");
  DATES("2000-02-29", "2000-02-29");
}

static void test_dates_in_words(void) {
  DATES("2025-03-17", "17-Mar-25", "17MAR2025", "Mar 17, 2025", "Mar. 17 '25", "2025-Mar-17",
        "Monday 17 March 2025", "Monday, March 17th, 2025", "Mon Mar 17 2025",
        "the 17th of March 2025", "17 March 2025 (Monday)", "2025-03-17 Mon", "Mo., 17.03.2025",
        "Montag, den 17. März 2025", "17. MÄRZ 2025", "17. Mrz 25", "lundi 17 mars 2025",
        "lunes, 17 de marzo de 2025", "segunda-feira, 17 de março de 2025", "17 de marco de 2025",
        "lunedì 17 marzo 2025", "ma 17 mrt. 2025", "måndag den 17 mars 2025",
        "poniedziałek, 17 marca 2025 r.", "17 marzec 2025");
  DATES("2025-03-18", "mar 18 mar 2025", "mar. 18/03/2025");
  DATES("2025-02-01", "1er février 2025", "1er fe\u0301vr. 2025", "1º de febrero de 2025");
  DATES("2025-09-02", "Tues 2nd Sept 2025", "2 września 2025");
}

static void test_dates_with_times(void) {
  DATES("2025-03-17 14:30", "2025-03-17 14:30", "2025-03-17T14:30:00", "2025-03-17t14:30",
        "2025-03-17 14:30:00.000", "2025-03-17 14:29:59,9996", "20250317T1430", "202503171430",
        "3/17/2025 2:30 PM", "3/17/25, 2:30\u202fPM", "3/17/2025\u00a02:30:00\u00a0p.\u00a0m.",
        "17.03.2025 14.30", "17.03.2025, 14:30 Uhr", "17/03/2025 à 14h30", "17/03/2025 1430",
        "March 17, 2025 at 2:30pm", "14:30 - Monday 17 March 2025", "2:30 PM Mar 17, 2025",
        "14:30:00 17/03/2025", "Mon Mar 17 14:30:00 2025", "17 mars 2025 kl. 14.30",
        "17 de marzo de 2025 a las 14:30", "45733.6041666667", "45733,604166666");
  DATES("2025-03-17 09:00", "17. März 2025 um 9 Uhr", "9h 17.03.2025", "17-Mar-25 9am");
  DATES("2025-03-17 24:00", "2025-03-17 24:00");
  DATES("2025-03-18 00:00", "45733.99999999");
}

static void test_offsets(void) {
  DATES("2025-03-17 14:30+00:00", "2025-03-17T14:30Z", "20250317T143000Z", "2025-03-17 14:30 UTC",
        "2025-03-17T14:30:00.000Z", "Mon, 17 Mar 2025 14:30:00 GMT",
        "Mon Mar 17 14:30:00 UTC 2025");
  DATES("2025-03-17 14:30+02:00", "2025-03-17T14:30:00+02:00", "2025-03-17 14:30:00 +0200",
        "2025-03-17 14:30:00+02", "2025-03-17 14:30 GMT+2", "17.03.2025 14:30 (UTC+02:00)",
        "2025-03-17 14:30 EET", "2025-03-17T14:30+02:00[Europe/Athens]",
        "Mon Mar 17 2025 14:30:00 GMT+0200 (Eastern European Standard Time)");
  DATES("2025-03-17 14:30-03:30", "2025-03-17 14:30-03:30", "2025-03-17T14:30:00−0330");
  DATES("2025-03-17 09:00-10:00", "2025-03-17T09:00-10:00", "2025-03-17 09:00:00-10:00");
  TIMES("14:30-05:00", "14:30:00-05:00", "2:30 PM EST");
}

static void test_ranges_are_not_offsets(void) {
  DATES("unreadable", "2025-03-17 09:00-10:00", "2025-03-17 09:00 - 10:00", "3/17/2025 11am-1pm",
        "2025-03-17 - 2025-03-18", "17-18 March 2025");
  TIMES("unreadable", "09:00-10:00", "22:00-02:00", "9-10", "0900-1000", "09:00:00-10:00:00");
}

static void test_times(void) {
  TIMES("09:30", "9:30", "09:30", "09:30:00", "9.30", "9,30", "09.30.00", "9h30", "9 h 30", "9u30",
        "0930", "930", "093000", "9:30 AM", "9:30am", "9.30 a.m.", "9:30a", "9:30 Uhr", "9 Uhr 30",
        "kl. 9.30", "T09:30", "0930 hrs", "0.395833333", "0,3958333");
  TIMES("09:00", "9", "9am", "9 Uhr", "9h", "9 o'clock", "9 o’clock", "9.0", "0.375");
  TIMES("14:00", "2:00 p.m.", "2 PM", "14:00 PM", "2:00\u202fpm");
  TIMES("00:00", "12:00 AM", "0:00", "0", "midnight", "12 midnight");
  TIMES("12:00", "12:00 PM", "noon", "12:00 noon", "0.5");
  TIMES("24:00", "24:00", "2400");
  TIMES("09:00:30", "09:00:30", "9:00:30.25");
  TIMES("06:00", "0.25");
  TIMES("00:30", "0.30", "12:30 AM");
}

static void test_times_with_dates(void) {
  TIMES("09:30", "1899-12-30 09:30:00", "30.12.1899 09:30", "12/31/1899 9:30 AM", "1/0/1900 9:30",
        "1970-01-01T09:30:00");
  TIMES("2025-03-17 09:00", "2025-03-17 09:00", "45733.375");
}

static void test_mistakes(void) {
  DATES("empty", "", "  ", "\u00a0");
  DATES("unreadable", "soon", "101", "2025", "09:00", "17/3", "March 2025", "17/3-2025", "3/17/202",
        "17 Smarch 2025", "2025-03-17 9", "2025-03-17 later", "2025-03-17T09:00+25:00", "\xff",
        "Room 12", "20250317.0930");
  DATES("not on calendar", "2025-02-29", "1900-02-29", "2025-13-01", "31/4/2025", "13/13/2025",
        "0000-01-01", "30 February 2024", "2025-03-17 25:00", "03.17.2025");
  TIMES("empty", "", "\t");
  TIMES("unreadable", "late", "9.5", "2025-03-17", "45733", "A 101", "9:", "9:300");
  TIMES("not on calendar", "25:00", "24:01", "9:60", "9:00:60", "13:00 AM", "0975", "9.75");
}

static void check_order(const char *cell, RsDateOrder order, const char *expected, guint flags) {
  RsMoment moment;
  g_autofree char *got = read_cell(cell, FALSE, order, &moment);
  g_assert_cmpstr(got, ==, expected);
  g_assert_cmphex(moment.flags & (ORDER_FLAGS | RS_MOMENT_BARE_NUMBER), ==, flags);
}

static void test_order(void) {
  check_order("5/6/2025", RS_DATE_ORDER_UNKNOWN, "2025-06-05", RS_MOMENT_EITHER_ORDER);
  check_order("5/6/2025", RS_DATE_ORDER_DMY, "2025-06-05", RS_MOMENT_EITHER_ORDER);
  check_order("5-6-25", RS_DATE_ORDER_MDY, "2025-05-06", RS_MOMENT_EITHER_ORDER);
  check_order("6/6/2025", RS_DATE_ORDER_MDY, "2025-06-06", 0);
  check_order("13/6/2025", RS_DATE_ORDER_MDY, "not on calendar", RS_MOMENT_PROVES_DMY);
  check_order("6/13/2025", RS_DATE_ORDER_DMY, "not on calendar", RS_MOMENT_PROVES_MDY);
  check_order("5.6.2025", RS_DATE_ORDER_MDY, "2025-06-05", 0);
  check_order("5 June 2025", RS_DATE_ORDER_MDY, "2025-06-05", 0);
  check_order("20250605", RS_DATE_ORDER_MDY, "2025-06-05", RS_MOMENT_BARE_NUMBER);
  check_order("45813", RS_DATE_ORDER_MDY, "2025-06-05", RS_MOMENT_BARE_NUMBER);
}

static void test_every_day_agrees_with_glib(void) {
  GDate date;
  g_date_clear(&date, 1);
  g_date_set_dmy(&date, 1, 1, 1970);
  gint32 epoch = (gint32)g_date_get_julian(&date);
  for (g_date_set_julian(&date, 1); g_date_get_year(&date) <= 9999; g_date_add_days(&date, 1)) {
    gint32 day = (gint32)g_date_get_julian(&date) - epoch;
    RsDate expected = {g_date_get_year(&date), g_date_get_month(&date), g_date_get_day(&date)};
    RsDate got = rs_date_from_day(day);
    g_assert_cmpmem(&got, sizeof got, &expected, sizeof expected);
    g_assert_true(rs_date_is_valid(expected));
    g_assert_cmpint(rs_date_to_day(expected), ==, day);
    g_assert_cmpuint(rs_day_get_weekday(day) + 1, ==, g_date_get_weekday(&date));
    expected.day++;
    g_assert_cmpint(rs_date_is_valid(expected), ==, !g_date_is_last_of_month(&date));
  }
}

static const char *const formats[] = {
    "%Y-%m-%d %H:%M:%S",  "%Y-%m-%dT%H:%M:%S%:z", "%-m/%-d/%Y %-I:%M:%S %p",
    "%m/%d/%y %-H:%M:%S", "%d.%m.%Y %H:%M:%S",    "%A, %B %-d, %Y %I:%M:%S%P",
    "%Y%m%dT%H%M%S%z",    "%d-%b-%y %H.%M.%S",    "%H:%M:%S %a %-d %b %Y",
};

static GDateTime *make_random_time(GRand *rand) {
  g_autoptr(GTimeZone) zone = g_time_zone_new_offset(g_rand_int_range(rand, -48, 57) * 900);
  g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(g_rand_int_range(rand, 0, G_MAXINT32));
  return g_date_time_to_timezone(utc, zone);
}

static void test_random_times_are_read_back(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
  for (guint i = 0; i < 20000; i++) {
    const char *format = formats[i % G_N_ELEMENTS(formats)];
    g_autoptr(GDateTime) time = make_random_time(rand);
    g_autofree char *cell = g_date_time_format(time, format);
    g_autofree char *iso = g_strconcat("%F %R", g_date_time_get_second(time) ? ":%S" : "",
                                       strchr(format, 'z') ? "%:z" : "", NULL);
    g_autofree char *expected = g_date_time_format(time, iso);
    RsMoment moment;
    g_autofree char *got = read_cell(cell, FALSE, RS_DATE_ORDER_MDY, &moment);
    g_assert_cmpstr(got, ==, expected);
  }
}

static char *make_damaged_cell(GRand *rand, const char *format) {
  static const char alphabet[] = "0123456789012-/.: TZ+APMapm,\x10\xb0";
  g_autoptr(GDateTime) time = make_random_time(rand);
  g_autofree char *whole = g_date_time_format(time, format);
  GString *cell = g_string_new(whole);
  for (int edits = g_rand_int_range(rand, 0, 3); edits > 0 && cell->len > 1; edits--) {
    int place = g_rand_int_range(rand, 0, (int)cell->len);
    if (g_rand_boolean(rand))
      g_string_erase(cell, place, 1);
    if (g_rand_boolean(rand))
      g_string_insert_c(cell, place, alphabet[g_rand_int_range(rand, 0, sizeof alphabet - 1)]);
  }
  return g_string_free(cell, FALSE);
}

static void test_quick_reader_agrees_with_general(void) {
  static const char *const quick[] = {
      "%F", "%-m/%-d/%Y", "%d.%m.%y",  "%F %R", "%FT%T%:z",  "%-d-%-m-%y %-I:%M %p",
      "%R", "%TZ",        "%-I:%M %p", "%T%:z", "%FT%T.000Z"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
  for (guint i = 0; i < 100000; i++) {
    g_autofree char *cell = make_damaged_cell(rand, quick[i % G_N_ELEMENTS(quick)]);
    RsDateOrder order = (RsDateOrder)g_rand_int_range(rand, 0, 3);
    gboolean is_time = g_rand_boolean(rand);
    RsMoment moment, general;
    g_autofree char *got = read_cell(cell, is_time, order, &moment);
    RsMomentStatus status = is_time ? rs_moment_read_time_text(rs_span_of(cell), &general)
                                    : rs_moment_read_date_text(rs_span_of(cell), order, &general);
    g_autofree char *expected = describe(status, &general);
    if (!g_str_equal(got, expected) || moment.flags != general.flags)
      g_test_fail_printf("\"%s\" is %s, not %s", cell, got, expected);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/moment/dates-in-numbers", test_dates_in_numbers);
  g_test_add_func("/moment/dates-in-words", test_dates_in_words);
  g_test_add_func("/moment/dates-with-times", test_dates_with_times);
  g_test_add_func("/moment/offsets", test_offsets);
  g_test_add_func("/moment/ranges-are-not-offsets", test_ranges_are_not_offsets);
  g_test_add_func("/moment/times", test_times);
  g_test_add_func("/moment/times-with-dates", test_times_with_dates);
  g_test_add_func("/moment/mistakes", test_mistakes);
  g_test_add_func("/moment/order", test_order);
  g_test_add_func("/moment/every-day-agrees-with-glib", test_every_day_agrees_with_glib);
  g_test_add_func("/moment/random-times-are-read-back", test_random_times_are_read_back);
  g_test_add_func("/moment/quick-reader-agrees-with-general",
                  test_quick_reader_agrees_with_general);
  return g_test_run();
}
