/* Corrected copies of calendars; and random calendars and their copies, against dateutil. */
#include "export/copy/folder.h"
#include "support/read-back.h"
#include "support/reviews.h"

#define CALENDAR(events) "BEGIN:VCALENDAR|" events "END:VCALENDAR|"
#define EVENT(lines) "BEGIN:VEVENT|" lines "END:VEVENT|"
#define HOUR(day) "DTSTART:202409" day "T190000|DTEND:202409" day "T200000|"
#define ELM EVENT("UID:elm|LOCATION:Elm|" HOUR("01"))
#define CHOIR(room, more)                                                                          \
  EVENT("UID:c|LOCATION:" room "|" HOUR("03") "RRULE:FREQ=WEEKLY;COUNT=4|" more)

/* Lines end in `|`. */
static char *spell(const char *text, const char *line_end) {
  GString *lines = g_string_new(text);
  g_string_replace(lines, "|", line_end, 0);
  return g_string_free(lines, FALSE);
}

static RsReview *review_files(const char *const *names, RsRules *rules) {
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job(names, (RsJobOptions){.rules = rules, .keep = RS_KEEP_ALL}, NULL,
                                error));
  return review_result(result, NULL);
}

static void write_calendar(const char *name, const char *text, const char *line_end) {
  g_autofree char *lines = spell(text, line_end);
  g_free(rs_test_write(name, lines));
}

static RsReview *given(const char *text) {
  write_calendar("in.ics", text, "\r\n");
  return review_files((const char *[]){"in.ics", NULL}, NULL);
}

static void save(RsReview *review) {
  g_autofree char *first = rs_test_path("fixed.ics"), *second = rs_test_path("fixed-2.ics");
  MUST(rs_corrected_save(review, NULL, (const char *[]){first, second, NULL}, NULL, error));
}

static void assert_calendar(const char *name, const char *expected, const char *line_end) {
  g_autofree char *lines = spell(expected, line_end);
  rs_test_assert_file(name, lines);
}

static void assert_copy(RsReview *review, const char *expected) {
  save(review);
  assert_calendar("fixed.ics", expected, "\r\n");
}

static void test_move(void) {
  static const struct {
    const char *before, *room, *after;
  } cases[] = {
      {"UID:a|LOCATION:Oak|GEO:1;2|SEQUENCE:4|X-A:long| er|", "Elm",
       "UID:a|LOCATION:Elm|SEQUENCE:5|X-A:long| er|"},
      {"LOCATION:Microsoft Teams Meeting\\; Oak|", "Elm",
       "LOCATION:Microsoft Teams Meeting\\; Elm|"},
      {"ATTENDEE;CUTYPE=ROOM;CN=Oak:mailto:oak@x|ATTENDEE:mailto:ann@x|", "Ash",
       "ATTENDEE;CUTYPE=ROOM;PARTSTAT=NEEDS-ACTION;RSVP=TRUE;CN=Ash:mailto:ash@x|"
       "ATTENDEE:mailto:ann@x|"},
      {"LOCATION:Oak|ATTENDEE;CUTYPE=ROOM;CN=Elm;PARTSTAT=DECLINED:mailto:elm@x|", "Elm",
       "LOCATION:Elm|ATTENDEE;CUTYPE=ROOM;PARTSTAT=NEEDS-ACTION;RSVP=TRUE;CN=Elm:mailto:elm@x|"},
      {"LOCATION:Oak|", "Yew, \\ east END:VEVENT", "LOCATION:Yew\\, \\\\ east END:VEVENT|"},
  };
  const char *others = ELM EVENT("ATTENDEE;CUTYPE=ROOM;CN=Ash:mailto:ash@x|" HOUR("01"))
      EVENT("LOCATION:Yew\\, \\\\ east END:VEVENT|" HOUR("01"));
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *line_end = i % 2 ? "\n" : "\r\n";
    g_autofree char *before =
        g_strdup_printf(CALENDAR(EVENT(HOUR("03") "%sBEGIN:VALARM|LOCATION:x|END:VALARM|") "%s"),
                        cases[i].before, others);
    g_autofree char *after =
        g_strdup_printf(CALENDAR(EVENT(HOUR("03") "%s%sBEGIN:VALARM|LOCATION:x|END:VALARM|") "%s"),
                        cases[i].after, i ? "SEQUENCE:1|" : "", others);
    write_calendar("in.ics", before, line_end);
    g_autoptr(RsReview) review = review_files((const char *[]){"in.ics", NULL}, NULL);
    move_row(review, 2, cases[i].room);
    save(review);
    assert_calendar("fixed.ics", after, line_end);
  }
}

