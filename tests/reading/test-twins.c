/* One booking in several rows. */
#include "support/reviews.h"
#include "support/understand.h"

#define understood rs_test_assert_understood
#define NINE ",2024-01-15 09:00,2024-01-15 10:00,"
#define HEAD "Room,Start,End,Confirmation code,Guest\n"
#define TWINS HEAD "A" NINE "H1,p\nA" NINE "H1,q\n"

static void test_rows(void) {
  understood(TWINS, NULL,
             "A * | ignored: It is one booking with row 2, which also has the reference “H1”.");
  understood(TWINS, "same-booking=none", "A * | A *");
  understood(HEAD "A" NINE "H1,p\nA" NINE "H1,p", NULL, "A * | A *");
  understood(HEAD "A" NINE "H1,p\nA" NINE "H2,q\nB" NINE "H1,r", NULL, "A * | A * | B *");
  understood(HEAD "A" NINE "H1,p\nA,2024-01-15 09:00,2024-01-15 11:00,H1,q", NULL, "A * | A *");
  understood(HEAD "A" NINE ",p\nA" NINE ",q\nB" NINE "0,r\nB" NINE "0,s", NULL,
             "A * | A * | B * | B *");
  understood(HEAD "A;B" NINE "H1,p\nA;C" NINE "H1,q\nA;B" NINE "H1,r", NULL,
             "A * + B * | A * + C * | ignored: *");
}

static void test_which_column(void) {
  understood("Room,Start,End,Reference,Guest\nA" NINE "Phone,p\nA" NINE "Phone,q", NULL,
             "A * | A *");
  understood("Room,Start,End,Party,Guest\nA" NINE "Eze,p\nA" NINE "Eze,q", "same-booking=Party",
             "A * | ignored: *");
  understood("Room,Start,End,CRN,Cross list ID\nA" NINE "1001,X1\nA" NINE "1002,X1", NULL,
             "A * | ignored: *");
  understood(TWINS, "same-booking=Code", "!*no column “Code”*");
}

static void test_ignored_rows_lead_none(void) {
  understood("Room,Start,End,Booking ID,Status\nA" NINE "7,Cancelled\nA" NINE "7,Confirmed", NULL,
             "ignored: It says * | A *");
}

static void test_shared_rooms(void) {
  understood(TWINS "A" NINE "H2,r", "shared=A=2", "?same-booking Confirmation code none: *");
  understood(TWINS "A" NINE "H2,r", "shared=A=2&same-booking=Confirmation code",
             "A * | ignored: * | A *");
}

/* The first rows give no cause to expect any, so the job has begun its outputs. */
static void test_late_twins(void) {
  g_autoptr(GString) text = g_string_new(HEAD);
  for (guint i = 1; i <= 2 * RS_HEAD_ROWS; i++)
    g_string_append_printf(text, "R%u,2024-01-%02u 09:00,2024-01-%02u 10:00,H%u,p\n", i / 20,
                           i % 20 + 1, i % 20 + 1, i);
  g_string_append(text, "R0,2024-01-02 09:00,2024-01-02 10:00,H1,q\n");
  g_free(rs_test_write("in.csv", text->str));
  g_autofree char *sorted = rs_test_path("sorted.csv");
  for (guint way = 0; way < 3; way++) {
    RsJobOptions options = {.keep = way == 1 ? RS_KEEP_ALL : 0,
                            .sorted_path = way == 2 ? sorted : NULL};
    g_autoptr(RsResult) result = NULL;
    MUST(result = rs_test_run_job((const char *[]){"in.csv", NULL}, options, NULL, error));
    g_assert_cmpuint(rs_result_get_counts(result).ignored, ==, 1);
    g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, 0);
  }
  g_autofree char *written = rs_test_read("sorted.csv");
  g_assert_cmpuint(strlen(written), ==, text->len);
}

typedef struct {
  guint room, start, length, code, guest;
} Row;

static gboolean is_same_booking(const Row *a, const Row *b) {
  return a->code && memcmp(a, b, offsetof(Row, guest)) == 0;
}

static void test_against_every_pair(void) {
  enum { N_ROWS = 60 };
  for (guint32 seed = 0; seed < 40; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(HEAD);
    Row rows[N_ROWS];
    gboolean is_twin[N_ROWS];
    guint64 n_twins = 0, n_pairs = 0;
    for (guint i = 0; i < N_ROWS; i++) {
      Row *row = &rows[i];
      *row = (Row){g_rand_int(rand) % 2, 9 + g_rand_int(rand) % 3, 1 + g_rand_int(rand) % 2,
                   g_rand_int(rand) % 4, g_rand_int(rand) % 3};
      g_string_append_printf(text, "R%u,2024-01-15 %u:00,2024-01-15 %u:00,%.0u,G%u\n", row->room,
                             row->start, row->start + row->length, row->code * 101, row->guest);
      guint first = 0;
      while (first < i && !is_same_booking(&rows[first], row))
        first++;
      n_twins += is_twin[i] = rows[first].guest != row->guest;
      for (guint j = 0; !is_twin[i] && j < i; j++)
        n_pairs += !is_twin[j] && rows[j].room == row->room &&
                   rows[j].start < row->start + row->length &&
                   row->start < rows[j].start + rows[j].length;
    }
    g_free(rs_test_write("in.csv", text->str));
    g_autoptr(RsResult) result = NULL;
    MUST(result = rs_test_run_job(
             (const char *[]){"in.csv", NULL},
             (RsJobOptions){.keep = seed % 2 ? RS_KEEP_ALL : 0, .tuning.chunk_rows = 7}, NULL,
             error));
    g_assert_cmpuint(rs_result_get_counts(result).ignored, ==, n_twins);
    g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, n_pairs);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/twins/rows", test_rows);
  g_test_add_func("/twins/which-column", test_which_column);
  g_test_add_func("/twins/ignored-rows-lead-none", test_ignored_rows_lead_none);
  g_test_add_func("/twins/shared-rooms", test_shared_rooms);
  g_test_add_func("/twins/late-twins", test_late_twins);
  g_test_add_func("/twins/against-every-pair", test_against_every_pair);
  return g_test_run();
}
