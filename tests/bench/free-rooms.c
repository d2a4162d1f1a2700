/* free-rooms FILE SCRATCH: checks FILE, asks for free rooms at times all over the result, counts
 * the usage, and prints the slowest times as JSON. */
#include "timetable/free-rooms.h"
#include "view/usage.h"
#include "whole-check.h"

#define N_QUERIES 10

static gboolean time_queries(RsReview *review, double *slowest_free, double *slowest_other,
                             GError **error) {
  RsPeriod span = rs_result_get_occupancy(rs_review_get_result(review))->span;
  gint64 since = g_get_monotonic_time();
  g_auto(RsClock) clock = {0};
  if (!rs_clock_init(&clock, rs_review_get_result(review), error))
    return FALSE;
  for (gint64 i = 0; i < N_QUERIES; i++) {
    /* Every other asks for a week, for which no room is free. */
    gint64 start =
        rs_floor_to(span.from + (span.to - span.from) * i / N_QUERIES, RS_DAY) + RS_DAY / 2;
    g_autofree char *from = NULL, *to = NULL;
    rs_clock_format(&clock, (RsAskedTime){{start, start + (i % 2 ? RS_WEEK : RS_HOUR)}}, &from,
                    &to);
    g_autoptr(RsFreeRooms) found =
        rs_free_rooms_find(review, &clock, &(RsFreeQuery){from, to, .max_rooms = 100}, NULL, error);
    if (!found)
      return FALSE;
    double *slowest = found->n_free ? slowest_free : slowest_other, seconds = take_seconds(&since);
    *slowest = MAX(*slowest, seconds);
  }
  return TRUE;
}

static gboolean time_all(RsResult *result, double checking, GError **error) {
  double slowest_free = 0, slowest_other = 0;
  g_autoptr(RsReview) review = rs_review_open(result, NULL, NULL, error);
  if (!review || !time_queries(review, &slowest_free, &slowest_other, error))
    return FALSE;
  gint64 since = g_get_monotonic_time();
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_autoptr(RsUsage) usage = rs_usage_count(timetable, NULL, error);
  if (usage)
    printf("{\"own_seconds\": %f, \"figures\": {\"free\": %f, \"other\": %f, \"usage\": %f}}\n",
           checking, slowest_free, slowest_other, take_seconds(&since));
  return usage != NULL;
}

int main(int argc, char **argv) {
  return run_after_check(argc, argv, time_all);
}