static void test_series(void) {
  g_autoptr(RsReview) review = given(CALENDAR(CHOIR("Oak", "") ELM));
  assert_copy(review, CALENDAR(CHOIR("Oak", "") ELM));
  move_row(review, 2, "Elm");
  assert_copy(review, CALENDAR(CHOIR("Elm", "SEQUENCE:1|") ELM));
  MUST(rs_review_undo(review, error));

  decide(review, (RsDecision){RS_ACTION_MOVE, find_row(review, 2) + 1, find_room(review, "Elm"),
                              .is_alone = TRUE});
  assert_copy(review, CALENDAR(CHOIR("Oak", "") EVENT("UID:c|LOCATION:Elm|" HOUR(
                          "10") "RECURRENCE-ID:20240910T190000|SEQUENCE:1|") ELM));
}

static void test_series_gets_new_time(void) {
  g_autoptr(RsReview) review = given(CALENDAR(CHOIR("Oak", "EXDATE:20240910T190000|")));
  RsDecision decision;
  MUST(rs_review_get_decision(review, 0, &decision, error));
  decide(review, (RsDecision){RS_ACTION_RETIME, 0,
                              .time = {decision.time.from + RS_HOUR, decision.time.to + RS_HOUR}});
  assert_copy(review, CALENDAR(EVENT("UID:c|LOCATION:Oak|DTSTART:20240903T200000|"
                                     "DTEND:20240903T210000|RRULE:FREQ=WEEKLY;COUNT=4|"
                                     "EXDATE:20240910T200000|SEQUENCE:1|")));
}

