/* A doubt is a question just if its answers give different conflicts. */
#include "support/understand.h"

#define understood rs_test_assert_understood
#define NINE "2024-01-15,9:00,10:00"

static void test_other_dates(void) {
  const char *header = "Room,Date,Start,End,Exam date\nA," NINE ",2024-02-01\n";
  g_autofree char *same = g_strconcat(header, "A,2024-01-16,9:00,10:00,2024-02-02", NULL);
  g_autofree char *other = g_strconcat(header, "A,2024-01-16,9:00,10:00,2024-02-01", NULL);
  understood(same, NULL, "A 01-15 * | A 01-16 *");
  understood(other, NULL, "?start Date+Start Exam date+Start: Both “Date” and “Exam date” *");
  understood(other, "start=Exam date+Start", "A 02-01 * | A 02-01 *");
  understood("Room,Date,Start,End,Created\nA," NINE
             ",2024-01-02\nA,2024-01-16,9:00,10:00,2024-01-02",
             NULL, "A 01-15 * | A 01-16 *");
}

static void test_end_follows_start(void) {
  const char *text = "Room,Plan start,Plan end,Lease start,Lease "
                     "end\nA,2024-01-01,2024-01-03,2024-02-01,2024-02-10\nA,2024-01-05,2024-01-07,"
                     "2024-02-05,2024-02-12";
  understood(text, NULL, "?start Plan start Lease start: *");
  understood(text, "start=Lease start", "A 02-01/02-10? | A 02-05/02-12?");
}

static void test_unnamed_times(void) {
  const char *text =
      "Room,Start date,End "
      "date,x,y\nA,2024-01-15,2024-01-15,9:00,10:00\nA,2024-01-15,2024-01-15,11:00,12:00";
  understood(text, NULL, "?start Start date Start date+x *");
  understood(text, "start=Start date+x", "?end End date End date+y: *");
  understood(text, "start=Start date+x&end=End date+y",
             "A 01-15 09:00/10:00 | A 01-15 11:00/12:00");
}

static void test_booked_and_actual_times(void) {
  const char *text = "Room,Date,Start,End,Actual start,Actual end\nA," NINE
                     ",9:05,10:20\nA,2024-01-15,10:00,11:00,,10:50";
  understood(text, NULL, "?times booked actual: *");
  understood(text, "times=booked", "A 01-15 09:00/10:00 | A 01-15 10:00/11:00");
  understood(text, "times=actual", "A 01-15 09:05/10:20 | A 01-15 10:00/10:50");
  const char *theatre =
      "Room,Booked Time (min),Schedule,Start Time,End Time\nA,90,2024-01-15 7:00,2024-01-15 "
      "7:30,2024-01-15 8:10\nA,60,2024-01-15 8:00,2024-01-15 9:00,";
  understood(theatre, NULL, "?times booked actual: *");
  understood(theatre, "times=booked", "A 01-15 07:00/08:30 | A 01-15 08:00/09:00");
  understood(theatre, "times=actual", "A 01-15 07:30/08:10 | A 01-15 09:00/10:00");
}

static void test_hours_or_periods(void) {
  const char *text = "Room,Date,From,To\nA,2024-01-15,9,11";
  understood(text, NULL, "?period none From+To: * periods?");
  understood("Room,Date,From,To\nA,2024-01-15,1,2", NULL, "?period From+To none: *");
  understood(text, "period=none", "A 01-15 09:00/11:00");
  understood(text, "period=From+To", "A 01-15 04:30/06:00");
  understood(text, "start=Date+From", "A 01-15 09:00/11:00");
}

static void test_cancellation_deadline(void) {
  const char *text = "Room,Date,Start,End,Cancellation date\nA," NINE ",2024-01-10\nA," NINE ",";
  understood(text, NULL, "?status Cancellation date none: *");
  understood(text, "status=none", "A * | A *");
  understood(text, "status=Cancellation date", "ignored: * | A *");
}

