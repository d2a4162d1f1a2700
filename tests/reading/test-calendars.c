/* How calendar files (.ics) are read. */
#include "../table/table-files.h"
#include "reading/mapping.h"
#include "support/jobs.h"
#include "support/understand.h"

#define CALENDAR(events) "BEGIN:VCALENDAR\n" events "END:VCALENDAR\n"
#define EVENT(lines) "BEGIN:VEVENT\n" lines "END:VEVENT\n"
#define OAK(lines) EVENT("LOCATION:Oak\n" lines)
#define HOUR(day) "DTSTART:202409" day "T190000\nDTEND:202409" day "T200000\n"
#define CHOIR(lines) OAK("UID:c\n" HOUR("03") "RRULE:FREQ=WEEKLY;COUNT=3\n" lines)
#define AT(day) "Oak 09-" day " 19:00/20:00"
#define STAY(uid, from, to)                                                                        \
  EVENT("UID:" uid "\nDTSTART;VALUE=DATE:202402" from "\nDTEND;VALUE=DATE:202402" to "\n")
#define ROOM(name, answer) "ATTENDEE;CUTYPE=ROOM;CN=" name ";PARTSTAT=" answer ":mailto:r@x\n"

typedef struct {
  const char *text, *expected, *options;
} Case;

#define ASSERT_CASES(...)                                                                          \
  G_STMT_START {                                                                                   \
    static const Case cases[] = {__VA_ARGS__};                                                     \
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)                                                \
      rs_test_assert_understood(cases[i].text, cases[i].options, cases[i].expected);               \
  }                                                                                                \
  G_STMT_END

#define HEADER                                                                                     \
  "[Subject|Room|Start|End|All day|Time zone|Repeat|Dates skipped|Further dates|Status|Show as|"   \
  "Organiser|Organiser email|UID|Replaced|Problem]"

static void test_columns(void) {
  assert_reads_as(
      BYTES(CALENDAR(
          CHOIR("SUMMARY:=1+1\\, \"a\"\\nb\nEXDATE:20240910T190000\nSTATUS:TENTATIVE\n"
                "RDATE:20241001T080000\nORGANIZER;CN=\"A; ^'B^'\":MAILTO:a@x\n"
                "BEGIN:VALARM\nDURATION:PT5M\nSUMMARY:x\nEND:VALARM\n") "BEGIN:VTODO\nDTSTART:"
                                                                        "20240101\nEND:VTODO\n")),
      HEADER "[=1+1, \"a\"\nb|Oak|2024-09-03 19:00|2024-09-03 20:00|No||FREQ=WEEKLY;COUNT=3|"
             "2024-09-10 19:00|2024-10-01 08:00|Tentative|Busy|A; \"B\"|a@x|c||]");
}

static void test_spellings(void) {
  static const char plain[] = CALENDAR(EVENT("LOCATION:Café crème\n" HOUR("03")));
  static const char *const changes[][2] = {
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", "\r\r\n"},
      {"\n", "\r\n\r\n"},
      {"é", "\xc3\r\n \xa9"},
      {"LOCATION", "loca\n\ttion"},
      {"é crè", "\xe9 cr\xe8"},
      {"BEGIN:VC", "\xef\xbb\xbf\n BEGIN:VC"},
      {"VEVENT", "vevent "},
      {"DAR\nBEGIN", "DAR\nEND:VCALENDAR\nBEGIN:VCALENDAR\nBEGIN"},
      {"DTSTART", "DESCRIPTION:a\nEnd of the text: b\nno colon\nDTSTART"}};
  const char *expected = HEADER "[|Café crème|2024-09-03 19:00|2024-09-03 20:00|No||||||Busy|||||]";
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, changes[i][0], changes[i][1], 0);
    assert_reads_as(span_of(text), expected);
  }
  gsize length;
  g_autofree char *wide = g_convert(plain, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  assert_reads_as((RsSpan){wide, length}, expected);

  g_autoptr(GString) attached = g_string_new("BEGIN:VCALENDAR\nBEGIN:VEVENT\nATTACH:");
  append_times(attached, "0123456789012345678901234567890123456789\r\n ", 30000);
  g_string_append(attached, strstr(plain, "\nLOCATION"));
  assert_reads_as(span_of(attached), expected);
}

