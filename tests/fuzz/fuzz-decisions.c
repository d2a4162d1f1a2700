/* The input is a decisions file, and is tried as one of each version. Unless it has a first line of
 * its own it is given a sound one, so that its other lines are reached. Whatever can be opened must
 * also be usable. */
#include "base/error.h"
#include "export/copy/outputs.h"
#include "fuzz.h"
#include "job/job.h"
#include "reading/mapping.h"
#include "timetable/ledger/ownership.h"

#include <glib/gstdio.h>
#include <sys/mman.h>
#include <xxhash.h>

/* decisions.dict names these rows. */
static const char BOOKINGS[] = "Room,Arrival,Departure,Guest\n"
                               "A,2024-01-15 09:00,2024-01-15 11:00,p\n"
                               "A,2024-01-15 09:00,2024-01-15 11:00,p\n"
                               "A; B,2024-01-15 10:00,2024-01-15 12:00,q\n"
                               "A; B,2024-01-15 10:00,2024-01-15 12:00,q\n"
                               "B,2024-01-15,2024-01-17,r\n";

static char *hold_in_memory(int fd, const char *text, gsize length) {
  g_assert_no_errno(ftruncate(fd, 0));
  g_assert_cmpint(pwrite(fd, text, length, 0), ==, (gssize)length);
  return g_strdup_printf("/proc/self/fd/%d", fd);
}

static RsResult *check_bookings(void) {
  g_autofree char *path = hold_in_memory(memfd_create("bookings", 0), BOOKINGS, strlen(BOOKINGS));
  g_autoptr(RsScratch) scratch = rs_scratch_new(g_get_tmp_dir());
  g_autoptr(RsRules) rules = rs_rules_new();
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  g_ptr_array_add(sources, rs_source_open(path, NULL, scratch, NULL, NULL));
  g_assert_true(rs_rules_add(rules, "gap", "15", NULL));
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, rules, scratch, {.threads = 1}, RS_KEEP_ALL}, NULL);
  g_assert_true(rs_job_run(job, NULL));
  return rs_result_ref(rs_job_get_result(job));
}

static void add_first_line(GString *text, guint version) {
  guint64 checksum = 0;
  for (gsize start = 0, end = 0; end++ < text->len;) {
    if (text->str[end - 1] == '\n') {
      checksum = XXH3_64bits_withSeed(text->str + start, end - start, checksum);
      start = end;
    }
  }
  gsize length = text->len + strlen(RS_DECISIONS_KIND " 1 0123456789abcdef 0123456789abcdef\n");
  g_autofree char *line = g_strdup_printf(
      RS_DECISIONS_KIND " %u %016zx %016" G_GINT64_MODIFIER "x\n", version, length, checksum);
  g_string_prepend(text, line);
}

static void try_folder(RsResult *result, const char *folder) {
  g_autoptr(GError) error = NULL;
  g_autoptr(RsReview) review = rs_review_open(result, folder, NULL, &error);
  if (!review) {
    g_assert_error(error, RS_ERROR, RS_ERROR_INPUT);
    return;
  }
  RsReviewCounts counts = rs_review_get_counts(review);
  g_assert_cmpuint(counts.removed, <=, 2);
  g_autoptr(GPtrArray) list = rs_review_list_decisions(review, 0, G_MAXUINT, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(list->len, ==, counts.decisions);
  if (counts.can_undo)
    rs_corrected_save(review, NULL, (const char *[]){"/dev/null", NULL}, NULL, NULL);
  while (rs_review_get_counts(review).can_undo)
    g_assert_true(rs_review_undo(review, NULL));
  g_assert_cmpuint(rs_review_get_counts(review).pairs, ==, rs_result_get_counts(result).pairs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static RsResult *result;
  if (!result)
    result = check_bookings();
  g_autofree char *folder = g_dir_make_tmp("fuzz-decisions-XXXXXX", NULL);
  g_autoptr(RsReview) empty = rs_review_open(result, folder, NULL, NULL);
  g_autofree char *print = rs_mapping_get_fingerprint(rs_result_get_sources(result)->pdata[0]);
  g_autofree char *old_path = g_strdup_printf("%s/%s.txt", folder, print);
  for (guint version = 1; version <= RS_DECISIONS_VERSION; version++) {
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    if (!g_str_has_prefix(text->str, "roomsort"))
      add_first_line(text, version);
    g_assert_true(g_file_set_contents_full(version == 1 ? old_path : rs_review_get_path(empty, 0),
                                           text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
    try_folder(result, folder);
    g_assert_true(rs_erase_by_prefix(folder, "", NULL));
  }
  g_rmdir(folder);
  return 0;
}
