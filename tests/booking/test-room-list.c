/* The room list, what the bookings' own columns say of rooms, and what fits. */
#include "check/room-reader.h"
#include "reading/room-file.h"
#include "support/all-pairs.h"
#include "support/cli.h"
#include "support/read-back.h"
#include "support/reviews.h"
#include "table/writing/xlsx/workbook-writer.h"
#include "timetable/misfits.h"

#define ON(start, end) ",2024-01-15 " start ",2024-01-15 " end
#define NINE ON("09:00", "10:00")
#define NOON ON("12:00", "13:00")
#define NIGHT ",2024-05-01,2024-05-02\n"
#define LIST                                                                                       \
  "Room,Other names,Seats,Features,Changeover,Units,Parts\n"                                       \
  "Oak,The big one;HQ-1,40,projector; sink,30,,\n"                                                 \
  "Elm,,12,Projector,,,\n"                                                                         \
  "Booth,,2,,0,,\n"                                                                                \
  "Hall,,100,,,,Oak;Elm\n"                                                                         \
  "Double,,,,,2,\n"

static RsResult *try_check(const char *list, const char *bookings, const char *rule_text,
                           GError **error) {
  g_autofree char *path = rs_test_write("in.csv", bookings);
  g_autofree char *list_path = list ? rs_test_write("rooms.csv", list) : NULL;
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsRules) rules = make_rules(rule_text);
  if (!rs_sources_open(sources, path, NULL, scratch, NULL, error) ||
      !rs_sources_add_room_list(sources, list_path, rules, scratch, NULL, NULL, error))
    return NULL;
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, rules, scratch, .keep = RS_KEEP_ALL}, NULL);
  return rs_job_run(job, error) ? rs_result_ref(rs_job_get_result(job)) : NULL;
}

/* It lasts until the test ends. */
static RsResult *check(const char *list, const char *bookings, const char *rules) {
  RsResult *result = NULL;
  MUST(result = try_check(list, bookings, rules, error));
  g_test_queue_destroy((GDestroyNotify)rs_result_unref, result);
  return result;
}

static guint64 count_pairs(const char *list, const char *bookings, const char *rules) {
  return rs_result_get_counts(check(list, bookings, rules)).pairs;
}

/* Each as "name:bookings", and with its detail after a slash if that is not RS_ROOM_NAME. */
static void assert_rooms(RsResult *result, RsRoomField detail, const char *expected) {
  g_autoptr(RsRoomReader) reader = rs_room_reader_new(result);
  g_autoptr(RsViewReader) view = rs_view_reader_new(result);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint64 i = 0; i < rs_result_get_counts(result).rooms; i++) {
    RsRoomFacts facts;
    MUST(rs_room_reader_read(reader, i, &facts, error));
    rs_string_append_span(g_string_append(text, i ? "|" : ""), facts.name);
    g_string_append_printf(text, ":%" G_GUINT64_FORMAT, rs_view_room(view, i).n_bookings);
    if (detail != RS_ROOM_NAME)
      rs_string_append_span(g_string_append_c(text, '/'), facts.details[detail]);
  }
  g_assert_cmpstr(text->str, ==, expected);
  g_assert_cmpuint(rs_result_get_occupancy(result)->n_rooms, ==,
                   rs_result_get_counts(result).rooms);
}

static void assert_notes(RsResult *result, const char *expected) {
  g_auto(GStrv) notes = rs_result_list_room_notes(result);
  g_autofree char *text = g_strjoinv(" ", notes);
  g_assert_cmpstr(text, ==, expected);
}