static void test_times(void) {
  ASSERT_CASES(
      {CALENDAR(OAK("DTSTART:20240903T190000\nDURATION:P1DT1H30M\n")),
       "Oak 09-03 19:00/09-04 20:30"},
      {CALENDAR(OAK("DTSTART;VALUE=DATE:20240903\n")), "Oak 09-03/09-04n"},
      {CALENDAR(OAK("DTSTART:20240903\nDURATION:P1W\n") OAK(HOUR("11"))), "Oak 09-03/09-10 | *"},
      {CALENDAR(OAK("DTSTART;TZID=W. Europe Standard Time:20241027T010000\nDURATION:PT2H\n")),
       "Oak 10-27 01:00+02:00/02:00+01:00"},
      {CALENDAR(OAK("DTSTART;TZID=Europe/Berlin:20241026T120000\nDURATION:P1D\n")),
       "Oak 10-26 12:00+02:00/10-27 12:00+01:00"},
      {CALENDAR(OAK("DTSTART;TZID=/mozilla.org/2005_1/America/New_York:20240903T080000\n"
                    "DTEND;TZID=Europe/London:20240903T140000\n")),
       "Oak 09-03 08:00-04:00/09:00-04:00"},
      {CALENDAR("X-WR-TIMEZONE:Asia/Tokyo\n" OAK("DTSTART:20240903T000000Z\nDURATION:PT1H\n")
                    OAK(HOUR("04"))),
       "Oak 09-03 09:00+09:00/10:00+09:00 | Oak 09-04 19:00+09:00/20:00+09:00"},
      {CALENDAR(OAK("DTSTART:20240903T000000Z\nDURATION:PT1H\n") OAK(HOUR("04"))), "?zone *"},
      {CALENDAR(OAK(
           "DTSTART;TZID=Asia/Tokyo:20240903T090000\nDURATION:PT1H\n")) "\fRoom,Start,End\nOak,"
                                                                        "2024-09-03 "
                                                                        "09:00,2024-09-03 10:00\n",
       "?zone Asia/Tokyo *"},
      {CALENDAR(OAK("DTSTART;TZID=\"(UTC-05:00) Eastern Time (US & Canada)\":20240903T080000\n"
                    "DTEND;TZID=\"(UTC+01:00) Bern, Berlin, Rome\":20240903T150000\n")),
       "Oak 09-03 08:00-04:00/09:00-04:00"},
      {CALENDAR(OAK("DTSTART;VALUE=DATE:20240903T000000\nDTEND;VALUE=DATE:20240903T020000\n")),
       "Oak 09-03 00:00/02:00"},
      /* The file's own rules count for a name that says nothing. */
      {CALENDAR(OAK(
           "DTSTART;TZID=\"BST, ours\":20240529T090000\nDURATION:PT1H\n"
           "RRULE:FREQ=WEEKLY;COUNT=2\n") "BEGIN:VTIMEZONE\nTZID:BST\\, ours\n"
                                          "BEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETFROM:+"
                                          "0500\nTZOFFSETTO:+0400\n"
                                          "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\n"
                                          "BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETFROM:+"
                                          "0400\nTZOFFSETTO:+0500\n"
                                          "RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=6\nEND:"
                                          "DAYLIGHT\nEND:VTIMEZONE\n"),
       "Oak 05-29 09:00+04:00/10:00+04:00 + Oak 06-05 09:00+05:00/10:00+05:00"},
      {CALENDAR(OAK("DTSTART;TZID=Nowhere:20240903T090000\nDURATION:PT1H\n")),
       "problem: *Nowhere*"},
      {CALENDAR(OAK("DTSTART;TZID=Nowhere:20240903T090000\nDURATION:PT1H\n")),
       "Oak 09-03 09:00+02:00/*", "zone=Europe/Berlin"});
}

