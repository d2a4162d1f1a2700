/* When a row holds its room. */
#include "support/understand.h"

#define SPLIT "Room,Start date,Start time,End date,End time\n"
#define JOINED "Room,Start,End\n"
#define WEEKLY "Room,Days,Start date,End date,Start time,End time"
#define understood rs_test_assert_understood

/* More rows than the head holds, between two others. */
static void assert_late(const char *first, const char *filler, const char *last,
                        const char *expected) {
  g_autoptr(GString) text = g_string_new(first);
  for (guint i = 0; i < 2 * RS_HEAD_ROWS; i++)
    g_string_append(text, filler);
  understood(g_string_append(text, last)->str, NULL, expected);
}

static void test_problems(void) {
  understood(SPLIT "A,2024-01-15,09:00,2024-01-15,10:00\n"
                   "A,2023-02-29,09:00,2023-03-01,10:00\n"
                   "A,2024-01-15,25:00,2024-01-15,26:00\n"
                   "A,2024-01-15,nine,2024-01-15,10:00\n"
                   "A,2024-01-15,09:00,soon,10:00\n"
                   "A,2024-01-15,,2024-01-15,10:00\n"
                   "A,2024-01-15,09:00,2024-01-15,\n"
                   "A,2024-01-15,09:00,,10:00\n"
                   "A,2024-01-15,09:00,2024-01-15,09:00\n"
                   "A,2024-01-15\n"
                   " ,2024-01-15,09:00,2024-01-15,10:00\n"
                   ",,,,,a note\n",
             NULL,
             "A 01-15 09:00/10:00"
             " | problem: “2023-02-29” in “Start date” is not on the calendar."
             " | problem: “25:00” in “Start time” is no time of day."
             " | problem: “nine” in “Start time” cannot be read as a time."
             " | problem: “soon” in “End date” cannot be read as a date."
             " | problem: “Start time” is empty. | problem: “End time” is empty."
             " | problem: “End date” is empty."
             " | problem: The end “2024-01-15 09:00” is not after the start “2024-01-15 09:00”."
             " | problem: The row that starts with “A” has too few cells: “End date” is missing."
             " | problem: There is no room: “Room” is empty. | problem: There is no room*");
  understood("Room,Date,From,To\nA,2024-01-15,9:00,10:00\nA,2024-01-15\nA,2024-01-15,,", NULL,
             "* | problem: *too few cells* | problem: “From” is empty.");
}

static void test_date_order(void) {
  const char *unsure = JOINED "A,03/04/2024 09:00,03/04/2024 10:00\n";
  const char *same = "B,01/01/2024 09:00,01/01/2024 10:00\n";
  understood(unsure, NULL,
             "?date-order dmy mdy: Is “03/04/2024 09:00” on 3 April 2024 or on 4 March*");
  understood(unsure, "date-order=mdy", "A 03-04 09:00/10:00");
  assert_late(unsure, same, "C,25/12/2024 9:00,25/12/2024 10:00", "A 04-03 *C 12-25 *");
  assert_late(unsure, same, "C,12/25/2024 9:00,12/25/2024 10:00", "A 03-04 *C 12-25 *");
  assert_late(unsure, same, "TBA,12/25/2024 9:00,12/25/2024 10:00", "A 03-04 *");
  assert_late(JOINED, same, "C,3/4/24 9:00,3/4/24 10:00", "?date-order *");
  assert_late(SPLIT "A,13/1/24,9:00,13/1/24,10:00\n", "B,2/1/24,9:00,2/1/24,10:00\n",
              "C,1/13/24,9:00,1/13/24,10:00",
              "?date-order *“13/1/24” in row 2 *“1/13/24” in row 403*");
  understood(SPLIT "A,13/1/24,9:00,13/1/24,10:00\nB,1/13/24,9:00,1/13/24,10:00", "date-order=dmy",
             "A 01-13 09:00/10:00 | problem: “1/13/24”*");
  understood(JOINED "A,03.04.2024 09:00,03.04.2024 10:00", NULL, "A 04-03 09:00/10:00");
  understood(JOINED "A,13/4/24 9:00,13/4/24 10:00\nA,3/4/24 9:00,3/4/24 10:00\f" JOINED
                    "B,4/13/24 9:00,4/13/24 10:00\nB,3/4/24 9:00,3/4/24 10:00",
             NULL, "A 04-13 * | A 04-03 * | B 04-13 * | B 03-04 *");
}

