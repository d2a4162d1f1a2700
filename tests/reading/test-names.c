/* Cells that are lists of rooms, and names that may be one room. */
#include "support/understand.h"

#define understood rs_test_assert_understood
#define NINE ",2024-01-15 09:00,2024-01-15 10:00\n"
#define NOON ",2024-01-15 12:00,2024-01-15 13:00\n"
#define HEAD "Room,Start,End\n"

static void assert_pairs(const char *const (*pairs)[2], gsize count, const char *expected) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *text = g_strdup_printf(HEAD "%s" NINE "%s" NINE, pairs[i][0], pairs[i][1]);
    understood(text, NULL, expected);
  }
}

static void test_sure_lists(void) {
  understood(HEAD "\"L10,L11\"" NINE "L10" NOON "L11" NOON, NULL, "L10 * + L11 * | L10 * | L11 *");
  understood(HEAD "A / B" NINE "A + B" NOON "A" NOON "B" NOON, NULL,
             "A * + B * | A * + B * | A * | B *");
  understood(HEAD "\"A, B & C\"" NINE "A" NOON "B" NOON "C" NOON, NULL, "A * + B * + C * | *");
  understood(HEAD "\"Oak, Zoom\"" NINE "Oak" NOON, NULL, "Oak 01-15 09:00/10:00 | Oak *");
  understood(HEAD "\"L10,L11\"" NINE "L10" NOON "L11" NOON, "split-rooms=none",
             "L10,L11 * | L10 * | L11 *");
  understood("Building," HEAD "N,1/2" NINE "N,1" NOON "N,2" NOON, NULL,
             "N 1 * + N 2 * | N 1 * | N 2 *");
}

static void test_doubtful_lists(void) {
  const char *halves = HEAD "Hall A/B" NINE "Hall A" NOON "Hall B" NINE;
  understood(halves, NULL, "?split-rooms / ;: Is “Hall A/B” a list *");
  understood(halves, "split-rooms=/", "Hall A * + Hall B * | Hall A * | Hall B *");
  understood(halves, "split-rooms=;", "Hall A/B * | Hall A * | Hall B *");
  understood(HEAD "\"A,C\"" NINE "\"B,C\"" NINE, NULL, "?split-rooms , ;: *");
  understood(HEAD "\"A,C\"" NINE "\"B,C\"" NOON, NULL, "A,C * | B,C *");
  understood(HEAD "\"Elm Hall, Room 12\"" NINE "\"Elm Hall, Room 14\"" NINE, NULL,
             "Elm Hall, Room 12 * | Elm Hall, Room 14 *");
}

static void test_alike(void) {
  static const char *const pairs[][2] = {
      {"Board room", "Boardroom"}, {"A-101", "A101"}, {"Room 101", "Rm 101"}, {"Room 101", "101"},
      {"Oak", "Oak (2nd floor)"},  {"Café", "Cafe"},  {"1.01", "1-01"}};
  assert_pairs(pairs, G_N_ELEMENTS(pairs), "?same-room *=* *!=* none: Are * the same room?");
  understood(HEAD "A-101" NINE "A101" NOON, NULL, "A-101 * | A101 *");
}

static void test_not_alike(void) {
  static const char *const pairs[][2] = {{"007", "7"},
                                         {"1-01", "10-1"},
                                         {"Oak (north)", "Oak (south)"},
                                         {"Lab 1", "Room 1"},
                                         {"Bedroom 1", "Classroom 1"},
                                         {"Room 1", "Rm 2"}};
  assert_pairs(pairs, G_N_ELEMENTS(pairs), "* 01-15 09:00/10:00 | * 01-15 09:00/10:00");
}

static void test_answers(void) {
  const char *text = HEAD "Boardroom" NINE "Board room" NINE;
  understood(text, "same-room=Boardroom=Board room", "Boardroom * | Boardroom *");
  understood(text, "same-room=Boardroom=Board room&same-room=Board room=Boardroom",
             "Boardroom * | Boardroom *");
  understood(text, "same-room=X=Board room;Boardroom", "X * | X *");
  understood(text, "same-room=none", "Boardroom * | Board room *");
  understood(text, "same-room=Boardroom!=Board room", "Boardroom * | Board room *");
  understood(HEAD "Boardroom" NINE "Board room" NINE "A1" NINE "A-1" NINE,
             "same-room=Boardroom!=Board room", "?same-room A-1=A1 *");
  understood("Building," HEAD "Block-A,1" NINE "Block A,1" NINE, "same-room=Block A 1=Block-A 1",
             "Block A 1 * | Block A 1 *");
}