/* Each as "row reason". */
static void assert_misfits(RsTimetable *timetable, const char *expected) {
  g_autoptr(RsMisfits) misfits = rs_misfits_find(timetable, NULL, NULL);
  g_autoptr(RsMisfitReader) reader = rs_misfit_reader_new(misfits);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint64 i = 0; i < rs_misfits_count(misfits); i++) {
    RsMisfitRow row;
    MUST(rs_misfit_reader_read(reader, i, &row, error));
    g_string_append_printf(text, "%s%" G_GUINT64_FORMAT " ", i ? "|" : "", row.booking.row.number);
    rs_string_append_span(text, row.reason);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_names_parts_and_units(void) {
  RsResult *result = check(LIST,
                           "Room,Start,End\nHQ-1" NINE "\nthe BIG one" NINE "\nHall" NOON
                           "\nElm" NOON "\nDouble" NINE "\nDouble" NINE "\nYew" NINE "\n",
                           "");
  assert_rooms(result, RS_ROOM_SEATS, "Booth:0/2|Double:2/|Elm:2/12|Oak:3/40|Yew:1/");
  g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, 2);
  g_assert_cmpuint(rs_result_get_counts(result).unbooked_rooms, ==, 1);
  assert_notes(result, "The room list lacks 1 booked room: “Yew”.");
}

static void test_rules_add_to_the_list(void) {
  const char *bookings = "Room,Start,End\nHQ-1" NINE "\nThe oak" NINE "\n";
  g_assert_cmpuint(count_pairs(LIST, bookings, "same-room=The oak=The big one"), ==, 1);
  g_assert_cmpuint(count_pairs(LIST, bookings, "same-room=Oak=The oak|shared=HQ-1=2"), ==, 0);
  g_autoptr(GError) error = NULL;
  g_assert_null(try_check(LIST, bookings, "contains=Oak=Hall", &error));
  rs_test_assert_contains(error->message, "would then contain itself");
}

static void test_rules_that_name_no_room(void) {
  const char *bookings = "Room,Start,End\nHall" NINE "\nOak" NINE "\nThe elm" NINE "\n";
  assert_notes(check(NULL, bookings, "shared=Oak|contains=Hall=A,B|same-room=Elm=The elm"), "");
  assert_notes(check(NULL, bookings, "shared=Oka|same-room=Oak=Big oka"),
               "Rules name “Oka”, “Big oka”, but no such rooms are known.");
}

static void test_places(void) {
  const char *list = "Site,Building,Room,Other names,Seats\nCity,North,101,Lab,10\n"
                     "City,South,101,Gym,20\nCity,South,102,,30\n";
  RsResult *result = check(list,
                           "Building,Room,Start,End\nNorth,101" NINE "\nNorth,Lab" NINE
                           "\nSouth,Lab" NINE "\nWest,102" NINE "\n",
                           "");
  assert_rooms(result, RS_ROOM_SEATS,
               "North 101:2/10|South 101:0/20|South 102:0/30|South Lab:1/|West 102:1/");
  assert_rooms(check(list, "Room,Start,End\nGym" NINE "\nsouth 101" NINE "\n102" NINE "\n", ""),
               RS_ROOM_NAME, "North 101:0|South 101:2|South 102:1");
  assert_rooms(
      check("Room\nNorth 101\nNorth 102\n", "Building,Room,Start,End\nNorth,101" NINE "\n", ""),
      RS_ROOM_NAME, "North 101:1|North 102:0");
}

static void test_other_words_for_a_place(void) {
  const char *bookings = "Hotel,Room,Start,End\nOslo,1" NINE "\nRome,1" NINE "\n";
  assert_rooms(check("Building,Room,Seats\nOslo,1,2\nOslo,2,3\n", bookings, ""), RS_ROOM_SEATS,
               "Oslo 1:1/2|Oslo 2:0/3|Rome 1:1/");
  assert_rooms(check("Location,Room,Seats\nOslo,1,2\nRome,1,3\n", bookings, ""), RS_ROOM_SEATS,
               "Oslo 1:1/2|Rome 1:1/3");
  assert_rooms(check("Location,Room,Seats\nUpstairs,1,2\n", bookings, ""), RS_ROOM_SEATS,
               "Oslo 1:1/2|Rome 1:1/2");
}