static void test_times_of_day(void) {
  understood("Room,Date,From,To\nA,2024-01-15,22:00,02:00\nA,2024-01-15,0930,24:00\n"
             "A,2024-01-15,9.30,9.30\nA,2024-01-15,11pm,12:00 AM",
             NULL,
             "A 01-15 22:00/01-16 02:00 | A 01-15 09:30/01-16 00:00 | problem: * | "
             "A 01-15 23:00/01-16 00:00");
  understood(SPLIT "A,2024-01-15 00:00:00,1899-12-30 09:00:00,2024-01-15 00:00:00,1899-12-30 10:00",
             NULL, "A 01-15 09:00/10:00");
  understood("Room,Start,End\nA,2024-01-15 09:00,10:00", NULL, "A 01-15 09:00/10:00");
  understood(JOINED "A,45306.75,45307\nA,45307,45307.25", NULL,
             "A 01-15 18:00/01-16 00:00 | A 01-16 00:00/06:00");
  understood("Raum;Beginn;Ende;Gr\xf6\xdf"
             "e\nS\xfc"
             "d 1;4. M\xe4rz 2024 09:00;4. M\xe4rz 2024 10:00;gro\xdf",
             NULL, "Süd 1 03-04 09:00/10:00");
}

static void test_ranges(void) {
  understood("Room,Date,Time\nA,2024-01-15,09:00-10:30\nA,2024-01-15,2 – 3 pm\n"
             "A,2024-01-15,11:00 - 1:00 PM\nA,2024-01-15,22:00 to 02:00\nA,2024-01-15,9:00",
             NULL,
             "A 01-15 09:00/10:30 | A 01-15 14:00/15:00 | A 01-15 11:00/13:00 | "
             "A 01-15 22:00/01-16 02:00 | problem: *");
}

static void test_durations(void) {
  understood("Room,Start,Duration\nA,2024-01-15 09:00,1:30\nA,2024-01-15 09:00,90 min\n"
             "A,2024-01-15 09:00,0 min\nA,2024-01-15 09:00,long\nA,2024-01-15 09:00,",
             NULL,
             "A 01-15 09:00/10:30 | A 01-15 09:00/10:30 | problem: *“0 min”* | problem: *“long”* | "
             "problem: *empty.");
  understood("Raum;Datum;Beginn;Dauer (Std.)\nA;15.01.2024;09:00;1,5", NULL, "A 01-15 09:00/10:30");
  understood("Room,Date,Time,Hours\nA,2024-01-15,09:00,2", NULL, "A 01-15 09:00/11:00");
  understood("Room,Arrival,Nights\nA,2024-01-15,2", NULL, "A 01-15/01-17n");
  understood("Zimmer,Anreise,Anzahl Nächte\nA,2024-01-15,2", NULL, "A 01-15/01-17n");
  understood("Room,Start,Total hours\nA,2024-01-15 09:00,2", NULL, "A 01-15 09:00/11:00");
  understood("Room,Start,Days\nA,2024-01-15,2", NULL, "A 01-15/01-17");
  understood("Room,Start,Duration\nA,2024-01-15 09:00,2", NULL,
             "?duration-unit minutes hours days: *“2”*");
  understood("Room,Start,Duration\nA,2024-01-15 09:00,2", "duration-unit=hours",
             "A 01-15 09:00/11:00");
  understood("Room,Start,Duration\nA,2024-01-15 09:00,1h\nTBA,2024-01-15 09:00,2", NULL,
             "* | ignored*");
  understood("Room,Start,Days\nA,2024-01-15,3000000", NULL, "problem: *not on the calendar.");
}

