/* The bookings job, as a user of the shared library runs it. */
#include "support/files.h"
#include "support/system.h"

#include <roomsort/roomsort.h>

#define HEADER "Room,Start,End,Guest\n"
#define ANN "Hall,2024-01-15 09:00,2024-01-15 10:00,\"Ann, Dr\"\n"
#define BOB "hall,2024-01-15 09:30,2024-01-15 11:00,Bob\n"
#define CY "Hall,2024-01-15 11:05,2024-01-15 12:00,Cy\n"
#define DI "Attic,soon,2024-01-15 12:00,Di\n"
#define EITHER_ORDER HEADER "Hall,03/04/2024 09:00,03/04/2024 10:00,Ed\n"
#define THIRD_OF_APRIL HEADER "Hall,2024-04-03 09:00,2024-04-03 10:00,Flo\n"

static guint add_file(RoomsortCheck *check, const char *name, const char *text) {
  g_autofree char *path = rs_test_write(name, text);
  return roomsort_check_add_file(check, path);
}

static RoomsortCheck *new_check(const char *text) {
  RoomsortCheck *check = roomsort_check_new(NULL);
  add_file(check, "in.csv", text);
  return check;
}

static void set_output(RoomsortCheck *check, RoomsortOutput output, const char *name) {
  g_autofree char *path = rs_test_path(name);
  roomsort_check_set_output(check, output, path);
}

static RoomsortResult *run(RoomsortCheck *check) {
  g_autoptr(GError) error = NULL;
  RoomsortResult *result = roomsort_check_run(check, NULL, &error);
  g_assert_no_error(error);
  g_assert_null(roomsort_check_get_question(check));
  return result;
}

static guint64 count_pairs(RoomsortCheck *check) {
  g_autoptr(RoomsortResult) result = run(check);
  return roomsort_result_get_counts(result)->pairs;
}

static void assert_fails(RoomsortCheck *check, RoomsortError code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(roomsort_check_run(check, NULL, &error));
  g_assert_error(error, ROOMSORT_ERROR, (int)code);
}

static void test_timetable(void) {
  g_autoptr(RoomsortCheck) check = new_check("Room,Day,Period,Weeks\nA,Tue,2-3,1-4\nA,Tue,3,1-4\n");
  g_autoptr(RoomsortResult) result = run(check);
  g_assert_cmpuint(roomsort_result_get_counts(result)->groups, ==, 4);
  g_assert_cmpuint(roomsort_result_get_counts(result)->distinct, ==, 1);
  const RoomsortConflict *conflict = roomsort_result_read_conflict(result, 0, NULL);
  g_assert_true(conflict->has_no_date);
  g_assert_cmpint(conflict->start, ==, (gint64)8 * 24 * 3600);
  g_assert_cmpint(conflict->first_period, ==, 2);
  g_assert_cmpint(conflict->last_period, ==, 3);
  g_assert_cmpstr(conflict->when, ==, "Tuesday, week 1, periods 2–3");
}

static void test_people(void) {
  g_autoptr(RoomsortCheck) check =
      new_check(HEADER CY "Attic,2024-01-15 11:00,2024-01-15 12:00,Cy\n");
  g_assert_true(roomsort_check_set_option(check, "also", "Guest", NULL));
  g_assert_true(roomsort_check_set_option(check, "also", "End", NULL));
  g_autoptr(RoomsortResult) result = run(check);
  g_assert_cmpuint(roomsort_result_get_counts(result)->pairs, ==, 0);
  g_assert_cmpstr(roomsort_result_get_kind(result, 0)->name, ==, "Guest");
  g_assert_cmpuint(roomsort_result_get_kind(result, 1)->pairs, ==, 1);
  g_assert_null(roomsort_result_get_kind(result, 2));
  const RoomsortConflict *conflict = roomsort_result_read_conflict(result, 1, NULL);
  g_assert_cmpstr(conflict->kind, ==, "Guest");
  g_assert_cmpstr(conflict->room, ==, "Cy");
}

