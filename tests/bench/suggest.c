/* suggest FILE SCRATCH: checks FILE as the window does, then asks for the suggestions of bookings
 * all over the result, takes one of each, and prints the slowest times as JSON. */
#include "repair/suggest.h"
#include "whole-check.h"

#define N_GROUPS 20

static gboolean time_review(RsResult *result, double checking, GError **error) {
  gint64 clock = g_get_monotonic_time();
  g_autoptr(RsReview) review = rs_review_open(result, NULL, NULL, error);
  if (!review)
    return FALSE;
  double opening = take_seconds(&clock), suggesting = 0, deciding = 0;
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  guint64 n_groups = rs_result_get_counts(result).groups;
  for (guint64 i = 0; i < N_GROUPS && n_groups; i++) {
    RsGroup group = rs_view_group(reader, n_groups * i / N_GROUPS);
    guint64 position = rs_view_conflict(reader, group.first_conflict + i % 2).position;
    take_seconds(&clock);
    g_autoptr(RsSuggestions) found =
        rs_review_suggest(review, position, &(RsSuggestQuery){10, 4}, error);
    if (!found)
      return FALSE;
    double seconds = take_seconds(&clock);
    suggesting = MAX(suggesting, seconds);
    if (!found->times->len)
      continue;
    RsPeriod time = g_array_index(found->times, RsPeriod, 0);
    if (!rs_review_decide(review, &(RsDecision){RS_ACTION_RETIME, position, 0, time}, error))
      return FALSE;
    seconds = take_seconds(&clock);
    deciding = MAX(deciding, seconds);
  }
  printf("{\"own_seconds\": %f, \"opening_seconds\": %f, \"deciding_seconds\": %f}\n", suggesting,
         opening, deciding);
  return rs_view_reader_check(reader, error);
}

int main(int argc, char **argv) {
  return run_after_check(argc, argv, time_review);
}
