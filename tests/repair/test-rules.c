/* Locks, rooms that fit, series and the reshuffle: at random against an exhaustive search, and by
 * example. */
#include "check/result-private.h"
#include "reading/room-file.h"
#include "support/reviews.h"

#define MAX_ROOMS 4
#define MAX_ROWS 7
#define N_DAYS 3
#define N_TICKS 16 /* half hours, from 09:00 */
#define LEFT MAX_ROOMS

typedef struct {
  guint seats, type, units, changeover;
} Room;

typedef struct {
  guint home, days, from, to, size;
  gboolean is_locked;
} Row;

typedef struct {
  Room rooms[MAX_ROOMS];
  Row rows[MAX_ROWS];
  guint n_rooms, n_rows, first_day;
} Scene;

static guint draw(GRand *rand, guint limit) {
  return (guint)g_rand_int_range(rand, 0, (int)limit);
}

static Scene make_scene(GRand *rand) {
  Scene scene = {
      .n_rooms = 2 + draw(rand, MAX_ROOMS - 1), 4 + draw(rand, MAX_ROWS - 3), !draw(rand, 5)};
  const gboolean are_alike = !draw(rand, 3);
  for (guint i = 0; i < scene.n_rooms; i++)
    scene.rooms[i] =
        are_alike ? (Room){20, 1, 1}
                  : (Room){10 + 10 * draw(rand, 2), (guint[]){0, 1, 1, 1, 1, 2}[draw(rand, 6)],
                           1 + !draw(rand, 6), !draw(rand, 5)};
  for (guint i = 0; i < scene.n_rows; i++) {
    guint from = 2 * draw(rand, 4);
    scene.rows[i] = (Row){draw(rand, scene.n_rooms),
                          draw(rand, 3) ? 2 : 1 + draw(rand, 7),
                          from,
                          from + 2 + 2 * draw(rand, 3),
                          draw(rand, 4) ? 5 : 15,
                          !draw(rand, 8)};
  }
  return scene;
}

static RsRules *list_rooms(const char *text) {
  g_autofree char *path = rs_test_write("rooms.csv", text);
  RsRules *rules = rs_rules_new();
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  MUST(rs_sources_add_room_list(sources, path, rules, scratch, NULL, NULL, error));
  return rules;
}

static RsRules *write_rooms(const Scene *scene) {
  g_autoptr(GString) text = g_string_new("Room,Seats,Type,Units,Changeover\n");
  for (const Room *room = scene->rooms; room < scene->rooms + scene->n_rooms; room++)
    g_string_append_printf(text, "R%d,%u,%s,%u,%u\n", (int)(room - scene->rooms), room->seats,
                           (const char *[]){"", "Lab", "Hall"}[room->type], room->units,
                           30 * room->changeover);
  return list_rooms(text->str);
}

static char *write_rows(const Scene *scene) {
  GString *text =
      g_string_new("Room,Days,StartDate,EndDate,StartTime,EndTime,Course,Students,Note\n");
  for (guint i = 0; i < scene->n_rows; i++) {
    const Row *row = &scene->rows[i];
    g_string_append_printf(
        text, "R%u,%s,2024-01-15,2024-01-17,%02u:00,%02u:00,C%u,%u,%s\n", row->home,
        (const char *[]){"", "Mon", "Tue", "Mon;Tue", "Wed", "Mon;Wed", "Tue;Wed",
                         "Mon;Tue;Wed"}[row->days],
        9 + row->from / 2, 9 + row->to / 2, i, row->size, row->is_locked ? "VIP" : "");
  }
  return g_string_free(text, FALSE);
}

static guint list_free_days(const Scene *scene, const Row *row) {
  return row->is_locked ? 0 : row->days >> scene->first_day << scene->first_day;
}

static gboolean fits(const Scene *scene, const Row *row, guint index) {
  const Room *room = &scene->rooms[index], *home = &scene->rooms[row->home];
  return index == row->home ||
         (room->seats >= row->size && (!room->type || !home->type || room->type == home->type));
}

/* Each row's meetings that are not locked have its room, or are LEFT at home. Apart from those,
 * nothing is in conflict, and what has moved is not even with those. */
