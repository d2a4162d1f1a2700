/* Free rooms and usage, against a count of every quarter of an hour. */
#include "reading/room-file.h"
#include "support/cli.h"
#include "support/read-back.h"
#include "support/reviews.h"
#include "timetable/free-rooms.h"
#include "view/usage.h"

#define N_ROOMS 4
#define N_ROWS 30
#define QUARTER (15 * RS_MINUTE)
#define DAY_STEPS 96
#define N_STEPS (9 * DAY_STEPS)
#define LIST_HEAD "Room,Seats,Features,Units,Changeover\n"

typedef struct {
  guint room, size;
  int from, to; /* quarters since the Monday of AT() */
} Row;

typedef struct {
  guint seats[N_ROOMS], units[N_ROOMS];
  int gaps[N_ROOMS];
  gboolean has_sink[N_ROOMS];
  Row rows[N_ROWS];
  int problem_from; /* a row of room 0 with no readable end; or N_STEPS */
  RsReview *review;
} World;

static char *format_step(int step) {
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(AT(0, 0) + step * QUARTER);
  return g_date_time_format(time, "%F %R");
}

static RsRules *make_listed_rules(const char *rules_text, const char *list) {
  RsRules *rules = make_rules(rules_text);
  g_autofree char *path = rs_test_write("rooms.csv", list);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) none = rs_sources_new();
  MUST(rs_sources_add_room_list(none, path, rules, scratch, NULL, NULL, error));
  return rules;
}

/* The last room is only listed, until a booking is moved there. */
static World make_world(GRand *random) {
  World world = {.problem_from = g_rand_boolean(random) ? 7 * DAY_STEPS : N_STEPS};
  g_autoptr(GString) list = g_string_new(LIST_HEAD);
  for (guint i = 0; i < N_ROOMS; i++) {
    world.seats[i] = 10 * (guint)g_rand_int_range(random, 1, 4);
    world.units[i] = g_rand_int_range(random, 0, 3) ? 1 : 2;
    world.gaps[i] = g_rand_int_range(random, 0, 3);
    world.has_sink[i] = g_rand_boolean(random);
    g_string_append_printf(list, "R%u,%u,chairs%s,%u,%d\n", i, world.seats[i],
                           world.has_sink[i] ? ";sink" : "", world.units[i], 15 * world.gaps[i]);
  }
  g_autoptr(GString) text = g_string_new("Room,Start,End,Guest,Attendees\n");
  for (guint i = 0; i < N_ROWS; i++) {
    Row *row = &world.rows[i];
    *row = (Row){i % (N_ROOMS - 1), (guint)g_rand_int_range(random, 1, 11),
                 g_rand_int_range(random, DAY_STEPS, 6 * DAY_STEPS)};
    row->to = row->from + g_rand_int_range(random, 1, i % 5 ? 30 : 2 * DAY_STEPS);
    g_autofree char *from = format_step(row->from), *to = format_step(row->to);
    g_string_append_printf(text, "R%u,%s,%s,g%u,%u\n", row->room, from, to, i, row->size);
  }
  g_autofree char *late = format_step(world.problem_from);
  if (world.problem_from < N_STEPS)
    g_string_append_printf(text, "R0,%s,soon,x,1\n", late);
  g_autoptr(RsRules) rules =
      make_listed_rules("open=Mon-Fri 08:00-18:00; Sat 22:00-02:00|closed=2024-01-18", list->str);
  world.review = review_text(text->str, rules, NULL);
  for (guint i = 0; i < 6; i++) {
    Row *row = &world.rows[i];
    guint64 position = find_row(world.review, i + 2);
    if (i % 2) {
      row->room = (row->room + (guint)g_rand_int_range(random, 1, N_ROOMS)) % N_ROOMS;
      decide(world.review, (RsDecision){RS_ACTION_MOVE, position, row->room});
    } else {
      int shift = g_rand_int_range(random, 1, DAY_STEPS / 2);
      *row = (Row){row->room, row->size, row->from + shift, row->to + shift};
      decide(world.review,
             (RsDecision){RS_ACTION_RETIME, position,
                          .time = {AT(0, 0) + row->from * QUARTER, AT(0, 0) + row->to * QUARTER}});
    }
  }
  return world;
}

