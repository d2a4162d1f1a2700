/* The corrections that a preview makes. */
#include "reading/mapping.h"
#include "support/understand.h"

#define FILE_TEXT                                                                                  \
  "Room,Spare,Date,From,To,Mins,Status\n"                                                          \
  "A,\"X Y\",2024-01-15,9:00,10:00,30,Held; unpaid\nB,X,2024-01-15,9:00,10:00,30,Cancelled\n"

static void assert_reads(const RsReadOptions *reading, const char *expected) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  g_ptr_array_add(sources, rs_test_open_source(FILE_TEXT, reading));
  g_autofree char *found = rs_test_understand(sources, NULL);
  if (!g_str_has_prefix(found, expected))
    g_assert_cmpstr(found, ==, expected);
}

static void point(RsReadOptions *reading, RsRole role, int column) {
  g_autoptr(RsSource) before = rs_test_open_source(FILE_TEXT, reading);
  rs_mapping_set_column(before, reading, role, column);
  g_autoptr(RsSource) after = rs_test_open_source(FILE_TEXT, reading);
  /* Whether a start's or an end's column is its date or its time is for the cells to say. */
  RsRole partner = role >= RS_ROLE_START && role <= RS_ROLE_END_TIME ? role ^ 1 : role;
  g_assert_true(rs_source_get_column(after, role) == column ||
                (column != RS_NO_COLUMN && rs_source_get_column(after, partner) == column));
}

static void test_columns(void) {
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  point(reading, RS_ROLE_BUILDING, 1);
  assert_reads(reading, "X Y A 01-15 09:00/10:00");
  point(reading, RS_ROLE_ROOM, 1);
  assert_reads(reading, "X Y 01-15 09:00/10:00");
  point(reading, RS_ROLE_DURATION, 5);
  assert_reads(reading, "X Y 01-15 09:00/09:30");
  point(reading, RS_ROLE_END_TIME, 4);
  point(reading, RS_ROLE_STATUS, RS_NO_COLUMN);
  assert_reads(reading, "X Y 01-15 09:00/10:00 | X 01-15");
  point(reading, RS_ROLE_ROOM, RS_NO_COLUMN);
  assert_reads(reading, "?room");
  rs_mapping_set_one_room(reading, TRUE);
  point(reading, RS_ROLE_GUEST, 0);
  assert_reads(reading, "The room 01-15");
  rs_mapping_set_one_room(reading, FALSE);
  point(reading, RS_ROLE_START, RS_NO_COLUMN);
}

/* Whatever is pointed at, the file still opens and its rows can be previewed. */
static void test_any_pointing(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  for (guint i = 0; i < 400; i++) {
    RsRole role = (RsRole)g_rand_int_range(rand, 0, RS_N_ROLES);
    point(reading, role, g_rand_int_range(rand, -1, 7));
    assert_reads(reading, "");
  }
}

static void test_statuses(void) {
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  g_autoptr(RsSource) source = rs_test_open_source(FILE_TEXT, reading);
  g_auto(GStrv) statuses = rs_mapping_list_statuses(source);
  g_assert_cmpstrv(statuses, ((const char *[]){"Held; unpaid", "Cancelled", NULL}));
  g_assert_true(rs_mapping_is_status_ignored(source, statuses[1]));
  rs_mapping_set_status_ignored(reading, statuses[0], TRUE);
  rs_mapping_set_status_ignored(reading, statuses[1], FALSE);
  assert_reads(reading, "ignored: It says “Held; unpaid” in “Status”. | B 01-15");
  rs_mapping_set_status_ignored(reading, statuses[0], FALSE);
  assert_reads(reading, "A 01-15");
}

static void test_fingerprint(void) {
  g_autoptr(RsSource) source = rs_test_open_source("Title\n\"Room\";Start;End\r\n", NULL);
  g_autofree char *found = rs_mapping_get_fingerprint(source);
  g_autofree char *expected =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)"Room\0Start\0End", 15);
  g_assert_cmpmem(found, strlen(found), expected, 32);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/mapping/columns", test_columns);
  g_test_add_func("/mapping/any-pointing", test_any_pointing);
  g_test_add_func("/mapping/statuses", test_statuses);
  g_test_add_func("/mapping/fingerprint", test_fingerprint);
  return g_test_run();
}