static void test_days_beside_times(void) {
  static const char days[] = CALENDAR(OAK("DTSTART;VALUE=DATE:20240903\n"));
  static const char times[] =
      CALENDAR(OAK("DTSTART;TZID=America/Los_Angeles:20240903T230000\nDURATION:PT1H\n"));
  g_free(rs_test_write("days.ics", days));
  g_free(rs_test_write("times.ics", times));
  g_autofree char *beside_table =
      g_strconcat(days, "\fRoom,Start,End\nOak,2024-09-03 09:00,2024-09-03 10:00\n", NULL);
  g_autoptr(RsResult) result = rs_test_run_job((const char *[]){"days.ics", "times.ics", NULL},
                                               (RsJobOptions){0}, NULL, NULL);
  g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, 1);
  rs_test_assert_understood(beside_table, NULL, "Oak 09-03/09-04n | Oak 09-03 09:00/10:00");
}

#define FROM(day, lines)                                                                           \
  OAK("UID:c\nRECURRENCE-ID;RANGE=THISANDFUTURE:202409" day "T190000\n" lines)

static void test_versions(void) {
  ASSERT_CASES(
      {CALENDAR(CHOIR("")
                    OAK("UID:c\nRECURRENCE-ID:20240910T190000\nRRULE:FREQ=DAILY\n" HOUR("11"))),
       AT("03") " + " AT("17") " | " AT("11")},
      {CALENDAR(EVENT("UID:c\nRECURRENCE-ID:20240910T190000\nSTATUS:CANCELLED\n") CHOIR("")),
       "ignored: *Cancelled* | " AT("03") " + " AT("17")},
      {CALENDAR(CHOIR("EXDATE;VALUE=DATE:20240903,20240917\nRDATE;VALUE=DATE:20240920\n")),
       AT("10") " + " AT("20")},
      {CALENDAR(CHOIR("EXDATE:20240903T190000,20240910T190000,20240917T190000\n") OAK(HOUR("01"))),
       "ignored: * | " AT("01")},
      {CALENDAR(CHOIR("RDATE;VALUE=PERIOD:20240910T190000/PT3H,20240911T190000/20240911T200000\n")),
       AT("03") " + " AT("11") " + " AT("17") " | Oak 09-10 19:00/22:00"},
      {CALENDAR(OAK("UID:a\nSEQUENCE:2\n" HOUR("03")) OAK("UID:a\nSEQUENCE:10\n" HOUR("04"))),
       "ignored: *By a later version* | " AT("04")},
      {CALENDAR(OAK("UID:1\n" HOUR("03")) OAK("UID:1\n" HOUR("04")) OAK("UID:1\n" HOUR("04"))),
       AT("03") " | " AT("04") " | ignored: *same event*"},
      {CALENDAR(OAK("UID:a\n" HOUR("03")) OAK("UID:a\nRECURRENCE-ID:20240903T190000\n" HOUR("04"))),
       "ignored: * | " AT("04")},
      {CALENDAR("METHOD:CANCEL\n" CHOIR("")), "ignored: *Cancelled*"},
      {CALENDAR(FROM("10", HOUR("12")) CHOIR("")), AT("12") " + " AT("19") " | " AT("03")},
      {CALENDAR(CHOIR("") FROM("10", "STATUS:CANCELLED\n")), AT("03") " | ignored: *"},
      {CALENDAR(CHOIR("") FROM("03", HOUR("04"))), "ignored: * | " AT("04") " + * + " AT("18")},
      {CALENDAR(OAK("UID:c\n" HOUR("03") "RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU\n")
                    FROM("08", HOUR("09"))),
       AT("03") " | " AT("09") " + " AT("18") " + " AT("23"), "until=2024-09-30"},
      {CALENDAR(OAK("UID:c\n" HOUR("03") "RRULE:FREQ=MONTHLY;BYDAY=1TU,2TU\n")
                    FROM("10", HOUR("11"))),
       AT("03") " | problem: *cannot be followed*"});
}

