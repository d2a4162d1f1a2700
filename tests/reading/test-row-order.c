/* The order of a file's rows does not change how they are read, though the first ones mislead. */
#include "support/jobs.h"
#include "support/understand.h"

#define N_COMMON (RS_HEAD_ROWS + 60)
#define WHEN "2024-01-15 09:00,2024-01-15 10:00"
#define DAY "2024-01-15,9:00,2024-01-15,10:00"
#define TERM "2024-01-15,9:00,2024-01-29,10:00"
#define SPLIT "Room,Start date,Start time,End date,End time"

/* A file has many `common` rows, and one or many `other` rows. In each, # is a room's number. */
typedef struct {
  const char *header, *common, *other;
  const char *expected; /* for the first other row, or the question */
} Case;

static const Case cases[] = {
    {"Location,Room,Start,End", "North,#," WHEN, "South,#," WHEN, "South 1 01-15 *"},
    {"Site,Room,Start,End", "North,#," WHEN, "South,#," WHEN, "South 1 01-15 *"},
    {"Hotel,Room,Start,End", "North,#," WHEN, "South,1#," WHEN, "South 11 01-15 *"},
    {"Venue,Court,Start,End", "North,#," WHEN, "South,#," WHEN, "South 1 01-15 *"},
    {"Location,Room,Start,End", "North,#," WHEN, "South,A#," WHEN, "A1 01-15 *"},
    {"Location,Room,Start,End", ",#," WHEN, "South,#," WHEN, "1 01-15 *"},
    {"Campus,Building,Room,Start,End", "N,Main,#," WHEN, "S,Main,#," WHEN, "S / Main 1 01-15 *"},
    {"Location,Building,Room,Start,End", "N,Main,#," WHEN, "S,Main,#," WHEN,
     "?room Location+Building+Room Building+Room"},
    {"Floor,Room,Start,End", "1,#," WHEN, "2,#," WHEN, "?room Floor+Room Room"},
    {"Building,Room,Start,End", ",#," WHEN, "Main,#," WHEN, "Main 1 01-15 *"},
    {"Building,Site,Room,Start,End", ",N,#," WHEN, ",S,#," WHEN, "S 1 01-15 *"},
    {"Building,Room,Desk,Start,End", "N,#,1," WHEN, "S,#,1," WHEN, "S / 1 1 01-15 *"},
    {"Room,Desk,Start,End", "#,1," WHEN, "#,," WHEN, "1 01-15 *"},
    {"Room,Bed,Start,End", "#,King," WHEN, "#,Twin," WHEN, "?room none+none+Room+Bed Room"},
    {"Room,Location,Start,End", ",Teams," WHEN, "#,Main," WHEN, "1 01-15 *"},
    {"Room,Cancellation date,Start,End", "#,2024-01-02," WHEN, "#,," WHEN,
     "?status Cancellation date none"},
    {"Room,Date,Time", "#,2024-01-15,", "#,2024-01-15,9:00-10:00", "1 01-15 09:00/10:00"},
    {"Room,Date,Remark", "#,2024-01-15,", "#,2024-01-15,morning", "!*parts of days*"},
    {"Room,Start date,End date,From,To", "#,2024-01-15,2024-01-15,,",
     "#,2024-01-15,2024-01-15,9:00,10:00", "1 01-15 09:00/10:00"},
    {"Room,Date,Start,,End,", "#,2024-01-15,9:00,,10:00,", "#,2024-01-15,9:00,PM,10:00,PM",
     "1 01-15 21:00/22:00"},
    {SPLIT ",Meets", "#," DAY ",", "#," TERM ",MW", "1 01-15 09:00/10:00 + 1 01-17 *"},
    {SPLIT ",Repeat", "#," DAY ",None", "#," TERM ",Weekly", "1 01-15 09:00/10:00 + 1 01-22 *"},
    {SPLIT ",Days,Weeks", "#," TERM ",MW,", "#," TERM ",MW,even weeks", "1 01-22 09:00/10:00*"},
    {SPLIT ",Time zone", "#," DAY ",", "#," DAY ",Europe/Paris", "1 01-15 09:00/10:00"},
    {SPLIT ",All day", "#," DAY ",", "#," DAY ",yes", "1 01-15/01-16"},
    {"Start,End,Guest,Room", WHEN ",Bo,#", WHEN ",Bo,Jo,#", NULL},
};

static void add_rows(GPtrArray *rows, const char *pattern, guint count) {
  for (guint i = 1; i <= count; i++) {
    GString *row = g_string_new(pattern);
    g_autofree char *number = g_strdup_printf("%u", i);
    g_string_replace(row, "#", number, 0);
    g_ptr_array_add(rows, g_string_free(row, FALSE));
  }
}