static gboolean is_sound(const Scene *scene, const guint *rooms) {
  struct {
    guint8 placed, all, arrived;
  } loads[MAX_ROOMS][N_DAYS][N_TICKS] = {0};
  gboolean sound = TRUE;
  for (guint i = 0; i < scene->n_rows * N_DAYS; i++) {
    const Row *row = &scene->rows[i / N_DAYS];
    const guint day = i % N_DAYS;
    const guint choice = list_free_days(scene, row) >> day & 1 ? rooms[i / N_DAYS] : row->home;
    const guint room = choice == LEFT ? row->home : choice;
    for (guint tick = row->from;
         row->days >> day & 1 && tick < row->to + scene->rooms[room].changeover; tick++) {
      const guint placed = loads[room][day][tick].placed += choice != LEFT;
      const guint all = ++loads[room][day][tick].all;
      const guint arrived = loads[room][day][tick].arrived += room != row->home;
      sound &= (arrived ? all : placed) <= scene->rooms[room].units;
    }
  }
  return sound;
}

/* A hundred for each that is left, and one for each move. */
static guint search_exhaustively(const Scene *scene) {
  guint rooms[MAX_ROWS] = {0}, least = G_MAXUINT;
  for (guint carry = 0; carry < scene->n_rows;) {
    guint cost = 0;
    gboolean is_allowed = TRUE;
    for (guint i = 0; i < scene->n_rows; i++) {
      const Row *row = &scene->rows[i];
      cost += rooms[i] == LEFT ? 100 : rooms[i] != row->home;
      is_allowed &= rooms[i] == LEFT || fits(scene, row, rooms[i]);
    }
    if (is_allowed && cost < least && is_sound(scene, rooms))
      least = cost;
    for (carry = 0; carry < scene->n_rows && rooms[carry] == LEFT; carry++)
      rooms[carry] = 0;
    if (carry < scene->n_rows && ++rooms[carry] == scene->n_rooms)
      rooms[carry] = LEFT;
  }
  return least;
}

/* From the corrected copy, in which no locked meeting has moved and no series is scattered. */
static void read_rooms(const Scene *scene, RsRules *rules, guint *rooms) {
  g_autoptr(RsResult) fixed = check_file("fixed.csv", rules);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(fixed);
  guint days[MAX_ROWS] = {0};
  for (guint64 position = 0; position < rs_result_get_counts(fixed).bookings; position++) {
    const RsBooking booking = rs_view_booking(reader, position);
    const guint room = (guint)(booking.room.data[1] - '0'),
                day = (guint)((booking.start - AT(0, 0)) / RS_DAY);
    g_autofree char *name = rs_view_guest(reader, &booking.row);
    const guint index = (guint)(name[1] - '0');
    const Row *row = &scene->rows[index];
    g_assert_cmpint(booking.start, ==, AT(9 + 24 * day, 30 * row->from));
    g_assert_cmpint(booking.end, ==, AT(9 + 24 * day, 30 * row->to));
    if (!(list_free_days(scene, row) >> day & 1))
      g_assert_cmpuint(room, ==, row->home);
    else if (days[index] & list_free_days(scene, row))
      g_assert_cmpuint(room, ==, rooms[index]);
    else
      rooms[index] = room;
    days[index] |= 1U << day;
    g_assert_true(fits(scene, row, room));
  }
  for (guint i = 0; i < scene->n_rows; i++)
    g_assert_cmpuint(days[i], ==, scene->rows[i].days);
}

static guint try_plan(const Scene *scene, RsReview *review, RsRules *rules,
                      RsRepairOptions options) {
  options.has_first_day = TRUE;
  options.first_day = rs_day_of(AT(24 * scene->first_day, 0));
  options.locks = (GStrv)(const char *[]){"note=vip", NULL};
  g_autoptr(RsProposal) proposal = propose_with(review, &options);
  g_free(correct(review, proposal));
  guint rooms[MAX_ROWS], n_moved = 0;
  for (guint i = 0; i < scene->n_rows; i++)
    rooms[i] = scene->rows[i].home;
  read_rooms(scene, rules, rooms);
  g_autoptr(GPtrArray) lines = NULL;
  MUST(lines = rs_proposal_list(proposal, 0, G_MAXUINT, error));
  for (guint i = 0; i < lines->len; i++) {
    const RsShownChange *line = lines->pdata[i];
    const guint index = (guint)(line->who[1] - '0');
    g_assert_cmpint(line->action == RS_ACTION_MOVE, ==, rooms[index] != scene->rows[index].home);
    n_moved += line->action == RS_ACTION_MOVE;
    rooms[index] = line->action == RS_ACTION_MOVE ? rooms[index] : LEFT;
  }
  g_assert_true(is_sound(scene, rooms));
  g_assert_cmpuint(rs_proposal_get_counts(proposal).moved, ==, n_moved);
  return 100 * (guint)rs_proposal_get_counts(proposal).unresolved + n_moved;
}