static void test_remove(void) {
#define TWICE EVENT("SUMMARY:a|LOCATION:Oak|" HOUR("03"))
  g_autoptr(RsReview) review = given(CALENDAR(TWICE ELM TWICE));
  decide(review, (RsDecision){RS_ACTION_REMOVE, find_row(review, 2)});
  assert_copy(review, CALENDAR(TWICE ELM));
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* As they stand after the decisions, in the oracle's form. */
static char *list_bookings(RsReview *review) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new(rs_review_get_result(review));
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint64 position = 0; position < rs_view_get_counts(reader).bookings; position++) {
    RsDecision now;
    MUST(rs_review_get_decision(review, position, &now, error));
    RsBooking booking = rs_view_booking(reader, position);
    g_autofree char *subject = rs_view_guest(reader, &booking.row);
    g_autofree char *room = rs_span_dup(rs_view_room(reader, now.room).name);
    if (!now.removed)
      g_ptr_array_add(lines,
                      g_strdup_printf("%s %s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                                      subject ? subject : "", room, now.time.from, now.time.to));
  }
  g_ptr_array_sort(lines, compare_lines);
  return g_strjoinv("", (GStrv)lines->pdata);
}

static void assert_same_lines(const char *found, const char *expected) {
  g_auto(GStrv) ones = g_strsplit(found, "\n", -1);
  g_auto(GStrv) others = g_strsplit(expected, "\n", -1);
  for (guint i = 0; ones[i] || others[i]; i++)
    g_assert_cmpstr(ones[i], ==, others[i]);
}

static void assert_copies_read_back(RsReview *review, const char *const *copies, RsRules *rules) {
  save(review);
  g_autoptr(RsReview) again = review_files(copies, rules);
  g_autofree char *decided = list_bookings(review), *read = list_bookings(again);
  assert_same_lines(read, decided);
}

/* A higher SEQUENCE would make the one event replace the other. */
static void test_events_share_uid(void) {
  g_autoptr(RsReview) review = given(
      CALENDAR(EVENT("UID:1|LOCATION:Oak|" HOUR("03")) EVENT("UID:1|LOCATION:Elm|" HOUR("04"))));
  move_row(review, 2, "Elm");
  assert_copies_read_back(review, (const char *[]){"fixed.ics", NULL}, NULL);
}

static void test_periods(void) {
  g_autoptr(RsReview) review =
      given(CALENDAR(CHOIR("Oak", "RDATE;VALUE=PERIOD:20240905T100000/PT5H|") ELM));
  move_row(review, 2, "Elm");
  assert_copies_read_back(review, (const char *[]){"fixed.ics", NULL}, NULL);
  move_row(review, 3, "Elm");
  assert_copies_read_back(review, (const char *[]){"fixed.ics", NULL}, NULL);
}

static void test_same_event_in_two_files(void) {
  write_calendar("a.ics", CALENDAR(CHOIR("Oak", "") ELM), "\r\n");
  write_calendar("b.ics", CALENDAR(CHOIR("Oak", "")), "\r\n");
  g_autoptr(RsReview) review = review_files((const char *[]){"a.ics", "b.ics", NULL}, NULL);
  move_row(review, 2, "Elm");
  save(review);
  assert_calendar("fixed-2.ics", CALENDAR(CHOIR("Elm", "SEQUENCE:1|")), "\r\n");
}

#define ZONE "BEGIN:VTIMEZONE|TZID:Europe/Berlin|END:VTIMEZONE|"
#define WEEKLY(more)                                                                               \
  EVENT("UID:w|DTSTART;TZID=Europe/Berlin:20240903T190000|DURATION:PT1H|"                          \
        "RRULE:FREQ=WEEKLY;COUNT=3|" more)
#define STAY EVENT("UID:s|DTSTART:20240801T100000Z|DURATION:PT1H|")

static void test_calendars_are_rooms(void) {
  write_calendar("a.ics", CALENDAR("X-WR-CALNAME:Oak|" ZONE WEEKLY("")), "\r\n");
  write_calendar("b.ics", CALENDAR("X-WR-CALNAME:Elm|" STAY), "\n");
  g_autoptr(RsReview) review = review_files((const char *[]){"a.ics", "b.ics", NULL}, NULL);
  const guint64 elm = find_room(review, "Elm");
  decide(review, (RsDecision){RS_ACTION_MOVE, 1, elm});
  save(review);
  assert_calendar("fixed.ics", CALENDAR("X-WR-CALNAME:Oak|" ZONE), "\r\n");
  assert_calendar("fixed-2.ics", CALENDAR("X-WR-CALNAME:Elm|" STAY ZONE WEEKLY("SEQUENCE:1|")),
                  "\n");

  MUST(rs_review_undo(review, error));
  decide(review, (RsDecision){RS_ACTION_MOVE, 2, elm, .is_alone = TRUE});
  assert_copies_read_back(review, (const char *[]){"fixed.ics", "fixed-2.ics", NULL}, NULL);
  assert_calendar("fixed.ics",
                  CALENDAR("X-WR-CALNAME:Oak|" ZONE WEEKLY(
                      "SEQUENCE:1|EXDATE;TZID=Europe/Berlin:20240910T190000|")),
                  "\r\n");
}

#define SERIES(more) EVENT("UID:c|" HOUR("03") "RRULE:FREQ=WEEKLY;COUNT=4|" more)

static void test_event_leaves_relatives(void) {
  static const char *const cases[][2] = {
      {CALENDAR(EVENT("UID:c|RECURRENCE-ID:20240910T190000|" HOUR("11")) SERIES("")),
       CALENDAR(SERIES("SEQUENCE:1|EXDATE:20240910T190000|"))},
      /* Its earlier version must not come back. */
      {CALENDAR(SERIES("SEQUENCE:1|") SERIES("")),
       CALENDAR(SERIES("SEQUENCE:2|STATUS:CANCELLED|") SERIES(""))},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_calendar("A.ics", cases[i][0], "\r\n");
    write_calendar("B.ics", CALENDAR(EVENT(HOUR("01"))), "\r\n");
    g_autoptr(RsReview) review = review_files((const char *[]){"A.ics", "B.ics", NULL}, NULL);
    move_row(review, 2, "B");
    assert_copy(review, cases[i][1]);
  }
}

static RsReview *review_rooms(const char *first, const char *second, RsRules *rules) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  MUST(rs_read_options_set(options, "room", RS_OPTION_PER_FILE, error));
  for (guint i = 0; i < 2; i++) {
    g_autofree char *path = rs_test_path(i ? second : first);
    MUST(rs_sources_open(sources, path, options, scratch, NULL, error));
  }
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, rules, scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  return review_result(rs_job_get_result(job), NULL);
}

