#include "view/comparison.h"

#include "booking/when.h"
#include "view/schedule.h"

#include <glib/gi18n-lib.h>

#define MAX_BARS 1000

typedef struct {
  RsViewReader *reader;
  RsComparison *comparison;
  guint64 to_skip;
  guint max_others;
  const GArray *overfull; /* when a shared room has too many bookings; else NULL */
} Fetch;

static gboolean runs_into(const RsResult *result, const RsBooking *a, const RsBooking *b) {
  return b->start < a->end + rs_period_get_gap(result, a->flags);
}

gboolean rs_comparison_meet_in(const RsResult *result, const GArray *periods, const RsBooking *a,
                               const RsBooking *b) {
  gint64 from = MAX(a->start, b->start);
  gint64 to = MIN(a->end + rs_period_get_gap(result, a->flags),
                  b->end + rs_period_get_gap(result, b->flags));
  for (guint i = 0; i < periods->len; i++) {
    RsPeriod period = g_array_index(periods, RsPeriod, i);
    if (period.from < to && from < period.to)
      return TRUE;
  }
  return FALSE;
}

/* NULL for an ordinary room; also for one so full that every overlap may as well be shown. */
static RsSchedule *fetch_shared_room(RsViewReader *reader, const RsShownRow *row, RsPeriod period) {
  const RsRules *rules = rs_result_get_rules(rs_view_reader_get_result(reader));
  if (rs_rules_get_capacity(rules, rs_span_of(row->room_key)) == 1)
    return NULL;
  g_autoptr(RsSchedule) schedule = rs_schedule_read(reader, row->room, period, MAX_BARS);
  return !schedule->crowded && !schedule->more_running ? g_steal_pointer(&schedule) : NULL;
}

static gboolean add_other(gpointer data, guint64 position, const RsBooking *booking) {
  Fetch *fetch = data;
  RsComparison *comparison = fetch->comparison;
  const RsShownRow *row = comparison->row;
  const RsResult *result = rs_view_reader_get_result(fetch->reader);
  if (position == row->position || !runs_into(result, booking, &row->booking) ||
      (fetch->overfull && !rs_comparison_meet_in(result, fetch->overfull, booking, &row->booking)))
    return TRUE;
  g_autoptr(RsShownRow) other = rs_shown_booking(fetch->reader, position, booking, row);
  if (other->group != row->group)
    return TRUE;
  if (fetch->to_skip > 0)
    fetch->to_skip--;
  else if (comparison->others->len < fetch->max_others)
    g_ptr_array_add(comparison->others, g_steal_pointer(&other));
  else
    comparison->has_more = TRUE;
  return !comparison->has_more;
}

RsComparison *rs_comparison_fetch(RsViewReader *reader, guint64 position, guint64 skip,
                                  guint max_others) {
  RsBooking booking = rs_view_booking(reader, position);
  RsComparison *comparison = g_new0(RsComparison, 1);
  comparison->row = rs_shown_booking(reader, position, &booking, NULL);
  comparison->others = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_row_free);
  comparison->skipped = skip;
  if (comparison->row->group == RS_NONE)
    return comparison;

  const RsResult *result = rs_view_reader_get_result(reader);
  RsPeriod period = {booking.start - rs_period_get_gap(result, 0),
                     booking.end + rs_period_get_gap(result, booking.flags)};
  g_autoptr(RsSchedule) shared = fetch_shared_room(reader, comparison->row, period);
  Fetch fetch = {reader, comparison, skip, max_others, shared ? shared->overlaps : NULL};
  rs_period_visit(reader, comparison->row->room, period, add_other, &fetch);
  return comparison;
}

void rs_comparison_free(RsComparison *comparison) {
  rs_shown_row_free(comparison->row);
  g_ptr_array_unref(comparison->others);
  g_free(comparison);
}

char *rs_comparison_describe(const RsBooking *a, const RsBooking *b) {
  gint64 overlap = MIN(a->end, b->end) - MAX(a->start, b->start);
  if (overlap == 0)
    return g_strdup(_("No time in between"));
  g_autofree char *length = rs_when_length(ABS(overlap), a->flags & b->flags);
  if (overlap < 0)
    /* Translators: a length of time. */
    return g_strdup_printf(_("Only %s apart"), length);
  /* Translators: a length of time. */
  return g_strdup_printf(_("Overlaps by %s"), length);
}
