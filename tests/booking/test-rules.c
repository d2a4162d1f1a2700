/* Whole jobs under house rules, against sets of rooms as bits and a look at every pair. */
#include "support/all-pairs.h"
#include "support/jobs.h"
#include "support/understand.h"

#define N_ROOMS 4
#define MAX_ROWS 40

typedef enum { SPLIT = 1, CONTAINS = 2, IGNORE = 4, GAP = 8, SHARED = 16 } Rule;

typedef struct {
  const char *name;
  guint rooms;
} Place;

static const Place places[] = {{"Hall A", 1},
                               {"hall  a", 1},
                               {"Hall B", 2},
                               {"Stage", 4},
                               {"Lab 7", 8},
                               {"TBA", 0},
                               /* Only where rooms divide. */
                               {"HALL", 1 | 2},
                               {"Theatre", 1 | 2 | 4}};
#define N_UNDIVIDED 6

static const char *const purposes[] = {"Cleaning", " CLEANING ", "", "Cleaning up", "Talk", "Talk"};
#define N_IGNORED 3

typedef struct {
  RsTestBooking bookings[N_ROOMS][MAX_ROWS];
  guint n_bookings[N_ROOMS];
  RsCounts counts;
} Oracle;

static guint append_places(GString *text, GRand *rand, Rule rules, const char *separator) {
  guint rooms = 0;
  for (int left = rules & SPLIT ? g_rand_int_range(rand, 1, 5) : 1; left > 0; left--) {
    int n_places = rules & CONTAINS ? G_N_ELEMENTS(places) : N_UNDIVIDED;
    const Place *place = &places[g_rand_int_range(rand, 0, n_places)];
    g_string_append_printf(text, "%s%s%s", place->name, left > 1 ? separator : "",
                           g_rand_boolean(rand) ? " " : "");
    rooms |= place->rooms;
  }
  return rooms;
}

static void append_row(GString *text, GRand *rand, Rule rules, const char *separator,
                       Oracle *oracle) {
  int start = 10 * g_rand_int_range(rand, 0, 120), end = start + 10 * g_rand_int_range(rand, 1, 20);
  int purpose = g_rand_int_range(rand, 0, G_N_ELEMENTS(purposes));
  guint rooms = append_places(g_string_append_c(text, '"'), rand, rules, separator);
  g_string_append_printf(text, "\",2024-01-15,%d:%02d,%d:%02d,%s\n", start / 60, start % 60,
                         end / 60, end % 60, purposes[purpose]);
  if (rules & IGNORE && purpose < N_IGNORED)
    rooms = 0;
  oracle->counts.checked += rooms != 0;
  oracle->counts.ignored += rooms == 0;
  for (guint room = 0; room < N_ROOMS; room++)
    if (rooms & 1U << room)
      oracle->bookings[room][oracle->n_bookings[room]++] = (RsTestBooking){start, end};
}

static void count_conflicts(Oracle *oracle, Rule rules) {
  RsCounts *counts = &oracle->counts;
  counts->rows = counts->checked + counts->ignored;
  for (guint room = 0; room < N_ROOMS; room++) {
    RsTestBooking *bookings = oracle->bookings[room];
    counts->rooms += oracle->n_bookings[room] > 0;
    counts->bookings += oracle->n_bookings[room];
    counts->pairs += rs_test_all_pairs(bookings, oracle->n_bookings[room],
                                       rules & SHARED && room == 3 ? 2 : 1, rules & GAP ? 15 : 0);
    for (guint i = 0; i < oracle->n_bookings[room]; i++) {
      counts->bookings_in_conflict += bookings[i].overlaps > 0;
      counts->groups += bookings[i].overlaps && bookings[i].group == i;
    }
  }
}