static void test_against_exhaustive_search(void) {
  guint n_gains = 0, n_left = 0;
  for (guint32 seed = 0; seed < (g_test_slow() ? 3000 : 70); seed++) {
    g_test_message("seed %u", seed);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    const Scene scene = make_scene(rand);
    const guint least = search_exhaustively(&scene);
    /* Locked bookings are in conflict with each other. */
    if (least == G_MAXUINT)
      continue;
    g_autoptr(RsRules) rules = write_rooms(&scene);
    g_autofree char *text = write_rows(&scene), *rooms = rs_test_read("rooms.csv");
    g_test_message("first day %u\n%s%s", scene.first_day, rooms, text);
    g_autoptr(RsReview) review = review_text(text, rules, NULL);
    guint plain =
        try_plan(&scene, review, rules, (RsRepairOptions){seed % 2 ? RS_KEEP_FIRST : RS_KEEP_MOST});
    g_assert_cmpuint(try_plan(&scene, review, rules, (RsRepairOptions){.reshuffle = TRUE}), ==,
                     least);
    n_gains += plain / 100 > least / 100;
    n_left += least >= 100;
  }
  g_assert_cmpuint(MIN(n_gains, n_left), >, 2);
}

/* Every night is full. `n_swapped` of each hundred stays are in any room. */
static char *make_hotel(guint n_rooms, guint n_nights, guint n_swapped) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(n_rooms);
  GString *text = g_string_new("Room,Arrival,Departure,Guest\n");
  for (guint room = 0; room < n_rooms; room++)
    for (guint night = 0, end = 0; night < n_nights; night = end) {
      end = night + 1 + draw(rand, 5);
      g_autoptr(GDateTime) arrival = g_date_time_new_from_unix_utc(AT(24 * night, 0));
      g_autoptr(GDateTime) departure = g_date_time_new_from_unix_utc(AT(24 * end, 0));
      g_autofree char *from = g_date_time_format(arrival, "%F"),
                      *to = g_date_time_format(departure, "%F");
      g_string_append_printf(text, "%u,%s,%s,G%u-%u\n",
                             draw(rand, 100) < n_swapped ? draw(rand, n_rooms) : room, from, to,
                             room, night);
    }
  return g_string_free(text, FALSE);
}

static void assert_hotel_is_cleared(guint n_rooms, guint n_nights, guint n_swapped, gsize memory) {
  g_autofree char *text = make_hotel(n_rooms, n_nights, n_swapped);
  g_autoptr(RsResult) result = rs_test_check(text, NULL);
  result->spare_tuning.memory = memory;
  g_autoptr(RsReview) review = review_result(result, NULL);
  g_assert_cmpuint(rs_review_get_counts(review).groups, >, 0);
  g_autoptr(RsProposal) proposal = propose_with(review, &(RsRepairOptions){.reshuffle = TRUE});
  g_assert_cmpuint(rs_proposal_get_counts(proposal).unresolved, ==, 0);
  g_free(correct(review, proposal));
  g_autoptr(RsResult) fixed = check_file("fixed.csv", NULL);
  g_assert_cmpuint(rs_result_get_counts(fixed).groups, ==, 0);
}

static void test_a_full_hotel_is_cleared(void) {
  assert_hotel_is_cleared(6, 30, 40, 64 * RS_MIB);
}

static void test_a_hotel_beyond_memory_is_cleared(void) {
  assert_hotel_is_cleared(5, 1200, 1, 100);
}

static char *describe(RsProposal *proposal) {
  g_autoptr(GPtrArray) lines = NULL;
  MUST(lines = rs_proposal_list(proposal, 0, G_MAXUINT, error));
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < lines->len; i++) {
    const RsShownChange *line = lines->pdata[i];
    g_string_append_printf(text, "%s%s: %s", i ? "|" : "", line->who, line->what);
  }
  return g_string_free(text, FALSE);
}

static void assert_plan(RsReview *review, const RsRepairOptions *options, const char *expected) {
  g_autoptr(RsProposal) proposal = propose_with(review, options);
  g_autofree char *text = describe(proposal);
  g_assert_cmpstr(text, ==, expected);
}

#define STAYS "Room,Arrival,Departure,Guest,Status\n"
#define STAY(room, from, to, guest, status)                                                        \
  room ",2031-03-0" from ",2031-03-0" to "," guest "," status "\n"
#define TIGHT                                                                                      \
  STAYS STAY("1", "1", "5", "p", "") STAY("1", "4", "8", "q", "") STAY("2", "1", "3", "r", "")     \
      STAY("2", "6", "9", "s", "")

