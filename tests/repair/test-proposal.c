/* Resolve All against naive oracles. */
#include "base/error.h"
#include "check/result-private.h"
#include "support/scenes.h"

static GPtrArray *list_lines(RsProposal *proposal) {
  GPtrArray *lines = NULL;
  MUST(lines = rs_proposal_list(proposal, 0, G_MAXUINT, error));
  return lines;
}

/* The same booking in the corrected copy, which must not have another time. */
static Booking *follow(GArray *after, const Booking *booking, const GPtrArray *lines,
                       const GArray *before, const char *key) {
  guint64 row = booking->row;
  for (guint i = 0; i < lines->len; i++) {
    const RsShownChange *line = lines->pdata[i];
    row -= line->action == RS_ACTION_REMOVE &&
           g_array_index(before, Booking, line->position).row < booking->row;
  }
  Booking *other = &g_array_index(after, Booking, 0);
  while (other->row != row || !g_str_equal(other->key, key))
    g_assert_true(++other < &g_array_index(after, Booking, after->len));
  g_assert_cmpint(other->times.start, ==, booking->times.start);
  g_assert_cmpint(other->times.end, ==, booking->times.end);
  return other;
}

static void assert_has_nowhere_to_go(RsResult *result, const GArray *bookings,
                                     const Booking *guest) {
  for (guint i = 0; i < bookings->len && !guest->is_part; i++) {
    const char *key = g_array_index(bookings, Booking, i).key;
    g_assert_true(count_overlaps(bookings, result->rules, key, guest) ||
                  is_in_doubt(result, key, guest));
  }
}

static RsProposalCounts try_scene(guint32 seed, RsRepairOptions options, gboolean starved) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  Recipe recipe = {(guint)g_rand_int_range(rand, 1, 12), (guint)g_rand_int_range(rand, 2, 60)};
  g_autofree char *text = make_scene(rand, recipe);
  g_autoptr(RsRules) rules = make_random_rules(rand);
  g_autoptr(RsResult) result = rs_test_check(text, rules);
  /* So that rooms are cut into districts of four, and chains into pieces. */
  if (starved)
    result->spare_tuning.memory = 100;
  g_autoptr(RsReview) review = review_result(result, NULL);
  g_autoptr(RsProposal) proposal = propose_with(review, &options);
  g_autoptr(GPtrArray) lines = list_lines(proposal);
  g_free(correct(review, proposal));
  g_autoptr(RsResult) fixed = check_file("fixed.csv", rules);
  g_autoptr(GArray) before = list_bookings(result);
  g_autoptr(GArray) after = list_bookings(fixed);

  RsProposalCounts counts = rs_proposal_get_counts(proposal);
  g_assert_cmpuint(lines->len, ==, rs_proposal_count_lines(counts));
  g_assert_cmpuint(rs_result_get_counts(fixed).rows + counts.removed, ==,
                   rs_result_get_counts(result).rows);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  g_autoptr(GPtrArray) unresolved = g_ptr_array_new();
  for (guint i = 0; i < lines->len; i++) {
    const RsShownChange *line = lines->pdata[i];
    const Booking *old = &g_array_index(before, Booking, line->position);
    g_assert_true(options.reshuffle || count_overlaps(before, rules, old->key, old));
    if (line->action == RS_ACTION_REMOVE) {
      g_assert_cmpstr(line->who, !=, "");
      continue;
    }
    gboolean moved = line->action == RS_ACTION_MOVE;
    g_autofree char *key = rs_span_dup(rs_view_room(reader, line->new_room).key);
    Booking *new = follow(after, old, lines, before, key);
    g_assert_cmpint(g_str_equal(new->key, old->key), !=, moved);
    g_assert_cmpint(count_overlaps(after, rules, new->key, new) == 0, ==, moved);
    g_assert_false(moved && is_in_doubt(result, new->key, new));
    if (!moved) {
      assert_has_nowhere_to_go(result, after, new);
      g_ptr_array_add(unresolved, new);
    }
  }
  for (guint i = 0; i < unresolved->len; i++)
    ((Booking *)unresolved->pdata[i])->is_absent = TRUE;
  for (guint i = 0; i < after->len; i++)
    g_assert_cmpuint(count_overlaps(after, rules, g_array_index(after, Booking, i).key, NULL), ==,
                     0);
  return counts;
}

static void test_only_the_unresolved_stay_in_conflict(void) {
  RsProposalCounts sum = {0};
  for (guint32 seed = 0; seed < (g_test_slow() ? 6000 : 150); seed++) {
    g_test_message("seed %u", seed);
    RsProposalCounts counts =
        try_scene(seed, (RsRepairOptions){seed % 2 ? RS_KEEP_FIRST : RS_KEEP_MOST, seed % 49 == 0},
                  seed % 5 == 0);
    sum = (RsProposalCounts){sum.moved + counts.moved, sum.removed + counts.removed,
                             sum.unresolved + counts.unresolved};
  }
  g_assert_cmpuint(MIN(sum.moved, MIN(sum.removed, sum.unresolved)), >, 100);
}