/* What each row is read as, in the order of `rows`; or else the question. */
static GStrv read_in_order(const char *header, const GPtrArray *rows, const guint *order) {
  g_autoptr(GString) text = g_string_new(header);
  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf(text, "\n%s", (const char *)rows->pdata[order[i]]);
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  g_ptr_array_add(sources, rs_test_open_source(text->str, NULL));
  g_autofree char *found = rs_test_understand(sources, NULL);
  gboolean is_question = *found == '?' || *found == '!';
  /* A refusal starts with the file's name, which differs. */
  const char *blank = strchr(found, ' ');
  if (*found == '!')
    memmove(found + 1, blank, strlen(blank) + 1);
  else if (is_question)
    *strchr(found, ':') = '\0';
  g_auto(GStrv) parts = g_strsplit(found, " | ", -1);
  g_assert_cmpuint(g_strv_length(parts), ==, is_question ? 1 : rows->len);
  GStrv results = g_new0(char *, rows->len + 1);
  for (guint i = 0; i < rows->len; i++)
    results[order[i]] = g_strdup(parts[is_question ? 0 : i]);
  return results;
}

static void shuffle(guint *order, guint count, GRand *rand) {
  for (guint i = count; i > 1; i--) {
    guint other = (guint)g_rand_int_range(rand, 0, (gint32)i), last = order[i - 1];
    order[i - 1] = order[other];
    order[other] = last;
  }
}

static void assert_any_order(const Case *file, guint n_other, GRand *rand) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
  add_rows(rows, file->common, N_COMMON);
  add_rows(rows, file->other, n_other);
  /* A file in which no room comes twice would be asked about. */
  add_rows(rows, file->other, 1);
  add_rows(rows, file->common, 1);
  g_autofree guint *order = g_new(guint, rows->len);
  for (guint i = 0; i < rows->len; i++)
    order[i] = i;
  g_test_message("%s with %u of %s", file->header, n_other, file->other);
  g_auto(GStrv) sorted = read_in_order(file->header, rows, order);
  if (file->expected && !g_pattern_match_simple(file->expected, sorted[N_COMMON]))
    g_test_fail_printf("%s, %u: found %s", file->header, n_other, sorted[N_COMMON]);
  for (guint i = 0; i < rows->len; i++)
    order[i] = rows->len - 1 - i;
  for (guint turn = 0; turn < 3; turn++) {
    g_auto(GStrv) found = read_in_order(file->header, rows, order);
    g_assert_cmpstrv(found, sorted);
    shuffle(order, rows->len, rand);
  }
}

static void test_any_order(gconstpointer file) {
  g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)((const Case *)file - cases));
  assert_any_order(file, 1, rand);
  assert_any_order(file, (guint)g_rand_int_range(rand, 2, N_COMMON), rand);
  assert_any_order(file, 2 * N_COMMON, rand);
}

static char *make_file(const char *first, const char *second, guint count) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(rows, g_strdup("Location,Room,Start,End"));
  add_rows(rows, first, count);
  add_rows(rows, "North,#,2024-01-16 09:00,2024-01-16 10:00", 1);
  add_rows(rows, second, count);
  g_ptr_array_add(rows, NULL);
  return g_strjoinv("\n", (GStrv)rows->pdata);
}

/* The second has more rooms than a survey remembers. */
static void test_whole_jobs(void) {
  static const guint counts[] = {300, 40000};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autofree char *text = make_file("North,#," WHEN, "South,#," WHEN, counts[i]);
    g_autoptr(RsResult) result = rs_test_check(text, NULL);
    g_assert_cmpuint(rs_result_get_counts(result).rooms, ==, 2 * (guint64)counts[i]);
    g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, 0);
  }
}

static void test_several_files(void) {
  g_autofree char *north = make_file("North,A#," WHEN, "North,#," WHEN, N_COMMON);
  g_autofree char *south = make_file("South,B#," WHEN, "South,#," WHEN, N_COMMON);
  g_autofree char *both = g_strconcat(north, "\f", south, NULL);
  rs_test_assert_understood(both, NULL, "North A1 * | North 1 * | South 1 *");
  g_autofree char *with_gap = g_strconcat(both, "\n,7," WHEN, NULL);
  rs_test_assert_understood(with_gap, NULL, "?room Location+Room Room: *");
}

/* The window puts its question about one file. */
static void test_answer_for_one_file(void) {
  g_autoptr(RsReadOptions) answer = rs_read_options_new();
  rs_read_options_set(answer, "room", "1+2", NULL);
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  g_ptr_array_add(sources, rs_test_open_source("Location,Room,Start,End\nN,1," WHEN, answer));
  g_ptr_array_add(sources, rs_test_open_source("Room,Location,Start,End\n1,S," WHEN, NULL));
  g_autofree char *found = rs_test_understand(sources, NULL);
  g_assert_cmpstr(found, ==, "N 1 01-15 09:00/10:00 | S 1 01-15 09:00/10:00");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strdup_printf("/row-order/any/%zu", i);
    g_test_add_data_func(path, &cases[i], test_any_order);
  }
  g_test_add_func("/row-order/whole-jobs", test_whole_jobs);
  g_test_add_func("/row-order/several-files", test_several_files);
  g_test_add_func("/row-order/answer-for-one-file", test_answer_for_one_file);
  return g_test_run();
}
