/* Decisions and suggestions: at random against a new check of the corrected copy, and by example.
 */
#include "base/error.h"
#include "support/scenes.h"
#include "view/schedule.h"

typedef struct {
  RsReview *review;
  RsResult *result;
  RsRules *rules;
  GRand *rand;
  GArray *bookings; /* as they stand */
  guint64 *rooms;   /* of each */
} Game;

static void follow_decisions(Game *game) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new(game->result);
  for (guint i = 0; i < game->bookings->len; i++) {
    Booking *booking = &g_array_index(game->bookings, Booking, i);
    RsDecision decision;
    MUST(rs_review_get_decision(game->review, i, &decision, error));
    booking->times.start = decision.time.from;
    booking->times.end = decision.time.to;
    booking->is_absent = decision.removed;
    game->rooms[i] = decision.room;
    *rs_put_span(booking->key, rs_view_room(reader, decision.room).key) = '\0';
  }
}

/* Now, or in the file. */
static gboolean row_holds(const Game *game, const Booking *guest, guint64 room) {
  for (guint i = 0; i < game->bookings->len; i++) {
    const Booking *other = &g_array_index(game->bookings, Booking, i);
    RsDecision decision;
    MUST(rs_review_get_decision(game->review, i, &decision, error));
    if (other->row == guest->row &&
        (decision.room == room || (other != guest && decision.home == room)))
      return TRUE;
  }
  return FALSE;
}

static void assert_suggestions(const Game *game, guint64 position) {
  Booking *guest = &g_array_index(game->bookings, Booking, position);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(game->result);
  g_autoptr(RsSuggestions) found = NULL;
  MUST(found = rs_review_suggest(game->review, position, &(RsSuggestQuery){100, 4}, error));
  guint64 offered = 0;
  for (guint i = 0; i < found->rooms->len; i++)
    offered |= 1U << g_array_index(found->rooms, RsFreeRoom, i).room;
  for (guint64 room = 0; room < rs_result_get_counts(game->result).rooms; room++) {
    g_autofree char *key = rs_span_dup(rs_view_room(reader, room).key);
    gboolean is_free = !guest->is_absent && !row_holds(game, guest, room) &&
                       !count_overlaps(game->bookings, game->rules, key, guest) &&
                       !is_in_doubt(game->result, key, guest);
    g_assert_cmpint(offered >> room & 1, ==, is_free);
  }
  const RsTestBooking now = guest->times;
  for (guint i = 0; i < found->times->len; i++) {
    RsPeriod time = g_array_index(found->times, RsPeriod, i);
    g_assert_cmpint(time.to - time.from, ==, now.end - now.start);
    guest->times = (RsTestBooking){time.from, time.to, now.whole_days};
    g_assert_cmpuint(count_overlaps(game->bookings, game->rules, guest->key, guest), ==, 0);
  }
  gint64 nearest =
      found->times->len ? ABS(g_array_index(found->times, RsPeriod, 0).from - now.start) : 0;
  guest->times = now;
  /* The row's other rooms must be free then too. */
  if (guest->is_part || !count_overlaps(game->bookings, game->rules, guest->key, guest))
    return;
  for (gint64 shift = -nearest, step = now.whole_days ? RS_DAY : 1800; (shift += step) < nearest;) {
    guest->times = (RsTestBooking){now.start + shift, now.end + shift, now.whole_days};
    g_assert_true(count_overlaps(game->bookings, game->rules, guest->key, guest) ||
                  is_in_doubt(game->result, guest->key, guest));
  }
  guest->times = now;
}

static void assert_counts(const Game *game) {
  g_free(correct(game->review, NULL));
  g_autoptr(RsResult) fixed = check_file("fixed.csv", game->rules);
  RsCounts checked = rs_result_get_counts(fixed);
  RsReviewCounts counts = rs_review_get_counts(game->review);
  g_assert_cmpuint(counts.groups, ==, checked.groups);
  g_assert_cmpuint(counts.bookings_in_conflict, ==, checked.bookings_in_conflict);
  g_assert_cmpuint(counts.pairs, ==, checked.pairs);
  g_assert_cmpuint(counts.removed, ==, rs_result_get_counts(game->result).rows - checked.rows);
}