static void test_whole_days(void) {
  const char *hall = "Room,Start date,End date\nA,2024-01-15,2024-01-17\nA,2024-01-20,2024-01-20\n"
                     "A,2024-01-20,2024-01-19";
  understood(hall, NULL, "A 01-15/01-17? | A 01-20/01-21 | problem: *");
  understood(hall, "end-date=inclusive", "A 01-15/01-18 | A 01-20/01-21 | problem: *");
  understood(hall, "end-date=exclusive", "A 01-15/01-17n | A 01-20/01-21 | problem: *");
  understood("Desk,Date,Name\n4,2024-01-15,Bo", NULL, "4 01-15/01-16");
  understood("Room,Start date,Start time,End date,End time,All day\n"
             "A,2024-01-15,0:00,2024-01-16,0:00,True\nA,2024-01-15,0:00,2024-01-15,0:00,yes\n"
             "A,2024-01-15,9:00,2024-01-16,17:00,1\nA,2024-01-15,,,,TRUE\n"
             "A,2024-01-15,9:00,2024-01-15,10:00,False",
             NULL,
             "A 01-15/01-16 | A 01-15/01-16 | A 01-15/01-17 | A 01-15/01-16 | A 01-15 09:00/10:00");
  understood("Room,Date,From,To\nA,2024-01-15,9:00,10:00\nA,2024-01-15,All day,\n"
             "A,2024-01-15,ganztägig,ganztägig",
             NULL, "A 01-15 09:00/10:00 | A 01-15/01-16 | A 01-15/01-16");
  understood(SPLIT "A,2024-01-15,,2024-01-15,\nA,45306,,45308,", NULL,
             "A 01-15/01-16 | A 01-15/01-17?");
}

static void test_zones(void) {
  const char *mixed =
      JOINED "A,2024-07-01T08:00Z,2024-07-01T09:00Z\nA,2024-07-01 09:30,2024-07-01 10:30";
  understood(mixed, NULL, "?zone *UTC *Europe/Berlin *“2024-07-01T08:00Z” *“2024-07-01 09:30” *");
  understood(mixed, "zone=Europe/Berlin",
             "A 07-01 08:00+00:00/* | A 07-01 09:30+02:00/10:30+02:00");
  understood(mixed, "zone=-03:30", "* | A 07-01 09:30-03:30/10:30-03:30");
  understood(JOINED "A,2024-07-01T08:00Z,2024-07-01 07:00", NULL, "?zone *");
  understood(JOINED "A,2024-07-01T08:00Z,2024-07-01T09:00Z\f" JOINED "A,2024-07-01,2024-07-01",
             NULL, "?zone *");
  understood(JOINED "A,2024-07-01T08:00Z,2024-07-01T09:00Z\nTBA,2024-07-01 8:00,2024-07-01 9:00",
             NULL, "A * | ignored*");
  understood(JOINED "A,2024-03-31 01:00,2024-03-31 04:00\nA,2024-03-31 02:30,2024-03-31 03:00\n"
                    "A,2024-10-27 02:30,2024-10-27 03:00",
             "zone=Europe/Berlin",
             "A 03-31 01:00+01:00/04:00+02:00 | A 03-31 02:30+01:00/03:00+01:00 | "
             "A 10-27 02:30+02:00/03:00+01:00");
  understood("Room,Start (UTC),End (UTC)\nA,2024-07-01 08:00,2024-07-01 09:00\f" JOINED
             "A,2024-07-01 8:00,2024-07-01 9:00",
             NULL, "?zone *");
  assert_late(JOINED, "A,2024-07-01 8:00,2024-07-01 9:00\n",
              "A,2024-07-01T08:00Z,2024-07-01T09:00Z", "?zone *");
}