static RsRules *make_rules(Rule wanted, const char *separator) {
  static const struct {
    Rule rule;
    const char *option, *value;
  } all[] = {{CONTAINS, "contains", "Theatre=Hall,Stage"},
             {CONTAINS, "contains", "Hall=Hall A, Hall B"},
             {IGNORE, "ignore", "purpose=cleaning"},
             {IGNORE, "ignore", "5="},
             {GAP, "gap", "15"},
             {SHARED, "shared", "lab 7=2"}};
  RsRules *rules = rs_rules_new();
  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    if (wanted & all[i].rule)
      g_assert_true(rs_rules_add(rules, all[i].option, all[i].value, NULL));
  if (*separator != ';')
    g_assert_true(rs_rules_add(rules, "split-rooms", separator, NULL));
  return rules;
}

static void test_against_oracle(gconstpointer data) {
  static const char *const separators[] = {";", ",", " and ", "\n"};
  Rule wanted = GPOINTER_TO_UINT(data);
  g_autoptr(GRand) rand = g_rand_new_with_seed(wanted);
  for (guint round = 0; round < 40; round++) {
    const char *separator = separators[round % G_N_ELEMENTS(separators)];
    g_autoptr(GString) text = g_string_new("Room,Date,Start,End,Purpose\n");
    Oracle oracle = {0};
    for (int left = g_rand_int_range(rand, 0, MAX_ROWS); left > 0; left--)
      append_row(text, rand, wanted, separator, &oracle);
    count_conflicts(&oracle, wanted);
    g_autoptr(RsRules) rules = make_rules(wanted, separator);
    g_autoptr(RsResult) result = rs_test_check(text->str, rules);
    RsCounts counts = rs_result_get_counts(result);
    g_assert_cmpuint(counts.ignored, ==, oracle.counts.ignored);
    g_assert_cmpuint(counts.bookings, ==, oracle.counts.bookings);
    g_assert_cmpuint(counts.rows, ==, oracle.counts.rows);
    g_assert_cmpuint(counts.checked, ==, oracle.counts.checked);
    g_assert_cmpuint(counts.problems, ==, oracle.counts.problems);
    g_assert_cmpuint(counts.rooms, ==, oracle.counts.rooms);
    g_assert_cmpuint(counts.groups, ==, oracle.counts.groups);
    g_assert_cmpuint(counts.bookings_in_conflict, ==, oracle.counts.bookings_in_conflict);
    g_assert_cmpuint(counts.pairs, ==, oracle.counts.pairs);
  }
}

static void test_bad_rules(void) {
  static const char *const bad[][2] = {{"gap", "-1"},
                                       {"gap", "1440"},
                                       {"gap", "1.5"},
                                       {"shared", "=2"},
                                       {"shared", "A=0"},
                                       {"contains", "Hall"},
                                       {"contains", "Hall=HALL"},
                                       {"contains", "B=A"},
                                       {"ignore", "Kind"},
                                       {"ignore", "=x"},
                                       {"colour", "red"}};
  g_autoptr(RsRules) rules = rs_rules_new();
  g_assert_true(rs_rules_add(rules, "contains", "A=B,C", NULL));
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(rs_rules_add(rules, bad[i][0], bad[i][1], &error));
    rs_test_assert_contains(error->message, bad[i][0]);
  }
  g_auto(GStrv) sentences = rs_rules_describe(rules);
  g_assert_cmpstrv(sentences, ((const char *[]){"A booking of “A” takes B, C.", NULL}));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func("/rules/split-rooms", GUINT_TO_POINTER(SPLIT), test_against_oracle);
  g_test_add_data_func("/rules/contains", GUINT_TO_POINTER(CONTAINS), test_against_oracle);
  g_test_add_data_func("/rules/ignore", GUINT_TO_POINTER(IGNORE), test_against_oracle);
  g_test_add_data_func("/rules/gap", GUINT_TO_POINTER(GAP), test_against_oracle);
  g_test_add_data_func("/rules/shared", GUINT_TO_POINTER(SHARED), test_against_oracle);
  g_test_add_data_func("/rules/all-at-once", GUINT_TO_POINTER(2 * SHARED - 1), test_against_oracle);
  g_test_add_func("/rules/bad", test_bad_rules);
  return g_test_run();
}