static void assert_groups_and_timelines(const Game *game) {
  g_autoptr(RsViewReader) reader = read_decided(game->review);
  RsCounts counts = rs_result_get_counts(game->result);
  g_autofree gboolean *in_conflict = g_new0(gboolean, counts.bookings);
  guint64 n_bars = 0;
  for (guint64 room = 0; room < counts.rooms; room++) {
    g_autoptr(RsSchedule) schedule = NULL;
    MUST(schedule =
             rs_schedule_fetch(reader, room, (RsPeriod){AT(-2400, 0), AT(2400, 0)}, 500, error));
    for (guint i = 0; i < schedule->bars->len; i++, n_bars++) {
      const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
      const Booking *booking = &g_array_index(game->bookings, Booking, bar->position);
      g_assert_cmpuint(game->rooms[bar->position], ==, room);
      g_assert_cmpint(bar->start, ==, booking->times.start);
      in_conflict[bar->position] =
          count_overlaps(game->bookings, game->rules, booking->key, booking) > 0;
      g_assert_cmpint(bar->in_conflict, ==, in_conflict[bar->position]);
    }
  }
  for (guint i = 0; i < game->bookings->len; i++)
    n_bars += g_array_index(game->bookings, Booking, i).is_absent;
  g_assert_cmpuint(n_bars, ==, counts.bookings);

  for (guint64 index = 0; index < rs_view_get_counts(reader).bookings_in_conflict; index++) {
    RsConflict member = rs_view_conflict(reader, index);
    g_assert_true(in_conflict[member.position]);
    g_assert_cmpuint(rs_view_group(reader, member.group).room, ==, game->rooms[member.position]);
    in_conflict[member.position] = FALSE;
  }
  for (guint64 position = 0; position < counts.bookings; position++)
    g_assert_false(in_conflict[position]);
}

static void play_turn(Game *game) {
  guint64 position = (guint64)g_rand_int_range(game->rand, 0, (int)game->bookings->len);
  const Booking *booking = &g_array_index(game->bookings, Booking, position);
  gint64 unit = booking->times.whole_days ? RS_DAY : RS_HOUR;
  gint64 start = booking->times.start + unit * g_rand_int_range(game->rand, -3, 4);
  RsDecision decision = {
      (RsAction)g_rand_int_range(game->rand, 0, RS_ACTION_NONE),
      position,
      (guint64)g_rand_int_range(game->rand, 0, (int)rs_result_get_counts(game->result).rooms),
      {start, start + unit * g_rand_int_range(game->rand, 1, 4)}};
  assert_suggestions(game, position);
  guint64 revision = rs_review_get_counts(game->review).revision;
  g_autoptr(GError) refusal = NULL;
  g_autoptr(RsForecast) forecast = rs_review_foresee(game->review, &decision, &refusal);
  g_assert_cmpint(rs_review_decide(game->review, &decision, NULL), ==, forecast != NULL);
  follow_decisions(game);
  if (!forecast) {
    g_assert_error(refusal, RS_ERROR, RS_ERROR_OPTION);
    g_assert_true(decision.action > RS_ACTION_RETIME || booking->is_part || booking->is_absent);
  } else if (decision.action <= RS_ACTION_RETIME &&
             rs_review_get_counts(game->review).revision != revision) {
    gboolean clashes = FALSE, in_doubt = FALSE;
    for (guint i = 0; i < game->bookings->len; i++) {
      const Booking *other = &g_array_index(game->bookings, Booking, i);
      if (decision.action == RS_ACTION_MOVE ? other != booking : other->row != booking->row)
        continue;
      clashes |= count_overlaps(game->bookings, game->rules, other->key, other) > 0;
      in_doubt |= is_in_doubt(game->result, other->key, other);
    }
    g_assert_cmpint(forecast->n_conflicts > 0, ==, clashes);
    g_assert_cmpint(forecast->in_doubt, ==, in_doubt);
    g_assert_cmpint(forecast->warning != NULL, ==, forecast->n_conflicts || forecast->in_doubt);
  }
}

static void assert_same_counts(RsReviewCounts a, RsReviewCounts b) {
  gsize start = G_STRUCT_OFFSET(RsReviewCounts, groups);
  gsize length = G_STRUCT_OFFSET(RsReviewCounts, can_undo) - start;
  g_assert_cmpmem((char *)&a + start, length, (char *)&b + start, length);
}