static void test_weekly(void) {
  understood(
      WEEKLY
      "\nA,MW,2024-01-16,2024-01-24,9:00,9:50\nB,\"Fri;Sat\",2024-01-19,2024-01-19,22:00,2:00\n"
      "C,,2024-01-15,2024-01-15,9:00,10:00\nD,,2024-01-15,2024-04-26,9:00,10:00\n"
      "E,F,2024-01-15,2024-01-17,9:00,10:00\nF,often,2024-01-15,2024-04-26,9:00,10:00\n"
      "G,MW,2024-01-15,2024-04-26,,\nH,MW,2024-01-17,2024-01-15,9:00,10:00",
      NULL,
      "A 01-17 09:00/09:50 + A 01-22 09:00/09:50 + A 01-24 09:00/09:50 | "
      "B 01-19 22:00/01-20 02:00 | C 01-15 09:00/10:00 | problem: “Days” is empty. | "
      "problem: None of the days “F”* | problem: “often”* | problem: “Start time” is empty. | "
      "problem: The end *");
  understood("Room,Days,Start,End\nA,TR,2024-01-15 09:00,2024-01-19 10:00", NULL,
             "A 01-16 09:00/10:00 + A 01-18 09:00/10:00");
  understood("Room,Days,Start date,End date,Time,Minutes\nA,TR,2024-01-15,2024-01-19,9:00,45", NULL,
             "A 01-16 09:00/09:45 + A 01-18 09:00/09:45");
  understood(WEEKLY "\nA,Su,2024-03-18,2024-03-31,9:00,10:00", "zone=Europe/Berlin",
             "A 03-24 09:00+01:00/10:00+01:00 + A 03-31 09:00+02:00/10:00+02:00");
  understood(WEEKLY "\nA,MTWRF,2024-01-01,2027-10-29,9:00,10:00", NULL,
             "A 01-01 *2027-10-29 09:00/10:00");
  understood(WEEKLY "\nA,MTWRF,2024-01-01,2427-11-01,9:00,10:00", NULL,
             "!*row 2 *100,000 meetings*");
}

static void test_doubtful_weekly(void) {
  const char *named = "A,Mon,2024-01-15,2024-01-17,9:00,10:00\n";
  understood(WEEKLY "\nA,Mon,2024-01-15,2024-01-17,9:00,10:00", NULL, "A 01-15 09:00/01-17 10:00");
  assert_late(WEEKLY "\n", named, "B,TR,2024-01-15,2024-01-17,9:00,10:00",
              "A 01-15 09:00/10:00 | * | B 01-16 09:00/10:00");
  understood(WEEKLY "\nA,Mon,2024-01-15,2024-01-29,9:00,10:00", NULL, "?days Days none: *");
  understood(WEEKLY ",Weeks\nA,TR,2024-01-15,2024-01-17,9:00,10:00,all", NULL,
             "A 01-16 09:00/10:00");
  assert_late(WEEKLY ",Weeks\n", "A,TR,2024-01-15,2024-01-17,9:00,10:00,\n",
              "A,TR,2024-01-15,2024-01-17,9:00,10:00,even",
              "* | problem: With “even” in “Weeks”, no meeting *");
  understood(WEEKLY "\nA,TR,2024-01-15,2024-01-17,9:00,10:00", "days=none",
             "A 01-15 09:00/01-17 10:00");
}

#define ZONED "Room,Date,Start,End,Time zone\n"
#define NINE "A,2024-07-15,9:00,10:00,"

static void test_zone_column(void) {
  understood(ZONED NINE "Europe/London\n" NINE "Pacific Standard Time\n" NINE "BST\n" NINE "Mars",
             NULL,
             "A 07-15 09:00+01:00/10:00+01:00 | A 07-15 09:00-07:00/10:00-07:00 | "
             "A 07-15 09:00+01:00/10:00+01:00 | problem: “Mars” *");
  understood(ZONED NINE "BST\f" ZONED NINE "CEST", NULL,
             "A 07-15 09:00+01:00/* | A 07-15 09:00+02:00/*");
  understood(ZONED NINE "Europe/London\n" NINE "UTC+2\n" NINE, NULL, "?zone *");
  g_autoptr(GString) text = g_string_new(ZONED NINE "\n");
  for (guint i = 0; i < 2 * RS_HEAD_ROWS; i++)
    g_string_append(text, NINE "Europe/London\n");
  understood(text->str, NULL, "A 07-15 09:00/10:00 | * | A 07-15 09:00/10:00");
  understood(g_string_append(text, NINE "Asia/Tokyo")->str, "zone=+02:00",
             "A 07-15 09:00+02:00/* 09:00+01:00/10:00+01:00 | A 07-15 09:00+09:00/10:00+09:00");
}