static void test_rooms(void) {
  ASSERT_CASES(
      {CALENDAR(EVENT(HOUR("03") "LOCATION:Oak\\, Elm (4)\\, https://zoom.us/j/1\n" ROOM(
           "Oak", "ACCEPTED") ROOM("Elm (4)", "NEEDS-ACTION") "ATTENDEE;CN=Ann:mailto:a@x\n")),
       AT("03") " + Elm (4) 09-03 19:00/20:00"},
      {CALENDAR(EVENT(HOUR("03") "LOCATION:elm\\; Oak\n" ROOM("Elm", "DECLINED"))), AT("03")},
      {CALENDAR(
           EVENT(HOUR("03") "LOCATION:Elm\\, east\\, Oak\n" ROOM("\"Elm, east\"", "DECLINED"))),
       AT("03")},
      {CALENDAR(EVENT(HOUR("03") "LOCATION:Elm Annex\n" ROOM("Elm", "DECLINED"))),
       "Elm Annex 09-03 *"},
      {CALENDAR(OAK(HOUR("03") ROOM("Oak", "DECLINED"))), "ignored: *Declined*"},
      {CALENDAR(EVENT(HOUR("03") "ATTENDEE;CUTYPE=RESOURCE:mailto:van@x\n")), "van@x 09-03 *"},
      {CALENDAR(OAK(HOUR("03")) EVENT(HOUR("04"))), AT("03") " | problem: There is no room*"},
      {CALENDAR(OAK(HOUR("03")) EVENT(HOUR("04")) EVENT(HOUR("04"))), "?room per-file Room: *"});
}

#define NAMED(name, events) CALENDAR("X-WR-CALNAME:" name "\n" events)

static void test_calendar_is_room(void) {
  ASSERT_CASES(
      {NAMED("Oak", EVENT(HOUR("03")) EVENT(HOUR("04") "LOCATION:Microsoft Teams Meeting\n")),
       AT("03") " | " AT("04")},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("B", STAY("b", "14", "16")),
       "A 02-10/02-14n | B 02-14/02-16n"},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("B", STAY("b", "13", "16")),
       "?room none per-file: *“A” and “B”*"},
      {NAMED("Calendar", STAY("a", "10", "14")) "\f" NAMED("Calendar", STAY("b", "13", "16")),
       "in-* 02-10/02-14n | in-* 02-13/02-16n", "room=per-file"},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("B",
                                                    STAY("b", "13", "16")) "\f" CALENDAR(CHOIR("")),
       "?same-room A=B A!=B: *"},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("B",
                                                    STAY("b", "13", "16")) "\f" CALENDAR(CHOIR("")),
       "A 02-10/02-14n | A 02-13/02-16n | *", "same-room=A=B"},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("Empty", ""), "A 02-10/02-14n"});

  /* All calendars have the same columns, but an answer about one says nothing of the next. */
  g_autoptr(RsSource) source = rs_test_open_source(CALENDAR(CHOIR("")), NULL);
  g_autofree char *fingerprint = rs_mapping_get_fingerprint(source);
  g_assert_null(fingerprint);
}

static void test_event_in_several_files(void) {
  ASSERT_CASES(
      {CALENDAR(CHOIR("SUMMARY:a\n")) "\f" CALENDAR(CHOIR("SUMMARY:b\n")),
       "* | ignored: *same event*"},
      {CALENDAR(CHOIR("EXDATE:20240903T190000\n")) "\f" CALENDAR(CHOIR("")),
       "ignored: * | " AT("03") " + *"},
      {CALENDAR(OAK("UID:a\n" HOUR("03"))) "\f" CALENDAR(
           EVENT("UID:a\nLOCATION:Oak;Elm\n" HOUR("03"))),
       AT("03") " | Elm 09-03 19:00/20:00"},
      {CALENDAR(OAK("UID:a\n" HOUR("03"))) "\f" CALENDAR(OAK("UID:a\nSEQUENCE:1\n" HOUR("04"))),
       "ignored: * | " AT("04")},
      {CALENDAR(OAK("UID:1\nSUMMARY:a\n" HOUR("03"))) "\f" CALENDAR(
           OAK("UID:1\nSUMMARY:b\nSEQUENCE:1\n" HOUR("04"))),
       AT("03") " | " AT("04")},
      {CALENDAR(CHOIR("") FROM("10", HOUR("11")) OAK(
           "UID:c\nSEQUENCE:1\nRECURRENCE-ID:20240910T190000\n" HOUR("12"))) "\f" CALENDAR(""),
       AT("03") " | " AT("18") " | " AT("12")},
      {NAMED("A", STAY("a", "10", "14")) "\f" NAMED("B", STAY("a", "10", "14")),
       "A 02-10/02-14n | B 02-10/02-14n"});
}