static guint count_running(const World *world, guint room, int step, int gap) {
  guint count = 0;
  for (const Row *row = world->rows; row < world->rows + N_ROWS; row++)
    count += row->room == room && row->from <= step && step < row->to + gap;
  return count;
}

static gboolean is_open(int step) {
  int day = (step + 700 * DAY_STEPS) / DAY_STEPS % 7,
      hour = (step + 700 * DAY_STEPS) % DAY_STEPS / 4;
  return day < 5 ? hour >= 8 && hour < 18 : day == 5 ? hour >= 22 : hour < 2;
}

static gboolean is_closed(int step) {
  return step / DAY_STEPS == 3;
}

static gboolean is_free(const World *world, guint room, int from, int to) {
  for (int step = from; step < to + world->gaps[room]; step++)
    if (count_running(world, room, step, world->gaps[room]) >= world->units[room] ||
        (room == 0 && world->problem_from < N_STEPS && step >= world->problem_from))
      return FALSE;
  return TRUE;
}

static char *list_free(const World *world, int from, int to, guint seats, gboolean needs_sink) {
  GString *names = g_string_new(NULL);
  for (guint size = 10; size <= 30; size += 10)
    for (guint room = 0; room < N_ROOMS; room++)
      if (world->seats[room] == size && size >= seats && (world->has_sink[room] || !needs_sink) &&
          is_free(world, room, from, to))
        g_string_append_printf(names, "R%u ", room);
  return g_string_free(names, FALSE);
}

static gboolean is_all_open(int from, int to, gboolean minds_holiday) {
  for (int step = from; step < to; step++)
    if (!is_open(step) || (minds_holiday && is_closed(step)))
      return FALSE;
  return TRUE;
}

static RsFreeRooms *find_free(RsReview *review, RsFreeQuery query, GError **error) {
  g_auto(RsClock) clock = {0};
  g_assert_true(rs_clock_init(&clock, rs_review_get_result(review), NULL));
  query.max_rooms = query.max_rooms ? query.max_rooms : 10;
  return rs_free_rooms_find(review, &clock, &query, NULL, error);
}

static char *name_rooms(const RsFreeRooms *found) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < found->rooms->len; i++)
    g_string_append_printf(names, "%s ", g_array_index(found->rooms, RsOfferedRoom, i).name);
  return g_string_free(names, FALSE);
}

/* Each must be free in its room, which is the smallest, and none may be nearer than the first. */
static void check_other_times(const World *world, const RsFreeRooms *found, int from, int length,
                              guint seats, gboolean needs_sink) {
  gboolean keeps_hours = is_all_open(from, from + length, FALSE);
  g_assert_cmpuint(found->other_times->len, >, 0);
  for (guint i = 0; i < found->other_times->len; i++) {
    const RsOtherTime *other = &g_array_index(found->other_times, RsOtherTime, i);
    int start = (int)((other->time.local.from - AT(0, 0)) / QUARTER);
    g_autofree char *names = list_free(world, start, start + length, seats, needs_sink);
    g_assert_true(*names && (!keeps_hours || is_all_open(start, start + length, TRUE)));
    g_assert_true(strstr(names, other->room.name) &&
                  (i || g_str_has_prefix(names, other->room.name)));
    for (int nearer = from - ABS(start - from) + 1; !i && nearer < from + ABS(start - from);
         nearer++) {
      g_autofree char *none = list_free(world, nearer, nearer + length, seats, needs_sink);
      g_assert_true(!*none || (keeps_hours && !is_all_open(nearer, nearer + length, TRUE)));
    }
  }
}