static void test_names_with_marks(void) {
  g_autoptr(GString) pair = g_string_new(NULL);
  rs_rules_append_room_pair(pair, "A=1", "A!1", TRUE);
  understood(HEAD "A=1" NINE "A!1" NINE, g_string_prepend(pair, "same-room=")->str,
             "A=1 * | A=1 *");
  g_autoptr(RsRules) rules = rs_rules_new();
  g_assert_false(rs_rules_add(rules, "same-room", "Oak", NULL));
  g_assert_false(rs_rules_add(rules, "same-room", "Oak=Elm\n=Ash", NULL));
  g_assert_false(rs_inventory_renames(rs_rules_get_inventory(rules)));
}

static void test_many_pairs(void) {
  g_autoptr(GString) text = g_string_new(HEAD);
  for (guint i = 1; i <= 9; i++)
    g_string_append_printf(text, "Room %u" NINE "Rm %u" NINE, i, i);
  understood(text->str, NULL, "?same-room *: Many names look alike*");
}

/* Each argument is the rooms of one system, with "|" between them. */
static char *write_systems(const char *first, const char *second, const char *third) {
  const char *const systems[][2] = {
      {HEAD, first}, {"\fUnit,From,To\n", second}, {"\fSpace,Begin,End\n", third}};
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(systems) && systems[i][1]; i++) {
    g_auto(GStrv) rooms = g_strsplit(systems[i][1], "|", -1);
    g_string_append(text, systems[i][0]);
    for (GStrv room = rooms; *room; room++)
      g_string_append_printf(text, "%s" NINE, *room);
  }
  return g_string_free(text, FALSE);
}

static void test_across_systems(void) {
  static const char *const cases[][4] = {
      {"103|104", "Double Room 103|Twin Room 7", NULL, "?same-room 103=Double Room 103 *"},
      {"Quay House - Room 3|Quay House - Room 4", "Double Room 3", NULL,
       "?same-room Double Room 3=Quay House - Room 3 *"},
      {"Lavender Loft|Iris Barn", "Lavender", NULL, "?same-room Lavender=Lavender Loft *"},
      {"Cottage", "Cottage by the orchard", NULL, "?same-room Cottage=Cottage by the orchard *"},
      {"Quay 1|Quay 2|Quay 3", "1|2|3", "Twin 1|Twin 2|Twin 3",
       "?same-room 1=Quay 1\n2=Quay 2\n3=Quay 3\n1=Twin 1\n2=Twin 2\n3=Twin 3 *"},
      {"Hall", "Hall A|Hall B", NULL, "Hall * | Hall A * | Hall B *"},
      {"Room 1", "Room 1-01", NULL, "Room 1 * | Room 1-01 *"},
      {"Bedroom 1|Bedroom 2", "Classroom 1|Classroom 2", NULL, "Bedroom 1 *"},
      {"Oak Suite", "Elm Suite", NULL, "Oak Suite * | Elm Suite *"},
      {"103|Double Room 103", NULL, NULL, "103 * | Double Room 103 *"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = write_systems(cases[i][0], cases[i][1], cases[i][2]);
    understood(text, NULL, cases[i][3]);
  }
  understood(HEAD "103" NINE "\fUnit,From,To\nDouble Room 103" NOON, NULL,
             "103 * | Double Room 103 *");
}

static void test_channels_that_do_not_overlap(void) {
  const char *text = "Room,Arrival,Departure\n103,2024-05-01,2024-05-03\n"
                     "\fListing,Check-in,Check-out\nQuay Room 103,2024-06-01,2024-06-03\n";
  understood(text, NULL, "?same-room 103=Quay Room 103 *");
  understood(text, "same-room=103=Quay Room 103", "103 * | 103 *");
}

static void test_guessed_code_page(void) {
  understood(HEAD "Sala Główna" NINE "\f" HEAD "Sala G\xb3\xf3wna" NINE, NULL,
             "?same-room Sala Główna=*");
  understood(HEAD "Зал" NINE "Дом" NINE, NULL, "Зал * | Дом *");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/names/sure-lists", test_sure_lists);
  g_test_add_func("/names/doubtful-lists", test_doubtful_lists);
  g_test_add_func("/names/alike", test_alike);
  g_test_add_func("/names/not-alike", test_not_alike);
  g_test_add_func("/names/answers", test_answers);
  g_test_add_func("/names/names-with-marks", test_names_with_marks);
  g_test_add_func("/names/many-pairs", test_many_pairs);
  g_test_add_func("/names/across-systems", test_across_systems);
  g_test_add_func("/names/channels-that-do-not-overlap", test_channels_that_do_not_overlap);
  g_test_add_func("/names/guessed-code-page", test_guessed_code_page);
  return g_test_run();
}