static void play(guint32 seed) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autofree char *text = make_scene(rand, (Recipe){4, (guint)g_rand_int_range(rand, 2, 25)});
  g_autofree char *file = g_strdup_printf("decisions-%u", seed);
  g_autoptr(RsRules) rules = make_random_rules(rand);
  g_autoptr(RsResult) result = rs_test_check(text, rules);
  g_autoptr(RsReview) review = review_result(result, file);
  g_autoptr(GArray) bookings = list_bookings(result);
  g_autofree guint64 *rooms = g_new(guint64, bookings->len);
  Game game = {review, result, rules, rand, bookings, rooms};
  const RsReviewCounts at_first = rs_review_get_counts(review);
  follow_decisions(&game);
  for (guint turn = 0; turn < 10; turn++) {
    play_turn(&game);
    if (turn == 6) {
      g_autoptr(RsProposal) proposal = propose(review, seed % 2 ? RS_KEEP_FIRST : RS_KEEP_MOST);
      MUST(rs_proposal_apply(proposal, NULL, error));
      follow_decisions(&game);
    }
    assert_groups_and_timelines(&game);
    if (turn % 3 == 0)
      assert_counts(&game);
  }
  const RsReviewCounts at_last = rs_review_get_counts(review);
  g_autofree char *corrected = correct(review, NULL);
  while (rs_review_get_counts(review).can_undo)
    MUST(rs_review_undo(review, error));
  assert_corrected(review, text);
  assert_same_counts(rs_review_get_counts(review), at_first);
  while (rs_review_get_counts(review).can_redo)
    MUST(rs_review_redo(review, error));
  assert_corrected(review, corrected);
  g_autoptr(RsReview) again = review_result(result, file);
  assert_same_counts(rs_review_get_counts(again), at_last);
  assert_corrected(again, corrected);
}

static void test_any_decisions_can_be_undone(void) {
  for (guint32 seed = 0; seed < (g_test_slow() ? 1000 : 40); seed++) {
    g_test_message("seed %u", seed);
    play(seed);
  }
}

#define P DAY_ROW("A", "09:00", "11:00", "p")
#define Q DAY_ROW("A", "10:00", "12:00", "q")

static void test_a_caused_conflict_is_listed(void) {
  g_autoptr(RsReview) review =
      review_text(RS_TEST_HEADER P Q DAY_ROW("B", "11:00", "13:00", "r"), NULL, NULL);
  RsDecision decision = {RS_ACTION_MOVE, find_row(review, 3), find_room(review, "B")};
  g_autoptr(RsForecast) forecast = NULL;
  MUST(forecast = rs_review_foresee(review, &decision, error));
  rs_test_assert_contains(forecast->warning, "a conflict in B with r");
  decide(review, decision);
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 1);
  RsGroup caused = get_group(review, 0);
  g_assert_true(caused.caused);
  g_assert_cmpuint(caused.n_conflicts, ==, 2);
  g_assert_cmpint(caused.end, ==, AT(13, 0));
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_assert_cmpuint(rs_timetable_find_caused(timetable, 0), ==, decision.position);
  MUST(rs_review_undo(review, error));
  g_assert_cmpuint(rs_review_get_counts(review).caused, ==, 0);
  g_assert_cmpuint(get_group(review, 0).room, ==, find_room(review, "A"));
}

static void test_accepted_until_another_joins(void) {
  g_autoptr(RsReview) review =
      review_text(RS_TEST_HEADER P Q DAY_ROW("B", "11:00", "13:00", "r"), NULL, NULL);
  decide(review, (RsDecision){RS_ACTION_ACCEPT, 0, .note = "50%\tshared\n"});
  g_assert_true(get_group(review, 0).accepted);
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 1);
  g_assert_cmpuint(rs_review_get_counts(review).accepted, ==, 1);
  RsDecision decision;
  MUST(rs_review_get_decision(review, 1, &decision, error));
  g_assert_cmpstr(decision.note, ==, "50%\tshared\n");
  move_row(review, 4, "A");
  g_assert_false(get_group(review, 0).accepted);
  g_assert_cmpuint(rs_review_get_counts(review).accepted, ==, 0);
}