static void test_room_list(void) {
  const char *list = "Room,Other names,Seats\nHall,Attic,10\n";
  const char *bookings = "Room,Start,End,Attendees\nHall,2024-01-15 09:00,2024-01-15 10:00,11\n"
                         "Attic,2024-01-15 09:00,2024-01-15 10:00,10\n";
  g_autoptr(RoomsortCheck) among = roomsort_check_new(NULL);
  add_file(among, "rooms.csv", list);
  guint file = add_file(among, "in.csv", bookings);
  g_autoptr(RoomsortResult) result = run(among);
  g_assert_cmpuint(roomsort_result_get_counts(result)->too_small, ==, 1);
  g_assert_cmpuint(roomsort_result_read_conflict(result, 0, NULL)->row->file, ==, file);
  g_assert_cmpstr(roomsort_result_get_columns(result, file)[3], ==, "Attendees");

  g_autoptr(RoomsortCheck) named = new_check(bookings);
  g_autofree char *path = rs_test_path("rooms.csv");
  g_assert_true(roomsort_check_add_rule(named, "rooms", path, NULL));
  set_output(named, ROOMSORT_OUTPUT_TOO_SMALL, "small.csv");
  g_assert_cmpuint(count_pairs(named), ==, 1);
  g_autofree char *saved = rs_test_read("small.csv");
  rs_test_assert_contains(saved, "11 people, but only 10 seats.");
}

static void test_result(void) {
  RoomsortCheck *check = new_check(HEADER CY BOB DI ANN);
  g_autoptr(RoomsortResult) result = run(check);
  roomsort_check_free(check);
  const RoomsortCounts expected = {4, 3, 0, 1, 1, 1, 2, 1, 1, 3};
  g_assert_cmpmem(roomsort_result_get_counts(result), sizeof expected, &expected, sizeof expected);
  rs_test_assert_contains(roomsort_result_get_summary(result), "1 conflict");
  rs_test_assert_contains(roomsort_result_get_summary(result), "in.csv");
  g_assert_cmpstr(roomsort_result_get_columns(result, 0)[3], ==, "Guest");

  const RoomsortConflict *conflict = roomsort_result_read_conflict(result, 1, NULL);
  g_assert_cmpstr(conflict->room, ==, "Hall");
  g_assert_cmpuint(conflict->group, ==, 1);
  g_assert_cmpuint(conflict->overlaps, ==, 1);
  g_assert_cmpint(conflict->start, ==, 1705311000);
  g_assert_cmpint(conflict->end - conflict->start, ==, 5400);
  g_assert_cmpuint(conflict->row->number, ==, 3);
  const char *cells[] = {"Hall", "2024-01-15 09:00", "2024-01-15 10:00", "Ann, Dr", NULL};
  g_assert_cmpstrv(roomsort_result_read_conflict(result, 0, NULL)->row->cells, cells);

  const RoomsortProblem *problem = roomsort_result_read_problem(result, 0, NULL);
  g_assert_cmpuint(problem->row->number, ==, 4);
  rs_test_assert_contains(problem->reason, "soon");
  g_autoptr(GError) error = NULL;
  g_assert_null(roomsort_result_read_conflict(result, 2, &error));
  g_assert_null(roomsort_result_read_problem(result, 1, &error));
  g_assert_no_error(error);
}

static void test_every_conflict_is_kept(void) {
  enum { ROOMS = 3000 };
  g_autoptr(GString) text = g_string_new(HEADER);
  for (guint i = 2 * ROOMS; i > 0; i--)
    g_string_append_printf(text, "R%u,2024-01-15 09:00,2024-01-15 10:00,\n", (i + 1) / 2);
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_memory(settings, ROOMSORT_MIN_MEMORY);
  roomsort_settings_set_chunk_size(settings, 500);
  g_autoptr(RoomsortCheck) check = roomsort_check_new(settings);
  add_file(check, "in.csv", text->str);
  g_autoptr(RoomsortResult) result = run(check);
  for (guint i = 0; i < 2 * ROOMS; i++) {
    g_autofree char *room = g_strdup_printf("R%u", i / 2 + 1);
    const RoomsortConflict *conflict = roomsort_result_read_conflict(result, i, NULL);
    g_assert_cmpstr(conflict->room, ==, room);
    g_assert_cmpuint(conflict->group, ==, i / 2 + 1);
  }
}