/* The bookings of R1 come first. */
static guint search_fewest_moves(GArray *bookings, guint count, const RsRules *rules) {
  guint fewest = count;
  for (guint moved = 0; moved < 1U << count; moved++) {
    for (guint i = 0; i < count; i++)
      g_array_index(bookings, Booking, i).is_absent = (moved >> i & 1) != 0;
    if ((guint)__builtin_popcount(moved) < fewest &&
        !count_overlaps(bookings, rules, g_array_index(bookings, Booking, 0).key, NULL))
      fewest = (guint)__builtin_popcount(moved);
  }
  return fewest;
}

static void test_keep_most_moves_the_fewest(void) {
  for (guint32 seed = 0; seed < 80; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    guint count = (guint)g_rand_int_range(rand, 2, 12);
    g_autofree char *text = make_scene(rand, (Recipe){1, count, count, TRUE});
    g_autoptr(RsRules) rules = make_random_rules(rand);
    g_autoptr(RsReview) review = review_text(text, rules, NULL);
    g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
    g_autoptr(GArray) bookings = list_bookings(rs_review_get_result(review));
    g_assert_cmpuint(rs_proposal_get_counts(proposal).moved, ==,
                     search_fewest_moves(bookings, count, rules));
    g_assert_cmpuint(rs_proposal_get_counts(proposal).unresolved, ==, 0);
  }
}

static void test_keep_first_lets_rows_in_by_turn(void) {
  for (guint32 seed = 0; seed < 80; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    guint count = (guint)g_rand_int_range(rand, 2, 40);
    g_autofree char *text = make_scene(rand, (Recipe){1, count, count, TRUE});
    g_autoptr(RsRules) rules = make_random_rules(rand);
    g_autoptr(RsReview) review = review_text(text, rules, NULL);
    g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_FIRST);
    g_autoptr(GPtrArray) lines = list_lines(proposal);
    g_autoptr(GArray) bookings = list_bookings(rs_review_get_result(review));
    for (guint i = 0; i < count; i++)
      g_array_index(bookings, Booking, i).is_absent = TRUE;
    guint n_moved = 0;
    for (guint64 row = 2; row < count + 2; row++) {
      guint64 position = find_row(review, row);
      Booking *booking = &g_array_index(bookings, Booking, position);
      booking->is_absent = count_overlaps(bookings, rules, booking->key, booking) > 0;
      if (!booking->is_absent)
        continue;
      g_assert_cmpuint(n_moved, <, lines->len);
      g_assert_cmpuint(((RsShownChange *)lines->pdata[n_moved++])->position, ==, position);
    }
    g_assert_cmpuint(n_moved, ==, lines->len);
  }
}

#define CLASH DAY_ROW("A", "09:00", "11:00", "p") DAY_ROW("A", "10:00", "12:00", "q")

static void test_leaves_what_is_decided(void) {
  g_autoptr(RsReview) review = review_text(
      RS_TEST_HEADER CLASH DAY_ROW("B", "09:00", "11:00", "r") DAY_ROW("B", "10:00", "12:00", "s")
          DAY_ROW("C", "10:00", "11:00", "t") DAY_ROW("D", "15:00", "16:00", "u"),
      NULL, NULL);
  decide(review, (RsDecision){RS_ACTION_ACCEPT, find_row(review, 2)});
  move_row(review, 5, "C");
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
  g_autoptr(GPtrArray) lines = list_lines(proposal);
  g_assert_cmpuint(lines->len, ==, 1);
  g_assert_cmpstr(((RsShownChange *)lines->pdata[0])->who, ==, "t");
  g_assert_cmpstr(((RsShownChange *)lines->pdata[0])->what, ==, "Move to D");

  g_autofree char *planned = correct(review, proposal);
  MUST(rs_proposal_apply(proposal, NULL, error));
  assert_corrected(review, planned);
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 1);
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_proposal_apply(proposal, NULL, &error));
  rs_test_assert_contains(error->message, "Make a new plan");
}

static RsReview *review_starved(const char *text) {
  g_autoptr(RsResult) result = rs_test_check(text, NULL);
  result->spare_tuning.memory = 300;
  return review_result(result, "decisions");
}