static void test_one_copy_is_always_left(void) {
  g_autoptr(RsReview) review = review_text(RS_TEST_HEADER P Q P, NULL, NULL);
  RsDecision removal = {RS_ACTION_REMOVE, find_row(review, 2)};
  decide(review, removal);
  assert_corrected(review, RS_TEST_HEADER P Q);
  g_assert_false(rs_review_decide(review, &removal, NULL));
  g_assert_false(
      rs_review_decide(review, &(RsDecision){RS_ACTION_REMOVE, find_row(review, 3)}, NULL));
}

static void assert_rooms(RsReview *review, guint64 row, guint most, const char *expected) {
  g_autoptr(RsSuggestions) found = NULL;
  MUST(found = rs_review_suggest(review, find_row(review, row), &(RsSuggestQuery){most}, error));
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < found->rooms->len; i++)
    g_string_append_printf(names, "%s|", g_array_index(found->rooms, RsFreeRoom, i).name);
  g_assert_cmpstr(g_string_append(names, found->more_rooms ? "…" : "")->str, ==, expected);
}

static void test_nearest_and_like_rooms(void) {
  g_autoptr(RsReview) review = review_text("Room,Start,End,Kind\n"
                                           "9,2024-01-15 09:00,2024-01-15 11:00,Lab\n"
                                           "9,2024-01-15 10:00,2024-01-15 12:00,\n"
                                           "1,2024-01-16 09:00,2024-01-16 11:00,\n"
                                           "1,2024-01-17 09:00,2024-01-17 11:00,LAB\n"
                                           "8,2024-01-16 09:00,2024-01-16 11:00,Office\n"
                                           "10,2024-01-16 09:00,2024-01-16 11:00,\n"
                                           "TBA,2024-01-16 09:00,2024-01-16 11:00,Lab\n",
                                           NULL, NULL);
  assert_rooms(review, 3, 9, "10|8|1|");
  assert_rooms(review, 3, 2, "10|8|…");
  MUST(rs_review_set_like(review, "kind", NULL, error));
  assert_rooms(review, 3, 9, "1|");
  g_assert_false(rs_review_set_like(review, "Floor", NULL, NULL));
}

static void test_problem_rows_keep_rooms_out(void) {
  g_autoptr(RsReview) review = review_text("Building,Room,Date,Start time,End time\n"
                                           "X,1,2024-01-15,09:00,11:00\n"
                                           "X,2,2024-03-01,09:00,11:00\n"
                                           "X,3,2024-03-01,09:00,11:00\n"
                                           "X,4,2024-03-01,09:00,11:00\n"
                                           "X,5,2024-03-01,09:00,11:00\n"
                                           "Y,5,2024-03-01,09:00,11:00\n"
                                           "Y,6,2024-03-01,09:00,11:00\n"
                                           "Y,7,2024-03-01,09:00,11:00\n"
                                           "X,2,2024-01-15,soon,11:00\n"
                                           "X,3,2024-01-18,09:00,\n"
                                           "X,4; 9,some day,09:00,11:00\n"
                                           ",5,2024-01-15,10:00,11:00\n"
                                           "Y,6,2024-01-15,13:00,later\n"
                                           "Y,,2024-01-15,09:00,11:00\n",
                                           NULL, NULL);
  assert_rooms(review, 2, 9, "X 3|Y 6|Y 7|");
}

static void test_a_doubtful_last_day_is_kept_free(void) {
  g_autoptr(RsReview) review = review_text("Room,Start,End\nA,2024-01-10,2024-01-12\n"
                                           "B,2024-01-12,2024-01-14\nC,2024-01-13,2024-01-14\n",
                                           NULL, NULL);
  assert_rooms(review, 2, 9, "C|");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/review/any-decisions-can-be-undone", test_any_decisions_can_be_undone);
  g_test_add_func("/review/a-caused-conflict-is-listed", test_a_caused_conflict_is_listed);
  g_test_add_func("/review/accepted-until-another-joins", test_accepted_until_another_joins);
  g_test_add_func("/review/one-copy-is-always-left", test_one_copy_is_always_left);
  g_test_add_func("/review/nearest-and-like-rooms", test_nearest_and_like_rooms);
  g_test_add_func("/review/problem-rows-keep-rooms-out", test_problem_rows_keep_rooms_out);
  g_test_add_func("/review/doubtful-last-day", test_a_doubtful_last_day_is_kept_free);
  return g_test_run();
}