static void test_outputs(void) {
  g_autoptr(RoomsortCheck) check = new_check(HEADER CY BOB DI ANN);
  set_output(check, ROOMSORT_OUTPUT_SORTED, "sorted.csv");
  set_output(check, ROOMSORT_OUTPUT_CONFLICTS, "conflicts.csv");
  set_output(check, ROOMSORT_OUTPUT_PROBLEMS, "problems.csv");
  g_assert_cmpuint(count_pairs(check), ==, 1);
  rs_test_assert_file("sorted.csv", HEADER ANN BOB CY DI);
  g_autofree char *conflicts = rs_test_read("conflicts.csv");
  g_autofree char *problems = rs_test_read("problems.csv");
  rs_test_assert_contains(conflicts, "Bob");
  rs_test_assert_contains(problems, "soon");
}

static void test_rules(void) {
  g_autoptr(RoomsortCheck) check = new_check(HEADER ANN BOB CY);
  g_assert_cmpuint(count_pairs(check), ==, 1);
  g_assert_true(roomsort_check_add_rule(check, "gap", "10", NULL));
  g_assert_cmpuint(count_pairs(check), ==, 2);
  g_assert_true(roomsort_check_add_rule(check, "ignore", "Guest=Bob", NULL));
  g_assert_cmpuint(count_pairs(check), ==, 0);
}

static void test_options(void) {
  g_autoptr(RoomsortCheck) check = new_check(THIRD_OF_APRIL);
  g_assert_true(roomsort_check_set_option(check, "date-order", "dmy", NULL));
  guint later = add_file(check, "later.csv", EITHER_ORDER);
  g_assert_cmpuint(count_pairs(check), ==, 1);
  g_assert_true(roomsort_check_set_file_option(check, later, "date-order", "mdy", NULL));
  g_assert_cmpuint(count_pairs(check), ==, 0);
}

static void test_refusals_are_sticky(void) {
  for (int mistake = 0; mistake < 5; mistake++) {
    g_autoptr(RoomsortCheck) check = new_check(HEADER ANN);
    g_assert_false(mistake == 0   ? roomsort_check_set_option(check, "colour", "red", NULL)
                   : mistake == 1 ? roomsort_check_set_option(check, "room", "\xff", NULL)
                   : mistake == 2 ? roomsort_check_add_rule(check, "gap", "long", NULL)
                   : mistake == 3 ? roomsort_check_add_rule(check, "colour", "red", NULL)
                                  : roomsort_check_set_file_option(check, 1, "room", "1", NULL));
    assert_fails(check, mistake == 4 ? ROOMSORT_ERROR_USAGE : ROOMSORT_ERROR_OPTION);
  }
}

static void test_question(void) {
  g_autoptr(RoomsortCheck) check = new_check(THIRD_OF_APRIL);
  add_file(check, "unclear.csv", EITHER_ORDER);
  g_assert_false(roomsort_check_answer(check, "dmy", NULL));
  assert_fails(check, ROOMSORT_ERROR_QUESTION);
  const RoomsortQuestion *question = roomsort_check_get_question(check);
  g_assert_cmpstr(question->option, ==, "date-order");
  g_assert_cmpuint(question->n_choices, ==, 2);
  g_assert_true(g_strv_contains(question->values, "dmy"));
  g_assert_false(roomsort_check_answer(check, "backwards", NULL));
  g_assert_true(roomsort_check_answer(check, "dmy", NULL));
  g_assert_cmpuint(count_pairs(check), ==, 1);
}

static gpointer fill_pipe(gpointer pipe) {
  FILE *stream = rs_test_pipe_accept(pipe, TRUE);
  fputs(HEADER ANN BOB, stream);
  fclose(stream);
  return NULL;
}

static void test_pipe_is_read_once(void) {
  g_autoptr(RsTestPipe) pipe = rs_test_pipe_new();
  GThread *writer = g_thread_new("writer", fill_pipe, pipe);
  g_autoptr(RoomsortCheck) check = roomsort_check_new(NULL);
  roomsort_check_add_file(check, rs_test_pipe_get_path(pipe));
  g_assert_cmpuint(count_pairs(check), ==, 1);
  g_thread_join(writer);
  assert_fails(check, ROOMSORT_ERROR_USAGE);
}