static void test_elapsed_durations(void) {
  const char *header = "Room,Start,Duration\nA,2024-03-31 01:00,";
  g_autofree char *hours = g_strconcat(header, "3 h", NULL),
                  *days = g_strconcat(header, "1 day", NULL);
  understood(hours, "zone=Europe/Berlin", "A 03-31 01:00+01:00/05:00+02:00");
  understood(days, "zone=Europe/Berlin", "A 03-31 01:00+01:00/04-01 01:00+02:00");
}

static void test_missing_times(void) {
  understood("Room,Date,Duration (hours)\nA,2024-01-15,3", NULL,
             "problem: “2024-01-15” in “Date” has no time of day.");
  understood(JOINED "A,2024-01-15,2024-01-15 10:00", NULL, "problem: * has no time of day.");
  understood(SPLIT "A,2024-01-15,9:00,2024-01-15,10:00\nA,2024-01-15,,2024-01-15,", NULL,
             "A * | problem: “Start time” is empty.");
  understood(JOINED "A,2024-01-15 9:00,2024-01-15 10:00\nB,2024-01-15 9:00,2024-01-15 "
                    "10:00\nA,2024-01-16,2024-01-17",
             NULL, "A * | B * | problem: * has no time of day.");
  understood(JOINED
             "A,2024-01-15 00:00:00,2024-01-17 00:00:00\nB,2024-01-15 00:00,2024-01-15 00:00",
             NULL, "A 01-15/01-17? | B 01-15/01-16");
  understood("Room,Arrival,Departure\nA,2024-01-13,2024-01-15 "
             "11:00\nA,2024-01-15,2024-01-16\nB,2024-01-15,2024-01-16",
             NULL, "A 01-13/01-15n | A 01-15/01-16n | B *");
}

static void test_own_times(void) {
  understood("Room,Start,End,From,To\nA,2024-01-15 9:00,2024-01-15 12:00,6,10", NULL,
             "A 01-15 09:00/12:00");
  understood("Room,Date,From,To\nA,2024-01-15,9:00,10:00\nB,2024-01-15,9:00,10:00\nC,2024-01-15 "
             "14:00,9:00,10:00",
             NULL, "A * | B * | problem: “2024-01-15 14:00” in “Date” has a different time *");
}

static void test_held_times(void) {
  understood("Room,Event start,Event end,Reservation start,Reservation end\n"
             "A,2024-01-15 9:00,2024-01-15 10:00,2024-01-15 8:30,2024-01-15 11:00\nB,2024-01-15 "
             "9:00,2024-01-15 10:00,,",
             NULL, "A 01-15 08:30/11:00 | B 01-15 09:00/10:00");
  understood("Room,Date,Setup time,Start,End,Teardown time\nA,2024-01-15,8:15,9:00,10:00,10:30",
             NULL, "A 01-15 08:15/10:30");
  understood("Room,Date,Start,End,Setup "
             "(min),Teardown\nA,2024-01-15,9:00,10:00,30,1:00\nB,2024-01-15,9:00,10:00,,0\nC,2024-"
             "01-15,9:00,10:00,long,",
             NULL,
             "A 01-15 08:30/11:00 | B 01-15 09:00/10:00 | problem: “long” in “Setup (min)” cannot "
             "be read as a duration.");
  understood("Room,Date,Start,End,Setup\nA,2024-01-15,9:00,10:00,3", NULL, "A 01-15 09:00/10:00");
}