static void test_own_changeover(void) {
  const char *bookings =
      "Room,Start,End,Guest\nOak" NINE
      ",p\nElm" ON("10:20", "11:00") ",q\n"
                                     "Booth" NINE ",r\nBooth" ON("10:00", "11:00") ",s\nElm" NINE
                                                                                   ",t\n";
  g_assert_cmpuint(count_pairs(LIST, bookings, "gap=25"), ==, 1);
  g_autoptr(RsReview) review = review_result(check(LIST, bookings, ""), NULL);
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 0);
  move_row(review, 3, "Oak");
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 1);
  move_row(review, 2, "Double");
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 0);
  g_assert_cmpuint(count_pairs("Room,Parts,Changeover\nHall,A;B,0:30\n",
                               "Room,Start,End\nHall" NINE "\nA" ON("10:20", "11:00") "\n", ""),
                   ==, 1);
}

/* Names that differ only in a number share their work in the parser, unless one is another name. */
static void test_numbered_names(void) {
  const char *plain =
      "Room,Start,End\nR1" NINE "\nR2" NINE "\nS1" NINE "\nS2" NINE "\nNorth S3" NINE "\n";
  assert_rooms(check("Room,Other names,Building\nR1,R2,North\nS1,,North\nS3,,North\n", plain, ""),
               RS_ROOM_NAME, "R1:2|S1:1|S2:1|S3:1");
  assert_rooms(check("Room,Building\nS2,North\nR1,North\nR1,South\n", plain, ""), RS_ROOM_NAME,
               "North R1:0|North S2:1|North S3:1|R1:1|R2:1|S1:1|South R1:0");
  const char *placed = "Building,Room,Start,End\nNorth,1" NINE "\nNorth,2" NINE "\nSouth,4" NINE
                       "\nSouth,5" NINE "\n";
  assert_rooms(check("Building,Room,Other names\nNorth,1,South 5\n", placed, "same-room=Hall=2"),
               RS_ROOM_NAME, "North 1:2|North Hall:1|South 4:1");
}

enum { N_ROOMS = 6, N_BOOKINGS = 24 };

typedef struct {
  guint units[N_ROOMS], rooms[N_BOOKINGS];
  gint64 gaps[N_ROOMS];
  RsTestBooking bookings[N_BOOKINGS];
} House;

static guint64 count_naively(const House *house) {
  guint64 pairs = 0;
  for (guint room = 0; room < N_ROOMS; room++) {
    RsTestBooking own[N_BOOKINGS];
    guint count = 0;
    for (guint i = 0; i < N_BOOKINGS; i++)
      if (house->rooms[i] == room)
        own[count++] = house->bookings[i];
    pairs += rs_test_all_pairs(own, count, house->units[room], house->gaps[room]);
  }
  return pairs;
}