static void test_table_beside_calendar(void) {
  write_calendar("Oak.ics", CALENDAR(EVENT("SUMMARY:a|" HOUR("03"))), "\r\n");
  g_free(rs_test_write("Elm.csv", "Subject,Start,End\nb,2024-09-01 09:00,2024-09-01 10:00\n"));
  g_autoptr(RsReview) review = review_rooms("Oak.ics", "Elm.csv", NULL);
  g_assert_false(
      rs_review_decide(review, &(RsDecision){RS_ACTION_MOVE, 0, find_room(review, "Oak")}, NULL));
  decide(review, (RsDecision){RS_ACTION_MOVE, 1, find_room(review, "Elm")});
  g_autofree char *first = rs_test_path("fixed.ics"), *second = rs_test_path("fixed.csv");
  MUST(rs_corrected_save(review, NULL, (const char *[]){first, second, NULL}, NULL, error));
  assert_calendar("fixed.ics", CALENDAR(""), "\r\n");
  g_autofree char *list = rs_test_read("fixed.csv");
  rs_test_assert_contains(list, "\na,2024-09-03 19:00,2024-09-03 20:00\n");
}

static void test_names(void) {
  g_autoptr(RsReview) review = given(CALENDAR(ELM));
  GPtrArray *sources = rs_result_get_sources(rs_review_get_result(review));
  g_auto(GStrv) paths = rs_corrected_name_in_folder(sources, "Corrected");
  g_assert_true(g_str_has_suffix(paths[0], "in.ics"));
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_corrected_check_path(sources, 0, "fixed.csv", &error));
  rs_test_assert_contains(error->message, "End the name in .ics");
}

/* Returns whether it could be made. */
static gboolean decide_at_random(RsReview *review, GRand *dice) {
  const RsCounts counts = rs_result_get_counts(rs_review_get_result(review));
  const guint64 position = (guint64)g_rand_int_range(dice, 0, (gint32)counts.bookings);
  RsDecision now;
  MUST(rs_review_get_decision(review, position, &now, error));
  const gint64 shift =
      g_rand_int_range(dice, 0, 2) * RS_DAY + (now.flags & RS_BOOKING_WHOLE_DAYS ? 0 : RS_HOUR / 2);
  RsDecision decision = {g_rand_boolean(dice) ? RS_ACTION_MOVE : RS_ACTION_RETIME,
                         position,
                         (guint64)g_rand_int_range(dice, 0, (gint32)counts.rooms),
                         {now.time.from + shift, now.time.to + shift}};
  decision.is_alone = g_rand_boolean(dice) != 0;
  /* Past the last day that is checked, a series with no end would lose a meeting from sight. */
  if (decision.action == RS_ACTION_RETIME && !decision.is_alone && shift >= RS_DAY)
    decision.time = (RsPeriod){now.time.from + shift % RS_DAY, now.time.to + shift % RS_DAY};
  return rs_review_decide(review, &decision, NULL);
}