static void test_no_file(void) {
  g_autoptr(RoomsortCheck) check = roomsort_check_new(NULL);
  assert_fails(check, ROOMSORT_ERROR_USAGE);
  g_autofree char *missing = rs_test_path("missing.csv");
  roomsort_check_add_file(check, missing);
  assert_fails(check, ROOMSORT_ERROR_INPUT);
}

typedef struct {
  GThread *caller;
  double fraction;
} Seen;

static void note_progress(const RoomsortProgress *progress, gpointer data) {
  Seen *seen = data;
  g_assert_true(g_thread_self() == seen->caller);
  g_assert_cmpstr(progress->phase, !=, "");
  seen->fraction = progress->fraction;
}

static void test_progress_and_cancel(void) {
  g_autoptr(RoomsortCheck) check = new_check(HEADER ANN BOB);
  Seen seen = {g_thread_self()};
  roomsort_check_set_progress_func(check, note_progress, &seen);
  g_assert_cmpuint(count_pairs(check), ==, 1);
  g_assert_cmpfloat(seen.fraction, ==, 1);

  set_output(check, ROOMSORT_OUTPUT_SORTED, "sorted.csv");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_autoptr(GError) error = NULL;
  g_assert_null(roomsort_check_run(check, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  rs_test_assert_folder("in.csv");
}

static void test_free_rooms_and_usage(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(RoomsortCheck) check = roomsort_check_new(NULL);
  g_free(rs_test_write("in.csv", HEADER ANN BOB "Attic,2024-01-15 09:00,2024-01-15 12:00,Di\n"));
  roomsort_check_add_file(check, rs_test_folder());
  g_autoptr(RoomsortResult) bare = run(check);
  g_assert_null(roomsort_rooms_new(bare, &error));
  g_assert_error(error, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE);

  roomsort_check_keep_rooms(check);
  g_assert_true(roomsort_check_add_rule(check, "open", "Mon 09:00-17:00", NULL));
  g_autoptr(RoomsortResult) result = run(check);
  g_autoptr(RoomsortRooms) rooms = roomsort_rooms_new(result, NULL);
  const RoomsortFreeRooms *found =
      roomsort_rooms_find_free(rooms, "2024-01-15 11:00", "12:00", 0, NULL, NULL);
  g_assert_cmpstrv(found->rooms, ((const char *[]){"Hall", NULL}));
  g_assert_null(found->other_times[0]);
  found = roomsort_rooms_find_free(rooms, "2024-01-15 10:00", "11:00", 0, NULL, NULL);
  g_assert_null(found->rooms[0]);
  g_assert_cmpstr(found->other_times[0]->from, ==, "2024-01-15 11:00");

  const RoomsortUsage *usage = roomsort_rooms_read_usage(rooms, 1, NULL);
  g_assert_cmpstr(usage->room, ==, "Hall");
  g_assert_true(usage->booked == 2 && usage->open == 8 && usage->seats_filled < 0);
  g_assert_null(roomsort_rooms_read_usage(rooms, 2, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/lib/check/room-list", test_room_list);
  g_test_add_func("/lib/check/result", test_result);
  g_test_add_func("/lib/check/every-conflict-is-kept", test_every_conflict_is_kept);
  g_test_add_func("/lib/check/outputs", test_outputs);
  g_test_add_func("/lib/check/rules", test_rules);
  g_test_add_func("/lib/check/options", test_options);
  g_test_add_func("/lib/check/refusals-are-sticky", test_refusals_are_sticky);
  g_test_add_func("/lib/check/question", test_question);
  g_test_add_func("/lib/check/pipe-is-read-once", test_pipe_is_read_once);
  g_test_add_func("/lib/check/no-file", test_no_file);
  g_test_add_func("/lib/check/progress-and-cancel", test_progress_and_cancel);
  g_test_add_func("/lib/check/people", test_people);
  g_test_add_func("/lib/check/free-rooms-and-usage", test_free_rooms_and_usage);
  g_test_add_func("/lib/check/timetable", test_timetable);
  return g_test_run();
}