static guint check_free_rooms(const World *world, GRand *random) {
  guint n_full = 0;
  for (guint turn = 0; turn < 25; turn++) {
    int start = g_rand_int_range(random, DAY_STEPS, 8 * DAY_STEPS);
    int length = g_rand_int_range(random, 1, 20);
    guint seats = (guint)g_rand_int_range(random, 0, 32);
    gboolean needs_sink = g_rand_boolean(random);
    g_autofree char *from = format_step(start), *to = format_step(start + length);
    g_autoptr(RsFreeRooms) found =
        find_free(world->review, (RsFreeQuery){from, to, seats, needs_sink ? "Sink" : NULL}, NULL);
    g_autofree char *names = name_rooms(found);
    g_autofree char *expected = list_free(world, start, start + length, seats, needs_sink);
    g_assert_cmpstr(names, ==, expected);
    if (!*names && found->any_fits) {
      check_other_times(world, found, start, length, seats, needs_sink);
      n_full++;
    }
  }
  return n_full;
}

static RsUsage *count_usage(RsReview *review) {
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  RsUsage *usage = NULL;
  MUST(usage = rs_usage_count(timetable, NULL, error));
  return usage;
}

static void check_usage(const World *world) {
  int first = N_STEPS, end = 0;
  for (const Row *row = world->rows; row < world->rows + N_ROWS; row++) {
    first = MIN(first, row->from / DAY_STEPS * DAY_STEPS);
    end = MAX(end, (row->to + DAY_STEPS - 1) / DAY_STEPS * DAY_STEPS);
  }
  g_autoptr(RsUsage) usage = count_usage(world->review);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(usage->rooms);
  double taken[7][24] = {0}, all[7][24] = {0};
  for (guint room = 0; room < N_ROOMS; room++) {
    RsUse use, expected = {0};
    RsSpan name;
    for (int step = first; step < end; step++) {
      guint load =
          is_closed(step) ? 0 : MIN(count_running(world, room, step, 0), world->units[room]);
      guint units = is_closed(step) ? 0 : world->units[room];
      expected.booked += is_open(step) ? load / 4.0 : 0;
      expected.open += is_open(step) ? units / 4.0 : 0;
      taken[step / DAY_STEPS % 7][step % DAY_STEPS / 4] += load;
      all[step / DAY_STEPS % 7][step % DAY_STEPS / 4] += units;
    }
    for (const Row *row = world->rows; row < world->rows + N_ROWS; row++) {
      double length = row->room == room ? (double)((row->to - row->from) * QUARTER) : 0;
      expected.people += row->size * length;
      expected.seats += world->seats[room] * length;
    }
    MUST(rs_usage_read_room(reader, room, &name, &use, error));
    g_assert_cmpfloat(use.booked, ==, expected.booked);
    g_assert_cmpfloat(use.open, ==, expected.open);
    g_assert_cmpfloat(use.people, ==, expected.people);
    g_assert_cmpfloat(use.seats, ==, expected.seats);
  }
  for (guint cell = 0; cell < 7 * 24; cell++) {
    double whole = all[cell / 24][cell % 24];
    g_assert_cmpfloat_with_epsilon(usage->heat[cell / 24][cell % 24],
                                   whole > 0 ? taken[cell / 24][cell % 24] / whole : -1, 1e-9);
  }
}

static void test_against_naive(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(16);
  guint n_full = 0;
  for (guint round = 0; round < 12; round++) {
    World world = make_world(random);
    n_full += check_free_rooms(&world, random);
    check_usage(&world);
    rs_review_unref(world.review);
  }
  g_assert_cmpuint(n_full, >, 10);
}

/* The free rooms; or else "from..to" of the nearest time, or the message. */
static void assert_answer(RsReview *review, RsFreeQuery query, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autoptr(RsFreeRooms) found = find_free(review, query, &error);
  const RsOtherTime *other =
      found && found->other_times->len ? &g_array_index(found->other_times, RsOtherTime, 0) : NULL;
  g_autofree char *answer = !found  ? g_strdup(error->message)
                            : other ? g_strconcat(other->from, "..", other->to, NULL)
                                    : g_strchomp(name_rooms(found));
  if (!g_pattern_match_simple(expected, answer))
    g_error("from %s: “%s” does not match “%s”", query.from, answer, expected);
}

static void assert_usage_file(const char *options, const char *expected) {
  g_autofree char *command = g_strconcat("check in.csv --usage u.csv ", options, NULL);
  rs_test_cli_expect(command, "rows>0");
  g_autofree char *text = rs_test_read("u.csv");
  g_assert_cmpstr(text + strlen("\uFEFF"), ==, expected);
}