/* Far more decisions than fit in memory, through undoing, reopening, and the next export. */
static void test_larger_than_memory(void) {
  const guint n_moves = 3000;
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER DAY_ROW("B", "15:00", "16:00", "r"));
  for (guint i = 0; i < 2 * n_moves; i++) {
    const guint year = 2030 + i / 2 * 7 % n_moves;
    g_string_append_printf(text, "A,%u-01-15,09:00,%u-01-15,10:00,Guest %u\n", year, year, i);
  }
  g_autoptr(RsReview) review = review_starved(text->str);
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
  g_autofree char *planned = correct(review, proposal);
  MUST(rs_proposal_apply(proposal, NULL, error));
  assert_corrected(review, planned);
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, 0);
  MUST(rs_review_undo(review, error));
  g_assert_cmpuint(rs_review_get_counts(review).groups, ==, n_moves);
  MUST(rs_review_redo(review, error));

  g_autoptr(RsReview) reopened = review_starved(text->str);
  g_assert_cmpuint(rs_review_get_counts(reopened).moved, ==, n_moves);
  assert_corrected(reopened, planned);
  g_autoptr(RsReview) next = review_starved(planned);
  g_assert_cmpuint(rs_review_get_counts(next).done, ==, n_moves);
}

static void test_only_named_duplicates_go(void) {
  g_autoptr(RsReview) review = review_text("Room,Arrival,Departure,Guest,Rate,Source\n"
                                           "1,2024-03-10,2024-03-14,,25,Walk-in\n"
                                           "1,2024-03-10,2024-03-14,,25,Walk-in\n"
                                           "2,2024-03-01,2024-03-02,Ann,25,Web\n"
                                           "2,2024-03-01,2024-03-02,Ann,25,Web\n",
                                           NULL, NULL);
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
  g_autofree char *text = correct(review, proposal);
  g_assert_cmpstr(text, ==,
                  "Room,Arrival,Departure,Guest,Rate,Source\n"
                  "1,2024-03-10,2024-03-14,,25,Walk-in\n"
                  "2,2024-03-10,2024-03-14,,25,Walk-in\n"
                  "2,2024-03-01,2024-03-02,Ann,25,Web\n");
  /* A person may still say that they are one. */
  decide(review, (RsDecision){RS_ACTION_REMOVE, find_row(review, 3)});
}

/* The first file's character set has no Greek. */
static RsReview *review_two_charsets(const char *more) {
  g_free(rs_test_write("in.csv", RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "Ren\xe9")
                                     DAY_ROW("A", "10:00", "12:00", "Zo\xe9")));
  g_autofree char *text =
      g_strconcat(RS_TEST_HEADER DAY_ROW("AΩ", "15:00", "16:00", "r"), more, NULL);
  g_free(rs_test_write("other.csv", text));
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job((const char *[]){"in.csv", "other.csv", NULL},
                                (RsJobOptions){.keep = RS_KEEP_ALL}, NULL, error));
  return review_result(result, NULL);
}

static void test_moves_only_where_a_row_can_say(void) {
  g_autoptr(RsReview) stuck = review_two_charsets("");
  g_autoptr(RsProposal) nothing = propose(stuck, RS_KEEP_MOST);
  g_assert_cmpuint(rs_proposal_get_counts(nothing).moved, ==, 0);
  g_assert_cmpuint(rs_proposal_get_counts(nothing).unresolved, ==, 1);

  g_autoptr(RsReview) review = review_two_charsets(DAY_ROW("B", "15:00", "16:00", "s"));
  RsDecision refused = {RS_ACTION_MOVE, 1, find_room(review, "AΩ")};
  g_assert_false(rs_review_decide(review, &refused, NULL));
  g_autoptr(RsSuggestions) found = NULL;
  MUST(found = rs_review_suggest(review, 1, &(RsSuggestQuery){9}, error));
  g_assert_cmpuint(found->rooms->len, ==, 1);
  g_assert_cmpstr(g_array_index(found->rooms, RsFreeRoom, 0).name, ==, "B");
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
  MUST(rs_proposal_apply(proposal, NULL, error));
  assert_corrected(review, RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "Ren\xe9")
                               DAY_ROW("B", "10:00", "12:00", "Zo\xe9"));
}

static void test_cancel(void) {
  g_autoptr(RsReview) review = review_text(RS_TEST_HEADER CLASH, NULL, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  g_cancellable_cancel(cancellable);
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_proposal_new(review, NULL, progress, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *path = rs_test_path("fixed.csv");
  g_assert_false(rs_corrected_save(review, NULL, (const char *[]){path, NULL}, progress, NULL));
  rs_test_assert_folder("in.csv");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/proposal/only-the-unresolved-stay-in-conflict",
                  test_only_the_unresolved_stay_in_conflict);
  g_test_add_func("/proposal/keep-most-moves-the-fewest", test_keep_most_moves_the_fewest);
  g_test_add_func("/proposal/keep-first-lets-rows-in-by-turn",
                  test_keep_first_lets_rows_in_by_turn);
  g_test_add_func("/proposal/leaves-what-is-decided", test_leaves_what_is_decided);
  g_test_add_func("/proposal/larger-than-memory", test_larger_than_memory);
  g_test_add_func("/proposal/only-named-duplicates-go", test_only_named_duplicates_go);
  g_test_add_func("/proposal/only-where-a-row-can-say", test_moves_only_where_a_row_can_say);
  g_test_add_func("/proposal/cancel", test_cancel);
  return g_test_run();
}