static void test_organiser_in_several_files(void) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  rs_test_set_options("also=Organiser", options, NULL);
#define BY_ANN(rooms)                                                                              \
  CALENDAR(EVENT("UID:a\nORGANIZER;CN=Ann:mailto:a@x\nLOCATION:" rooms "\n" HOUR("03")))
  static const char *const texts[] = {BY_ANN("Oak"), BY_ANN("Oak"), BY_ANN("Oak;Elm"),
                                      BY_ANN("Yew")};
  g_autoptr(GPtrArray) sources = rs_sources_new();
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    g_ptr_array_add(sources, rs_test_open_source(texts[i], options));
  g_autoptr(RsJob) job = rs_job_new(&(RsJobOptions){sources, .scratch = scratch}, NULL);
  g_assert_true(rs_job_run(job, NULL));
  g_assert_cmpuint(rs_result_get_counts(rs_job_get_result(job)).of_kind[1].bookings, ==, 1);
}

#define SOUND OAK(HOUR("01"))

static void test_problems(void) {
  ASSERT_CASES(
      {CALENDAR(SOUND OAK("DTSTART:20240230T190000\n")),
       "* | problem: *“DTSTART:20240230T190000”*"},
      {CALENDAR(SOUND OAK("")), "* | problem: The event has no start."},
      {CALENDAR(SOUND OAK("DTSTART:20240903T190000\n")), "* | problem: The end *"},
      {CALENDAR(SOUND OAK("DTSTART:20240903T190000\nDURATION:P1M\n")), "* | problem: *P1M*"},
      {CALENDAR(SOUND CHOIR("EXDATE:soon\n")), "* | problem: *EXDATE:soon*"},
      {CALENDAR(SOUND CHOIR("RRULE:FREQ=DAILY\n")), "* | problem: *FREQ=DAILY*"},
      {CALENDAR(SOUND CHOIR("EXRULE:FREQ=DAILY\n")), "* | problem: *EXRULE*"},
      {CALENDAR(SOUND OAK(HOUR("03") "RRULE FREQ=DAILY\n")), "* | problem: *RRULE FREQ*"},
      {CALENDAR(SOUND OAK(HOUR("03") "RRULE:W1 #4\n")), "* | problem: *W1 #4*"},
      {CALENDAR("BEGIN:VEVENT\nLOCATION:Oak\n" HOUR("03") SOUND), "problem: *damaged* | " AT("01")},
      {CALENDAR(SOUND HOUR("03") "END:VEVENT\n"), AT("01") " | problem: *damaged*"});
}

static void test_damage(void) {
  const RsSpan whole = BYTES(CALENDAR(CHOIR("")));
  for (gsize length = strlen("BEGIN:VCALENDAR"); length + 1 < whole.length; length += 5)
    assert_refused((RsSpan){whole.data, length}, RS_ERROR_INPUT, "*is cut off*");
  assert_refused(BYTES("BEGIN:VCALENDAR\n" SOUND CALENDAR(SOUND)), RS_ERROR_INPUT, "*is cut off*");
  assert_refused(BYTES(CALENDAR(SOUND "\0\0\0\0\0\0\0\0\n" SOUND)), RS_ERROR_INPUT,
                 "*is damaged: *");
  g_autoptr(GString) zones = g_string_new("BEGIN:VCALENDAR\n");
  for (guint i = 0; i <= 1000; i++)
    g_string_append_printf(zones, "BEGIN:VTIMEZONE\nTZID:%u\nEND:VTIMEZONE\n", i);
  assert_refused(span_of(g_string_append(zones, "END:VCALENDAR\n")), RS_ERROR_LIMIT,
                 "*time zones*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/calendars/columns", test_columns);
  g_test_add_func("/calendars/spellings", test_spellings);
  g_test_add_func("/calendars/times", test_times);
  g_test_add_func("/calendars/days-beside-times", test_days_beside_times);
  g_test_add_func("/calendars/versions", test_versions);
  g_test_add_func("/calendars/rooms", test_rooms);
  g_test_add_func("/calendars/calendar-is-room", test_calendar_is_room);
  g_test_add_func("/calendars/event-in-several-files", test_event_in_several_files);
  g_test_add_func("/calendars/organiser-in-several-files", test_organiser_in_several_files);
  g_test_add_func("/calendars/problems", test_problems);
  g_test_add_func("/calendars/damage", test_damage);
  return g_test_run();
}