/* Rooms with their own units and changeovers, of which the first and the last have no bookings. */
static void test_against_oracle(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(16);
  for (guint round = 0; round < 12; round++) {
    House house;
    g_autoptr(GString) list = g_string_new("Room,Other names,Units,Changeover\n");
    for (guint room = 0; room < N_ROOMS; room++) {
      int own = g_rand_int_range(rand, -2, 4) * 15;
      house.units[room] = (guint)g_rand_int_range(rand, 1, 3);
      house.gaps[room] = (own < 0 ? 10 : own) * RS_MINUTE;
      g_string_append_printf(list, "R%u,Other %u,%u,", room, room, house.units[room]);
      g_string_append_printf(list, own < 0 ? "\n" : "%d\n", own);
    }
    g_autoptr(GString) text = g_string_new("Room,Start,End,Guest\n");
    for (guint i = 0; i < N_BOOKINGS; i++) {
      int start = g_rand_int_range(rand, 32, 64), end = start + g_rand_int_range(rand, 1, 6);
      house.rooms[i] = (guint)g_rand_int_range(rand, 1, N_ROOMS - 1);
      house.bookings[i] = (RsTestBooking){AT(0, start * 15), AT(0, end * 15)};
      g_string_append_printf(text, "%s%u" ON("%02d:%02d", "%02d:%02d") ",g%u\n",
                             i % 3 ? "R" : "Other ", house.rooms[i], start / 4, start % 4 * 15,
                             end / 4, end % 4 * 15, i);
    }
    g_autoptr(RsReview) review = review_result(check(list->str, text->str, "gap=10"), NULL);
    for (guint i = 0; i < 6; i++) {
      g_assert_cmpuint(rs_review_get_counts(review).pairs, ==, count_naively(&house));
      house.rooms[i] = (guint)g_rand_int_range(rand, 0, N_ROOMS);
      decide(review, (RsDecision){RS_ACTION_MOVE, find_row(review, i + 2), house.rooms[i]});
    }
    /* A plan heeds the changeover of the room that it moves a booking to. */
    g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
    g_autofree char *corrected = correct(review, proposal);
    g_assert_cmpint(count_pairs(list->str, corrected, "gap=10") > 0, ==,
                    rs_proposal_get_counts(proposal).unresolved > 0);
  }
}

static void add_sheet(RsWorkbookWriter *workbook, const char *title, const char *text) {
  RsSheetWriter *sheet = rs_workbook_writer_add_sheet(workbook, title, 1, RS_SHEET_PLAIN);
  g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
  for (GStrv row = rows; *row; row++) {
    g_auto(GStrv) cells = g_strsplit(*row, ",", -1);
    rs_sheet_writer_add_row(sheet, 0);
    for (guint i = 0; cells[i]; i++)
      rs_sheet_writer_put_text(sheet, i, rs_span_of(cells[i]), 0);
  }
}

static void test_a_sheet_of_rooms(void) {
  static const char *const cases[][2] = {{"Room,Other names,Seats\nA,B,4", "pairs=1"},
                                         {"Room,Other names,Seats\nA,B,many", "pairs=0"}};
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autofree char *path = rs_test_path("in.xlsx");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(RsWorkbookWriter) workbook = rs_workbook_writer_new(scratch);
    add_sheet(workbook, "Bookings", "Room,Start,End\nA" NINE "\nB" NINE);
    add_sheet(workbook, "Room list", cases[i][0]);
    g_autoptr(RsOutput) output = rs_output_open(path, NULL);
    MUST(rs_workbook_writer_save(workbook, output, NULL, error) && rs_output_commit(output, error));
    rs_test_cli_expect("check in.xlsx", cases[i][1]);
  }
  rs_test_cli_refuses("check in.xlsx --rooms in.xlsx", 1, "row 2: “many” is no number of seats");
}

static void test_no_room_is_booked(void) {
  g_free(rs_test_write("rooms.csv", LIST));
  g_free(rs_test_write("in.csv", "Room,Start,End,Status\nOak" NINE
                                 ",Cancelled\nElm" ON("09:00", "08:00") ",\n"));
  rs_test_cli_expect("resolve in.csv rooms.csv --corrected out.csv", "rooms=0 moved=0");
  rs_test_cli_expect("check in.csv rooms.csv --conflicts out.pdf", "rooms=0 problems=1");
}