static void test_stays(void) {
  g_autoptr(RsReview) review = review_text("Room,Arrival,Departure,Guest\n"
                                           "1,2024-01-15 15:00,2024-01-17 11:00,p\n"
                                           "1,2024-01-18 15:00,2024-01-19 11:00,q\n"
                                           "2,2024-01-16 15:00,2024-01-19 11:00,r\n",
                                           NULL, NULL);
  assert_answer(review, (RsFreeQuery){"2024-01-17", "2024-01-18"}, "1");
  assert_answer(review, (RsFreeQuery){"2024-01-17", "2024-01-19"}, "2024-01-19..2024-01-21");
  assert_answer(review, (RsFreeQuery){"2024-01-17", "2024-01-17"}, "*after the start*");
  assert_usage_file("", "Room,Booked nights,Open nights,Use %\r\n1,3,4,75\r\n2,3,4,75\r\n");
}

static void test_no_dates(void) {
  g_autoptr(RsReview) review = review_text("Room,Day,Start,End,Weeks,Course\n"
                                           "Elm,Tue,09:00,10:30,1-2,p\n"
                                           "Oak,Tue,09:00,12:00,2,q\n"
                                           "Oak,Wed,09:00,10:00,1,r\n",
                                           NULL, NULL);
  assert_answer(review, (RsFreeQuery){"Tue 11:00", "12:00"}, "Elm");
  assert_answer(review, (RsFreeQuery){"Tuesday 10", "11"}, "Tue 10:30..Tue 11:30");
  assert_answer(review, (RsFreeQuery){"2024-01-16 11:00", "12:00"}, "*Tue 14:30*");
  assert_usage_file("--open 'Tue 09:00-13:00'",
                    "Room,Booked hours,Open hours,Use %\r\nElm,3,8,37.5\r\nOak,3,8,37.5\r\n");
}

static void test_periods(void) {
  g_autoptr(RsReview) review =
      review_text("Room,Day,Period,Subject\nElm,Mon,1-2,p\nOak,Mon,2,q\nOak,Fri,4,r\n", NULL, NULL);
  assert_answer(review, (RsFreeQuery){"Mon 1", "1"}, "Oak");
  assert_answer(review, (RsFreeQuery){"Mon 2", "3"}, "Mon 3..Mon 4");
  assert_answer(review, (RsFreeQuery){"Mon 09:00", "10:00"}, "*in periods*");
  assert_usage_file("", "Room,Booked periods,Open periods,Use %\r\nElm,2,20,10\r\nOak,2,20,10\r\n");
}

static void test_one_day(void) {
  g_autoptr(RsReview) review = review_text(
      "Room,Start,End,Talk\nElm,09:00,10:00,p\nOak,09:00,14:00,q\nElm,13:00,14:00,r\n", NULL, NULL);
  assert_answer(review, (RsFreeQuery){"10:00", "11:00"}, "Elm");
  assert_usage_file("", "Room,Booked hours,Open hours,Use %\r\nElm,2,10,20\r\nOak,5,10,50\r\n");
}

/* Times are on the clock that the bookings were written in, in winter and in summer. */
static void test_offsets(void) {
  g_autoptr(RsReview) review = review_text("Room,Start,End,Guest\n"
                                           "Elm,2024-03-29T08:00+01:00,2024-03-29T09:00+01:00,p\n"
                                           "Oak,2024-04-01T08:00+02:00,2024-04-01T09:00+02:00,q\n"
                                           "Elm,2024-04-01T17:00+02:00,2024-04-01T18:00+02:00,r\n",
                                           NULL, NULL);
  assert_answer(review, (RsFreeQuery){"2024-03-29 08:30", "09:00"}, "Oak");
  assert_answer(review, (RsFreeQuery){"2024-04-01 08:00", "08:30"}, "Elm");
  assert_answer(review, (RsFreeQuery){"2024-04-01 09:00", "09:30"}, "Elm Oak");
  assert_answer(review, (RsFreeQuery){"2024-04-01T06:00Z", "2024-04-01T06:30Z"}, "Elm");
  assert_usage_file("", "Room,Booked hours,Open hours,Use %\r\nElm,2,20,10\r\nOak,1,20,5\r\n");
}