static void test_statuses(void) {
  static const char *const cases[][3] = {
      {"Confirmed", "Confirmed", "q: Move to 2"},
      {"Tentative", "Confirmed", "p: Move to 2"},
      {"Vorläufig", "Bestätigt", "p: Move to 2"},
      {"Confirmed", "Checked-in", "p: Move to 2"},
      {"Bevestigd", "Ingecheckt", "p: Move to 2"},
      {"Confirmed", "Not checked in", "q: Move to 2"},
      {"Checked out", "In house", "q: Unresolved. The guest has checked in"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf(STAYS STAY("1", "1", "5", "p", "%s") STAY("1", "2", "6", "q", "%s")
                            STAY("2", "8", "9", "r", "Confirmed"),
                        cases[i][0], cases[i][1]);
    g_autoptr(RsReview) review = review_text(text, NULL, NULL);
    assert_plan(review, NULL, cases[i][2]);
  }
}

static void test_pins_and_refusals(void) {
  g_autoptr(RsReview) review =
      review_text(STAYS STAY("1", "1", "5", "p", "") STAY("1", "2", "6", "q", "")
                      STAY("2", "8", "9", "r", "") STAY("3", "8", "9", "s", ""),
                  NULL, NULL);
  g_auto(RsRepairOptions) options = {0};
  rs_repair_options_refuse(&options, find_row(review, 3), find_room(review, "2"));
  assert_plan(review, &options, "q: Move to 3");
  rs_repair_options_pin(&options, find_row(review, 3));
  assert_plan(review, &options, "p: Move to 2");
  rs_repair_options_pin(&options, find_row(review, 2));
  assert_plan(review, &options, "q: Unresolved. It is pinned");
}

static void test_what_a_reshuffle_gains(void) {
  g_autoptr(RsReview) review = review_text(TIGHT, NULL, NULL);
  g_autoptr(RsProposal) plain = propose_with(review, NULL);
  g_autoptr(RsProposal) reshuffled = propose_with(review, &(RsRepairOptions){.reshuffle = TRUE});
  g_assert_true(rs_proposal_may_gain(plain));
  g_autofree char *gain = rs_proposal_describe_gain(plain, reshuffled);
  g_assert_cmpstr(gain, ==, "1 is left. Moving 2 more bookings clears it.");
  g_assert_null(rs_proposal_describe_gain(plain, plain));
  MUST(rs_proposal_apply(reshuffled, NULL, error));
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 0);
}

static void test_overbooking_names_its_night(void) {
  g_autoptr(RsReview) review = review_text(
      STAYS STAY("1", "1", "5", "p", "") STAY("1", "2", "8", "q", "") STAY("2", "4", "6", "r", ""),
      NULL, NULL);
  g_autoptr(RsProposal) proposal = propose_with(review, &(RsRepairOptions){.reshuffle = TRUE});
  g_autofree char *text = describe(proposal);
  g_assert_true(
      g_regex_match_simple("^q: Unresolved. Tue.* 4.*: 3 bookings for 2 rooms$", text, 0, 0));
}

#define MEETINGS "Room,Start,End,Subject,Attendees,Teacher\n"
#define MEETING(room, from, to, rest) room ",2024-01-15 " from ":00,2024-01-15 " to ":00," rest "\n"
#define SEATS "Room,Seats,Type\nAsh,40,Hall\nBooth,2,Hall\nElm,10,Hall\nOak,30,Hall\n"

static RsSuggestions *suggest(RsReview *review, guint64 row, const RsRepairOptions *options) {
  RsSuggestions *found = NULL;
  MUST(found = rs_review_suggest(review, find_row(review, row),
                                 &(RsSuggestQuery){9, 2, FALSE, options}, error));
  return found;
}

static void test_rooms_that_fit(void) {
  g_autoptr(RsRules) rules = list_rooms(SEATS);
  g_autoptr(RsReview) review =
      review_text(MEETINGS MEETING("Ash", "09", "11", "p,35,") MEETING("Ash", "10", "12", "q,20,")
                      MEETING("Ash", "09", "10", "r,35,"),
                  rules, NULL);
  g_autoptr(RsSuggestions) found = suggest(review, 3, NULL);
  g_assert_cmpuint(found->rooms->len, ==, 1);
  const RsFreeRoom *room = &g_array_index(found->rooms, RsFreeRoom, 0);
  g_assert_cmpstr(room->name, ==, "Oak");
  g_assert_cmpstr(room->type, ==, "Hall");
  g_assert_cmpuint(room->seats, ==, 30);
  assert_plan(review, NULL, "p: Unresolved. No other room fits");

  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_FIRST);
  g_autoptr(GPtrArray) lines = NULL;
  MUST(lines = rs_proposal_list(proposal, 0, 1, error));
  g_assert_cmpuint(((RsShownChange *)lines->pdata[0])->size, ==, 20);
  g_assert_cmpuint(((RsShownChange *)lines->pdata[0])->seats, ==, 30);
}