static void test_unix_times(void) {
  understood("room_id,start_time,end_time\nA,1721034000,1721037600000", NULL,
             "A 07-15 09:00*/10:00*");
}

static void test_meridiem_columns(void) {
  understood("Room,Date,Start,AM/PM,End,AM/PM\nA,2024-07-15,11:00,AM,1:00,PM\n"
             "A,2024-07-15,12:00,p.m.,12:30,pm",
             NULL, "A 07-15 11:00/13:00 | A 07-15 12:00/12:30");
  understood("Room,Date,Start,End,Half\nA,2024-07-15,11:00,12:30,AM", NULL, "A 07-15 11:00/12:30");
}

#define TERM "Room,Start date,End date,Start time,End time,"
#define WEEK "\nA,2024-01-15,2024-01-22,9:00,10:00,"

static void test_other_weekly_columns(void) {
  const char *twice = "A 01-16 09:00/10:00 + A 01-18 09:00/10:00";
  understood(TERM "Meets" WEEK "TR", NULL, twice);
  understood(TERM "Mon,Tue,Wed,Thu,Fri" WEEK "N,Y,,x,0", NULL, twice);
  understood(TERM "M,T,W,T,F" WEEK ",Y,,Y,", NULL, twice);
  understood(TERM "S,M,T,W,T,F,S" WEEK "Y,,,,,,Y", NULL,
             "A 01-20 09:00/10:00 + A 01-21 09:00/10:00");
  understood(TERM "MON_DAY,TUE_DAY,WED_DAY,THU_DAY,FRI_DAY" WEEK ",T,,R,", NULL, twice);
  understood(TERM "M,T,W,R,F" WEEK ",T,,R,", NULL, twice);
  understood(
      TERM "Repeat" WEEK "Weekly" WEEK "Monthly\nA,2024-01-15,2024-01-15,9:00,10:00,Never", NULL,
      "A 01-15 09:00/10:00 + A 01-22 09:00/10:00 | A 01-15 09:00/10:00 | A 01-15 09:00/10:00");
  understood(TERM "Days,Recurrence type" WEEK "TR,Monthly", NULL,
             "problem: “Monthly” in “Recurrence type” *");
  understood("Room,Arrival,Departure,Mon,Tue,Wed,Thu,Fri\nA,2024-01-15,2024-01-17,80,80,,,", NULL,
             "A 01-15/01-17n");
  understood(TERM "Booked by" WEEK "TR", NULL, "A 01-15 09:00/01-22 10:00");
}

/* Each row follows usual ones, in both styles, so that the quick way is tried first. */
static void test_one_meridiem(void) {
  static const char *const cases[][3] = {
      {"2:00 PM", "3:00", "14:00/15:00"},        {"11:00 AM", "1:00", "11:00/13:00"},
      {"2:00", "3:00 PM", "14:00/15:00"},        {"11:00", "1:00 PM", "11:00/13:00"},
      {"9:00 AM", "10:00", "09:00/10:00"},       {"11:00 AM", "12:30", "11:00/12:30"},
      {"2:00 PM", "16:00", "14:00/16:00"},       {"noon", "1:00", "12:00/13:00"},
      {"10:00 PM", "2:00", "22:00/*16 02:00"},   {"10:00", "2:00 AM", "22:00/*16 02:00"},
      {"2:00 PM", "3:00 AM", "14:00/*16 03:00"}, {"14:00", "3:00", "14:00/*16 03:00"}};
  static const char *const usual[] = {"A,2024-01-15,9:00,10:00\n",
                                      "A,2024-01-15,9:00 AM,10:00 AM\n"};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
    const char *const *times = cases[i / 2];
    g_autofree char *text = g_strdup_printf("Room,Date,Start,End\n%s%sB,2024-01-15,%s,%s",
                                            usual[i % 2], usual[i % 2], times[0], times[1]);
    g_autofree char *expected = g_strconcat("A * | A * | B 01-15 ", times[2], NULL);
    understood(text, NULL, expected);
  }
  understood("Room,Date,Time\nA,2024-01-15,2:00 PM - 3:00", NULL, "A 01-15 14:00/15:00");
  understood(
      "Room,Start,End\nA,2024-01-15 2:00,2024-01-15 3:00 PM\nB,2024-01-15 3:00 PM,2024-01-16 11:00",
      NULL, "A 01-15 14:00/15:00 | B 01-15 15:00/*16 11:00");
}