static void test_room_that_divides(void) {
  g_autoptr(RsRules) rules =
      make_listed_rules("gap=0", "Room,Seats,Parts\nA,30,\nB,40,\nHall,,A;B\nHut,,\n");
  g_autoptr(RsReview) review = review_text(RS_TEST_HEADER DAY_ROW("A", "08:00", "10:00", "p")
                                               DAY_ROW("Hut", "08:00", "12:00", "q"),
                                           rules, NULL);
  assert_answer(review, (RsFreeQuery){"2024-01-15 13:00", "14:00", 35}, "B Hall Hut");
  assert_answer(review, (RsFreeQuery){"2024-01-15 13:00", "14:00", 35, .max_rooms = 1}, "B");
  assert_answer(review, (RsFreeQuery){"2024-01-15 09:00", "10:00", 60}, "2024-01-15 10:00..*");
}

static void test_nothing_past_or_unchecked(void) {
  g_autoptr(RsReview) review = review_text(
      "Room,Start,End,Repeat,Guest\nElm,2024-01-15 09:00,2024-01-15 12:00,weekly,p\n", NULL, NULL);
  assert_answer(review, (RsFreeQuery){"2024-01-22 09:00", "10:00"}, "2024-01-22 08:00..*");
  assert_answer(review, (RsFreeQuery){"2024-01-22 09:00", "10:00", .now = AT(7 * 24 + 8, 30)},
                "2024-01-22 12:00..*");
  assert_answer(review, (RsFreeQuery){"2027-01-04 09:00", "10:00"}, "*checked only up to*");
}

static void test_command_line(void) {
  g_free(rs_test_write("in.csv", "Room;Start;End;Capacity;Attendees\n"
                                 "=Elm;2024-01-15 09:00;2024-01-15 10:30;20;5\n"
                                 "Oak;2024-01-15 09:00;2024-01-15 12:00;8;\n"));
  assert_usage_file("", "Room;Booked hours;Open hours;Use %;Seats filled %\r\n"
                        "'=Elm;1,5;10;15;25\r\nOak;3;10;30;\r\n");
  rs_test_cli_expect("check in.csv --usage u.xlsx --conflicts c.pdf", "rows=2");
  g_autofree char *sheet = rs_test_read_back("sheet u.xlsx Usage");
  g_autofree char *report = rs_test_read_pdf("c.pdf");
  rs_test_assert_contains(sheet, "=Elm|#1.5|#10|#15|#25\n");
  rs_test_assert_contains(report, "3 of 10 hours");
  rs_test_assert_contains(report, "100%");
  g_auto(RsTestRun) run = rs_test_cli("free in.csv --from '2024-01-15 10:00' --to 11:00", 0);
  rs_test_assert_contains(run.out, "No room is free then");
  rs_test_assert_contains(run.out, "=Elm (20 seats)");
  rs_test_cli_refuses("free in.csv --from '2024-01-15 10:00'", 2, "--to");
  rs_test_cli_refuses("free in.csv --from '1/2/2024 10:00' --to 11:00", 2, "2027-03-31");
  rs_test_cli_refuses("check in.csv --open always", 2, "Mon-Fri");
  rs_test_cli_refuses("check in.csv --usage u.pdf", 1, ".xlsx");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/usage/against-naive", test_against_naive);
  g_test_add_func("/usage/stays", test_stays);
  g_test_add_func("/usage/no-dates", test_no_dates);
  g_test_add_func("/usage/periods", test_periods);
  g_test_add_func("/usage/one-day", test_one_day);
  g_test_add_func("/usage/offsets", test_offsets);
  g_test_add_func("/usage/room-that-divides", test_room_that_divides);
  g_test_add_func("/usage/nothing-past-or-unchecked", test_nothing_past_or_unchecked);
  g_test_add_func("/usage/command-line", test_command_line);
  return g_test_run();
}