static guint count_changed_events(void) {
  g_autofree char *before = rs_test_read("in.ics"), *after = rs_test_read("fixed.ics");
  g_auto(GStrv) events = g_strsplit(before, "BEGIN:VEVENT", -1);
  guint count = 0;
  for (GStrv event = events + 1; *event; event++)
    count += strstr(after, *event) == NULL;
  return count;
}

/* With `-m thorough`, FIRST_SEED goes straight to one that has failed. */
static guint first_seed(void) {
  const char *seed = g_getenv("FIRST_SEED");
  return seed ? (guint)g_ascii_strtoull(seed, NULL, 10) : 1;
}

static void test_random(void) {
  for (guint seed = first_seed(); seed <= (g_test_thorough() ? 200 : 3); seed++) {
    g_test_message("Seed %u", seed);
    g_autofree char *command = g_strdup_printf("make %u in.ics", seed);
    g_free(rs_test_ask_calendar_oracle(command));
    g_autoptr(RsRules) rules = make_rules("until=2026-12-31");
    g_autoptr(RsReview) review = review_files((const char *[]){"in.ics", NULL}, rules);
    g_autofree char *found = list_bookings(review),
                    *expected = rs_test_ask_calendar_oracle("list in.ics");
    assert_same_lines(found, expected);

    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    guint n_made = 0;
    for (guint i = 0; i < 30; i++)
      n_made += (guint)decide_at_random(review, dice);
    g_assert_cmpuint(n_made, >, 10);
    assert_copies_read_back(review, (const char *[]){"fixed.ics", NULL}, rules);
    g_autofree char *decided = list_bookings(review),
                    *copied = rs_test_ask_calendar_oracle("list fixed.ics");
    assert_same_lines(copied, decided);
    g_assert_cmpuint(count_changed_events(), <=, 2 * n_made);
  }
}

static void make_room_calendar(guint seed, const char *name) {
  g_autofree char *command = g_strdup_printf("make %u %s.ics %s", seed, name, name);
  g_free(rs_test_ask_calendar_oracle(command));
}

static void test_random_rooms(void) {
  for (guint seed = first_seed(); seed <= (g_test_thorough() ? 100 : 1); seed++) {
    g_test_message("Seed %u", seed);
    make_room_calendar(seed, "Oak");
    make_room_calendar(seed + 1000, "Elm");
    g_autoptr(RsRules) rules = make_rules("until=2026-12-31");
    g_autoptr(RsReview) review = review_rooms("Oak.ics", "Elm.ics", rules);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    guint n_made = 0;
    for (guint i = 0; i < 30; i++)
      n_made += (guint)decide_at_random(review, dice);
    g_assert_cmpuint(n_made, >, 10);
    save(review);
    g_autoptr(RsReview) again = review_rooms("fixed.ics", "fixed-2.ics", rules);
    g_autofree char *decided = list_bookings(review), *read = list_bookings(again);
    assert_same_lines(read, decided);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/calendar-copy/move", test_move);
  g_test_add_func("/calendar-copy/series", test_series);
  g_test_add_func("/calendar-copy/series-gets-new-time", test_series_gets_new_time);
  g_test_add_func("/calendar-copy/remove", test_remove);
  g_test_add_func("/calendar-copy/events-share-uid", test_events_share_uid);
  g_test_add_func("/calendar-copy/periods", test_periods);
  g_test_add_func("/calendar-copy/same-event-in-two-files", test_same_event_in_two_files);
  g_test_add_func("/calendar-copy/calendars-are-rooms", test_calendars_are_rooms);
  g_test_add_func("/calendar-copy/event-leaves-relatives", test_event_leaves_relatives);
  g_test_add_func("/calendar-copy/table-beside-calendar", test_table_beside_calendar);
  g_test_add_func("/calendar-copy/names", test_names);
  g_test_add_func("/calendar-copy/random", test_random);
  g_test_add_func("/calendar-copy/random-rooms", test_random_rooms);
  return g_test_run();
}