static void test_unmarked_afternoons(void) {
  rs_test_assert_understood(
      "Room,Date,Start,End\nA,2024-01-15,11:00,1:00\nA,2024-01-15,11:00,01:00\n"
      "A,2024-01-15,22:00,1:00\nA,2024-01-15,9:00,8:00",
      NULL,
      "problem: The end “1:00” is not after * | A *11:00/01-16 01:00 | A */01-16 01:00 | A */01-16 "
      "08:00");
}

static void test_remembered_dates(void) {
  rs_test_assert_understood(
      "Room,Date,Start,End\nA,Monday 15 January 2024,9:00,10:00\n"
      "B,Monday 15 January 2024,9:00,10:00\nC,30 February 2024,9:00,10:00\nD,30 February "
      "2024,9:00,10:00\n"
      "E,Monday 15 January 2025,9:00,10:00",
      NULL, "A 01-15 * | B 01-15 * | problem: *calendar. | problem: *calendar. | E 2025-01-15 *");
}

/* The day is remembered, and each time is read apart from it. */
static void test_times_after_words(void) {
  understood(
      JOINED "A,\"Monday, January 15, 2024 9:00 AM\",\"Monday, January 15, 2024 1:30 PM\"\n"
             "B,\"Monday, January 15, 2024 12:00 AM\",\"Monday, January 15, 2024 24:00\"\n"
             "C,15 Jan 2024 at 9:15,15 Jan 2024 - 10:45:00\n"
             "D,Mon Jan 15 09:00:00 2024,10:30 15 Jan 2024\n"
             "E,30 Feb 2024 9:00,30 Feb 2024 10:00\n"
             "F,15 Jan 2024 25:00,15 Jan 2024 26:00\n"
             "G,15 Jan 2024 9:00 10:00,15 Jan 2024 11:00\n",
      NULL,
      "A 01-15 09:00/13:30 | B 01-15 00:00/01-16 00:00 | C 01-15 09:15/10:45"
      " | D 01-15 09:00/10:30 | problem: *calendar. | problem: *25:00* | problem: *9:00 10:00*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/times/problems", test_problems);
  g_test_add_func("/times/date-order", test_date_order);
  g_test_add_func("/times/times-of-day", test_times_of_day);
  g_test_add_func("/times/ranges", test_ranges);
  g_test_add_func("/times/durations", test_durations);
  g_test_add_func("/times/whole-days", test_whole_days);
  g_test_add_func("/times/zones", test_zones);
  g_test_add_func("/times/weekly", test_weekly);
  g_test_add_func("/times/doubtful-weekly", test_doubtful_weekly);
  g_test_add_func("/times/zone-column", test_zone_column);
  g_test_add_func("/times/elapsed-durations", test_elapsed_durations);
  g_test_add_func("/times/missing", test_missing_times);
  g_test_add_func("/times/own", test_own_times);
  g_test_add_func("/times/held", test_held_times);
  g_test_add_func("/times/unix-times", test_unix_times);
  g_test_add_func("/times/meridiem-columns", test_meridiem_columns);
  g_test_add_func("/times/other-weekly-columns", test_other_weekly_columns);
  g_test_add_func("/times/one-meridiem", test_one_meridiem);
  g_test_add_func("/times/unmarked-afternoons", test_unmarked_afternoons);
  g_test_add_func("/times/remembered-dates", test_remembered_dates);
  g_test_add_func("/times/after-words", test_times_after_words);
  return g_test_run();
}