static void assert_chain(const char *text, const char *expected) {
  g_autoptr(RsRules) rules = list_rooms(SEATS);
  g_autoptr(RsReview) review = review_text(text, rules, NULL);
  g_autoptr(RsSuggestions) locked =
      suggest(review, 3, &(RsRepairOptions){.locks = (GStrv)(const char *[]){"Subject=r", NULL}});
  g_assert_cmpuint(locked->chains->len, ==, 0);
  g_autoptr(RsSuggestions) found = suggest(review, 3, NULL);
  g_assert_cmpuint(found->rooms->len, ==, 0);
  g_assert_cmpuint(found->chains->len, ==, 1);
  const RsChain *chain = &g_array_index(found->chains, RsChain, 0);
  g_assert_cmpstr(chain->words, ==, expected);
  MUST(rs_review_decide_together(review, (const RsDecision *)chain->moves->data, chain->moves->len,
                                 error));
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 0);
}

#define CROWDED                                                                                    \
  MEETINGS MEETING("Ash", "09", "11", "p,35,") MEETING("Ash", "10", "12", "q,20,")                 \
      MEETING("Oak", "10", "13", "r,8,")

static void test_chains(void) {
  assert_chain(CROWDED, "Move to Oak, and the Oak booking to Elm");
  assert_chain(CROWDED MEETING("Elm", "10", "11", "s,2,"),
               "Move to Oak, the Oak booking to Elm, and the Elm booking to Booth");
}

static RsResult *check_with_teachers(const char *text) {
  g_autofree char *path = rs_test_write("in.csv", text);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  MUST(rs_read_options_set(options, "also", "Teacher", error));
  MUST(rs_sources_open(sources, path, options, scratch, NULL, error));
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, NULL, scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  return rs_result_ref(rs_job_get_result(job));
}

static void test_people(void) {
  g_autoptr(RsResult) result = check_with_teachers(MEETINGS MEETING("Ash", "09", "11", "p,,Ann")
                                                       MEETING("Ash", "10", "12", "q,,Bo")
                                                           MEETING("Elm", "11", "14", "r,,Bo"));
  g_autoptr(RsReview) review = review_result(result, NULL);
  assert_plan(
      review, NULL,
      "p: Move to Elm|r: Unresolved. Needed in two places at once; only another time helps");
  g_autoptr(RsProposal) proposal = propose_with(review, NULL);
  g_assert_cmpuint(rs_proposal_get_counts(proposal).people, ==, 1);

  g_autoptr(RsSuggestions) any = suggest(review, 3, NULL);
  g_assert_cmpint(g_array_index(any->times, RsPeriod, 0).from, ==, AT(7, 0));
  g_assert_cmpint(g_array_index(any->times, RsPeriod, 1).from, ==, AT(14, 0));
  g_autoptr(RsSuggestions) later =
      suggest(review, 3, &(RsRepairOptions){.has_now = TRUE, AT(14, 5)});
  g_assert_cmpuint(later->times->len, ==, 1);
  g_assert_cmpint(g_array_index(later->times, RsPeriod, 0).from, ==, AT(14, 15));
  g_autoptr(RsSuggestions) past =
      suggest(review, 3, &(RsRepairOptions){.has_first_day = TRUE, rs_day_of(AT(24, 0))});
  g_assert_cmpuint(past->times->len + past->rooms->len, ==, 0);
  g_assert_nonnull(past->lock);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/rules/against-exhaustive-search", test_against_exhaustive_search);
  g_test_add_func("/rules/a-full-hotel-is-cleared", test_a_full_hotel_is_cleared);
  g_test_add_func("/rules/a-hotel-beyond-memory-is-cleared", test_a_hotel_beyond_memory_is_cleared);
  g_test_add_func("/rules/pins-and-refusals", test_pins_and_refusals);
  g_test_add_func("/rules/what-a-reshuffle-gains", test_what_a_reshuffle_gains);
  g_test_add_func("/rules/overbooking-names-its-night", test_overbooking_names_its_night);
  g_test_add_func("/rules/rooms-that-fit", test_rooms_that_fit);
  g_test_add_func("/rules/chains", test_chains);
  g_test_add_func("/rules/people", test_people);
  g_test_add_func("/rules/statuses", test_statuses);
  return g_test_run();
}