static void test_unnamed_status(void) {
  const char *text = "Room,Date,Start,End,Channel\nA," NINE ",Cancelled\nA," NINE ",Web";
  understood(text, NULL, "?status Channel none: *“Cancelled”*");
  understood(text, "status=Channel", "ignored: * | A *");
  understood("Room,Date,Start,End,Channel\nA," NINE ",Cancelled\nB," NINE ",Web", NULL,
             "A * | B *");
}

static void test_free_days(void) {
  const char *header =
      "Room,Date,Start,End,All day,Show as\nA," NINE ",no,Busy\nB," NINE ",no,Busy\n";
  g_autofree char *over = g_strconcat(header, "A,2024-01-15,,,yes,Free", NULL);
  g_autofree char *apart = g_strconcat(header, "A,2024-01-16,,,yes,Free", NULL);
  understood(over, NULL, "?free-days check ignore: * row 4*");
  understood(over, "free-days=check", "A * | B * | A 01-15/01-16");
  understood(over, "free-days=ignore", "A * | B * | ignored: *");
  understood(apart, NULL, "A * | B * | ignored: *");
}

static void test_one_series_among_single_bookings(void) {
  understood("Room,Start date,End date,Start,End,Days\nA,2024-01-02,2024-01-30,19:00,21:00,Tue\n"
             "A,2024-01-17,2024-01-17,19:00,21:00,Wed\nA,2024-01-18,2024-01-18,19:00,21:00,Thu",
             NULL, "?days Days none: *");
}

static void test_files_as_rooms(void) {
  const char *text =
      "Location,Date,Start,End\n," NINE "\nupstairs," NINE "\fLocation,Date,Start,End\n," NINE;
  understood(text, NULL, "?room per-file Location: Is each file *");
  understood(text, "room=Location", "problem: * | upstairs * | problem: *");
}

static char *repeat_rows(const char *header, const char *row, guint n_names) {
  GString *text = g_string_new(header);
  for (guint i = 0; i < 40; i++)
    g_string_append_printf(text, "\nN%u,%s", i % n_names, row);
  return g_string_free(text, FALSE);
}

static void test_results_that_cannot_be_meant(void) {
  g_autofree char *once = repeat_rows("Room,Date,Start,End", NINE, 40);
  g_autofree char *houses = repeat_rows("Location,Date,Start,End", NINE, 2);
  g_autofree char *rooms = repeat_rows("Room,Date,Start,End", NINE, 2);
  understood(once, NULL, "?room Room none: No room in “Room” comes twice*");
  understood(once, "room=Room", "N0 * | N39 *");
  understood(houses, NULL, "?room Location none: Most bookings would be in conflict*");
  understood(rooms, NULL, "N0 * | N1 *");
}

static void test_other_dates_tell_the_order(void) {
  understood("Room,Arrival,Departure,Created\nA,03/04/2024,03/05/2024,02/25/2024", NULL,
             "A 03-04/03-05n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/doubts/other-dates", test_other_dates);
  g_test_add_func("/doubts/end-follows-start", test_end_follows_start);
  g_test_add_func("/doubts/unnamed-times", test_unnamed_times);
  g_test_add_func("/doubts/booked-and-actual-times", test_booked_and_actual_times);
  g_test_add_func("/doubts/hours-or-periods", test_hours_or_periods);
  g_test_add_func("/doubts/cancellation-deadline", test_cancellation_deadline);
  g_test_add_func("/doubts/unnamed-status", test_unnamed_status);
  g_test_add_func("/doubts/free-days", test_free_days);
  g_test_add_func("/doubts/one-series-among-single-bookings",
                  test_one_series_among_single_bookings);
  g_test_add_func("/doubts/files-as-rooms", test_files_as_rooms);
  g_test_add_func("/doubts/results-that-cannot-be-meant", test_results_that_cannot_be_meant);
  g_test_add_func("/doubts/other-dates-tell-the-order", test_other_dates_tell_the_order);
  return g_test_run();
}