static void test_faults_name_the_row(void) {
  static const char *const cases[][2] = {
      {"Room,Seats\nA,4\nB,1O\n", "row 3: “1O” is no number of seats"},
      {"Room,Seats\nA,10-12\n", "row 2: “10-12” is no number of seats"},
      {"Room,Units\n\nA,0\n", "row 3: “0” is no number of units"},
      {"Room,Changeover\nA,1440\n", "row 2: “1440” is no changeover time"},
      {"Room,Changeover\nA,-5\n", "row 2: “-5” is no changeover time"},
      {"Room,Other names\nA,X\nB,Y;x\n", "row 3: “x” is also a name of the room in row 2"},
      {"Room,Seats\nA,1\na,2\n", "row 3: “a” is also a name of the room in row 2"},
      {"Room,Parts\nA,B\nB,A\n", "row 3: “B” would contain itself"},
      {"Room,Seats\n,4\n", "row 2: A room needs a name"},
      {"Seats,Type\n4,Lab\n", "No column of the room list “rooms.csv” names the rooms"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(try_check(cases[i][0], "Room,Start,End\nA" NINE "\n", "", &error));
    rs_test_assert_contains(error->message, cases[i][1]);
  }
}

static void test_lists_as_people_write_them(void) {
  const char *bookings = "Room,Start,End\nA" NINE "\n";
  static const char *const lists[] = {
      "Our rooms\n\nRaum;Sitzplätze\nA;1.200\nB;n/a\n",
      "Nom de la salle,Capacité\nA,1.200\n,\nNom de la salle,Capacité\nB,n/a\nTotal,1200\n",
      "room_id,room_name,Max. capacity\nA,Ash,1.200\nB,Birch,n/a\n",
      "Marquee,Sleeps\nA,1.200\nB,n/a\nA,1.200\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
    assert_rooms(check(lists[i], bookings, ""), RS_ROOM_SEATS, "A:1/1.200|B:0/n/a");
  assert_rooms(check("A\nB\n", bookings, ""), RS_ROOM_NAME, "A:1|B:0");
  assert_rooms(check("Room,has_projector,Sink\nA,yes,x\nB,no,\n", bookings, ""), RS_ROOM_FEATURES,
               "A:1/projector; Sink|B:0/");
}

static void test_counts(void) {
  static const char *const good[] = {"1200",   " 1,200",  "1.200",      "1\u00a0200",
                                     "1200.0", "1.2E+03", "1200 people"};
  static const char *const bad[] = {"", "-3", "2.5", "12 or 14", "many", "1000000", "1,20"};
  guint count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(rs_count_parse(rs_span_of(good[i]), RS_MAX_SEATS, &count));
    g_assert_cmpuint(count, ==, 1200);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(rs_count_parse(rs_span_of(bad[i]), RS_MAX_SEATS, &count));
}

static void test_fitting(void) {
  RsFit room = {rs_fit_hash_name(rs_span_of("City")), rs_fit_hash_name(rs_span_of("Lab")), 10,
                TRUE};
  rs_fit_add_features(&room, rs_span_of("White board, sink"));
  RsFit wanted = {rs_fit_hash_name(rs_span_of(" city")), 0, 10};
  rs_fit_add_features(&wanted, rs_span_of("whiteboard; none"));
  g_assert_cmpuint(rs_fit_test(&room, &wanted), ==, RS_FITS);
  wanted = (RsFit){rs_fit_hash_name(rs_span_of("Coast")), rs_fit_hash_name(rs_span_of("Gym")), 11};
  rs_fit_add_features(&wanted, rs_span_of("piano"));
  g_assert_cmpuint(rs_fit_test(&room, &wanted), ==,
                   RS_MISFIT_SITE | RS_MISFIT_TYPE | RS_MISFIT_SEATS | RS_MISFIT_FEATURES);
  g_assert_cmpuint(rs_fit_test(&(RsFit){0}, &wanted), ==, RS_FITS);
}

static void test_misfits_follow_decisions(void) {
  RsResult *result = check(
      LIST,
      "Room,Start,End,Attendees,Needs\nBooth" NINE ",3,\nElm" NINE ",12,sink;projector\nHall" NOON
      ",90,sink\nElm;Booth" ON("15:00", "16:00") ",15,\nYew" NINE
                                                 ",500,piano\nOak" ON("17:00", "18:00") ",13,\n",
      "");
  assert_misfits(rs_test_timetable(result), "2 3 people, but only 2 seats.|3 The room lacks: sink.|"
                                            "5 15 people, but only 14 seats.");
  g_autoptr(RsReview) review = review_result(result, NULL);
  move_row(review, 2, "Oak");
  move_row(review, 7, "Elm");
  g_autoptr(RsTimetable) decided = rs_review_ref_timetable(review);
  assert_misfits(decided, "7 13 people, but only 12 seats.|3 The room lacks: sink.|"
                          "5 15 people, but only 14 seats.");
}

static RsResult *check_with_channel(const char *rows) {
  g_autofree char *own = rs_test_write("own.csv", "Room,Arrive,Depart\nOak" NIGHT);
  g_autofree char *channel = rs_test_write("channel.csv", rows);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsRules) rules = rs_rules_new();
  MUST(rs_sources_open(sources, own, NULL, scratch, NULL, error));
  MUST(rs_sources_open(sources, channel, NULL, scratch, NULL, error));
  g_autoptr(RsJob) job = rs_job_new(&(RsJobOptions){sources, rules, scratch}, NULL);
  MUST(rs_job_run(job, error));
  return rs_result_ref(rs_job_get_result(job));
}

static void test_channel_with_names_of_its_own(void) {
  g_autoptr(RsResult) apart = check_with_channel("Unit,Check-in,Check-out\nLoft" NIGHT);
  assert_notes(apart, "2 rooms are named in only one file: “Oak”, “Loft”. If others call them "
                      "otherwise, give their other names in a room list.");
  g_autoptr(RsResult) joined =
      check_with_channel("Unit,Check-in,Check-out\noak" NIGHT "Loft" NIGHT);
  assert_notes(joined, "");
  g_autoptr(RsResult) known = check_with_channel(
      "Confirmation code,Status,Guest name,# of nights,Earnings,Listing,Start date,End "
      "date\nA,Confirmed,Ada,1,9,oak" NIGHT "B,Confirmed,Ben,1,9,Loft" NIGHT);
  assert_notes(known, "1 room is named in only one file: “Loft”. If others call it otherwise, give "
                      "its other names in a room list.");
}

static void test_own_columns(void) {
  RsResult *result = check(NULL,
                           "Hotel,Room,Room Type,Capacity,Type,Start,End,Adults\n"
                           "Oslo,1,Suite,,Work" NINE ",1\nOslo,1,Suite,2,Fun" NOON ",3\n"
                           "Rome,1,Twin,4,Work" NINE ",3\n",
                           "");
  assert_rooms(result, RS_ROOM_SITE, "Oslo 1:2/Oslo|Rome 1:1/Rome");
  assert_rooms(result, RS_ROOM_TYPE, "Oslo 1:2/Suite|Rome 1:1/Twin");
  assert_misfits(rs_test_timetable(result), "3 3 people, but only 2 seats.");
  result = check(NULL, "Room,Type,Arrive,Depart\n1,Double" NIGHT "2,Family" NIGHT, "");
  assert_rooms(result, RS_ROOM_TYPE, "1:1/Double|2:1/Family");
  g_assert_false(rs_result_tells_rooms_apart(
      check(NULL, "Room,Type,Arrive,Depart\n1,Direct" NIGHT "2,Agent" NIGHT, "")));
  /* This is each course's limit. */
  result = check(NULL, "Room,Capacity,Start,End,Students\nA,20" NINE ",25\nA,30" NOON ",25\n", "");
  g_assert_false(rs_result_tells_rooms_apart(result));
  g_assert_cmpuint(rs_result_count_misfits(result), ==, 0);
}

static void test_a_move_changes_what_describes_the_room(void) {
#define TOP "Room,Room ID,Room Email,Capacity,Room Rate,Start,End\n"
  const char *bookings = TOP "Oak,17,oak@example.org,40,5" NINE "\nOak,17,oak@example.org,40,5" NOON
                             "\nElm,18,elm@example.org,12,7" NINE "\n";
  g_autoptr(RsReview) review =
      review_result(check("Room,Seats,ID\nAsh,6,19\n", bookings, ""), NULL);
  move_row(review, 2, "Ash");
  move_row(review, 3, "Elm");
  assert_corrected(review, TOP "Ash,19,,6,5" NINE "\nElm,18,elm@example.org,12,5" NOON
                               "\nElm,18,elm@example.org,12,7" NINE "\n");
}

static void assert_moved(const char *list, const char *header, const char *row, const char *others,
                         const char *room, const char *expected) {
  g_autofree char *before = g_strconcat(header, ",Start,End\n", row, NINE "\n", others, NULL);
  g_autofree char *after = g_strconcat(header, ",Start,End\n", expected, NINE "\n", others, NULL);
  g_autoptr(RsReview) review = review_result(check(list, before, ""), NULL);
  move_row(review, 2, room);
  assert_corrected(review, after);
}

static void test_a_move_changes_combined_columns(void) {
  assert_moved(NULL, "Building,Room,BuildingAndRoom,Requested room", "ELM,101,ELM 101,101",
               "OAK,7,OAK 7,7" NOON "\n", "OAK 7", "OAK,7,OAK 7,101");
  assert_moved("Building,Room,Seats\nASH,2,9\n", "Building,Room,Bldg/Room,Label",
               "ELM,101,ELM-101,101 (ELM)", "OAK,7,OAK-7,7 (OAK)" NOON "\n", "ASH 2",
               "ASH,2,ASH-2,2 (ASH)");
  assert_moved(NULL, "Room,Location", "101,Room 101", "102,Room 102" NOON "\n", "102",
               "102,Room 102");
  assert_moved(NULL, "Building,Room,BuildingAndRoom", "ELM,101,Elm Hall 0101",
               "OAK,7,Oak House 0007" NOON "\n", "OAK 7", "OAK,7,Oak House 0007");
}

static void test_a_move_of_one_of_several_rooms(void) {
  const char *header = "Room,Room ID,Room Email,Room Phone,Capacity";
  const char *others = "Ash,1,a@example.org,11,10" NOON "\nElm,2,e@example.org,22,20" NOON
                       "\nOak,3,o@example.org,33,40" NOON "\n";
  assert_moved(NULL, header, "Elm; Ash,2; 1,a@example.org,22,30", others, "Oak",
               "Elm; Oak,2; 3,o@example.org,22,");
  assert_moved(NULL, "Building,Room,BuildingAndRoom", "E,1; 2,E 1; E 2", "E,3,E 3" NOON "\n", "E 3",
               "E,3; 2,E 3; E 2");
  assert_moved(NULL, "Building,Room,BuildingAndRoom", "E,1; 2,E 1; 2", "E,3,E 3" NOON "\n", "E 3",
               "E,3; 2,E 3; 2");
}

static void test_command_line(void) {
  g_free(rs_test_write("rooms.csv", LIST));
  g_free(
      rs_test_write("in.csv", "Room,Start,End,Heads,Kit\nHQ-1" NINE ",41,\nOak" NINE ",1,harp\n"));
  rs_test_cli_expect("check in.csv --rooms rooms.csv", "pairs=1 rooms=1 too_small=0");
  rs_test_cli_expect("check rooms.csv in.csv --size Heads", "rows=2 pairs=1 too_small=1");
  rs_test_cli_expect("check in.csv rooms.csv --needs Kit --too-small out.csv", "too_small=1");
  g_autofree char *list = rs_test_read("out.csv");
  rs_test_assert_contains(list, "The room lacks: harp.,in.csv,3,");
  g_auto(RsTestRun) run = rs_test_cli("check in.csv rooms.csv --size Heads --shared Oka", 0);
  rs_test_assert_contains(run.out, "1 booking does not fit its room:\n   Row 2: Oak, ");
  rs_test_assert_contains(run.out, "The room list “rooms.csv” has 5 rooms.");
  rs_test_assert_contains(run.out, "A rule names “Oka”");
  rs_test_cli_expect("check in.csv rooms.csv --size Heads --conflicts out.pdf", "too_small=1");
  g_autofree char *report = rs_test_read_pdf("out.pdf");
  rs_test_assert_contains(report, "41 people, but only 40 seats.");
  rs_test_cli_expect("check in.csv rooms.csv --size Heads --conflicts out.xlsx", "too_small=1");
  g_auto(RsTestRun) sheet =
      rs_test_cli("sort out.xlsx --sheet 'Do Not Fit' --key 1 --output sheet.csv", 0);
  g_autofree char *rows = rs_test_read("sheet.csv");
  rs_test_assert_contains(rows, "41 people, but only 40 seats.");
  rs_test_cli_refuses("check in.csv --size Haeds", 1, "no column “Haeds” for --size");
  rs_test_cli_refuses("check in.csv --rooms rooms.csv --sorted rooms.csv", 1, "rooms.csv");
  rs_test_assert_file("rooms.csv", LIST);
}

static void test_bookings_are_no_room_list(void) {
  static const char *const texts[] = {
      "Room,Capacity,Day,Period\nA,4,Mon,1\n", "Room,Seats,Mon,Tue\nA,4,Maths,Art\n",
      "Room,Seats,2024-01-15\nA,4,Ada\n",      "Room,Seats,Type,Wann\nA,4,Lab,2024-01-15 09:00\n",
      "Room,Capacity,Course\nA,4,Maths\n",     "Name,Email,Phone\nAda,ada@example.org,12\n",
  };
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *path = rs_test_write("in.csv", texts[i]);
    g_autoptr(RsSource) source = rs_source_open(path, NULL, scratch, NULL, NULL);
    g_assert_false(rs_source_is_room_list(source));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/room-list/names-parts-and-units", test_names_parts_and_units);
  g_test_add_func("/room-list/rules-add-to-the-list", test_rules_add_to_the_list);
  g_test_add_func("/room-list/rules-that-name-no-room", test_rules_that_name_no_room);
  g_test_add_func("/room-list/places", test_places);
  g_test_add_func("/room-list/other-words-for-a-place", test_other_words_for_a_place);
  g_test_add_func("/room-list/own-changeover", test_own_changeover);
  g_test_add_func("/room-list/numbered-names", test_numbered_names);
  g_test_add_func("/room-list/against-oracle", test_against_oracle);
  g_test_add_func("/room-list/a-sheet-of-rooms", test_a_sheet_of_rooms);
  g_test_add_func("/room-list/no-room-is-booked", test_no_room_is_booked);
  g_test_add_func("/room-list/faults-name-the-row", test_faults_name_the_row);
  g_test_add_func("/room-list/as-people-write-them", test_lists_as_people_write_them);
  g_test_add_func("/room-list/counts", test_counts);
  g_test_add_func("/room-list/fitting", test_fitting);
  g_test_add_func("/room-list/misfits-follow-decisions", test_misfits_follow_decisions);
  g_test_add_func("/room-list/channel-with-names-of-its-own", test_channel_with_names_of_its_own);
  g_test_add_func("/room-list/own-columns", test_own_columns);
  g_test_add_func("/room-list/a-move", test_a_move_changes_what_describes_the_room);
  g_test_add_func("/room-list/a-move-changes-combined-columns",
                  test_a_move_changes_combined_columns);
  g_test_add_func("/room-list/a-move-of-one-of-several-rooms", test_a_move_of_one_of_several_rooms);
  g_test_add_func("/room-list/command-line", test_command_line);
  g_test_add_func("/room-list/bookings-are-no-room-list", test_bookings_are_no_room_list);
  return g_test_run();
}
