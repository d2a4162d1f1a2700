#include "view/comparison.h"

#include "booking/when.h"
#include "reading/mapping.h"
#include "table/formats/ics/calendar.h"
#include "table/values/natural.h"
#include "view/schedule.h"

#include <glib/gi18n-lib.h>

#define MAX_BARS 1000
#define MAX_CELLS 1000

typedef struct {
  RsViewReader *reader;
  RsComparison *comparison;
  guint64 to_skip;
  guint max_others;
  const GArray *overfull; /* when a shared room has too many bookings; else NULL */
} Fetch;

static RsPeriod get_slot(const RsResult *result, guint64 room, const RsBooking *booking) {
  return rs_occupancy_widen(rs_result_get_occupancy(result), room,
                            (RsPeriod){booking->start, booking->end},
                            rs_slot_flags_of(booking->flags));
}

static gboolean do_meet(RsPeriod a, RsPeriod b) {
  return a.from < b.to && b.from < a.to;
}

/* Whether both hold their room at some time in one of these RsPeriod. */
static gboolean meet_in(const RsResult *result, guint64 room, const GArray *periods,
                        const RsBooking *a, const RsBooking *b) {
  RsPeriod both = {MAX(a->start, b->start),
                   MIN(a->end + rs_period_get_gap(result, room, a->flags),
                       b->end + rs_period_get_gap(result, room, b->flags))};
  for (guint i = 0; i < periods->len; i++)
    if (do_meet(g_array_index(periods, RsPeriod, i), both))
      return TRUE;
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
  if (position == row->position ||
      !do_meet(get_slot(result, row->room, booking), get_slot(result, row->room, &row->booking)) ||
      (fetch->overfull && !meet_in(result, row->room, fetch->overfull, booking, &row->booking)))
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

static void add_others(Fetch *fetch) {
  const RsShownRow *row = fetch->comparison->row;
  const RsResult *result = rs_view_reader_get_result(fetch->reader);
  gint64 reach = rs_period_get_gap(result, row->room, 0) +
                 (row->booking.flags & RS_BOOKING_OPEN_END ? RS_DAY : 0);
  RsPeriod period = {row->booking.start - reach, get_slot(result, row->room, &row->booking).to};
  g_autoptr(RsSchedule) shared = fetch_shared_room(fetch->reader, row, period);
  fetch->overfull = shared ? shared->overlaps : NULL;
  rs_period_visit(fetch->reader, row->room, period, add_other, fetch);
}

/* The room and the times are already in sight, so their cells come last. So does an event's
 * UID, which means nothing to a person. */
typedef enum { TELLS_WHO, TELLS_WHICH, TELLS_MORE, TELLS_WHERE_OR_WHEN, N_TELLINGS } Telling;

static Telling classify_cell(const RsViewReader *reader, guint cell) {
  GPtrArray *sources = rs_result_get_sources(rs_view_reader_get_result(reader));
  Telling telling = TELLS_MORE;
  for (guint file = 0; file < sources->len; file++) {
    int column = rs_view_find_own_column(reader, file, cell);
    if (column < 0)
      continue;
    RsRole role = rs_mapping_get_role(sources->pdata[file], column);
    if (role == RS_ROLE_GUEST)
      return TELLS_WHO;
    if (role <= RS_ROLE_ALL_DAY ||
        (column == RS_ICS_COLUMN_UID && rs_calendar_of(rs_source_get_table(sources->pdata[file]))))
      telling = TELLS_WHERE_OR_WHEN;
    else if (rs_source_identifies_booking(sources->pdata[file], column))
      telling = TELLS_WHICH;
  }
  return telling;
}

static void mark_filled(GArray *filled, const RsShownRow *row) {
  g_array_set_size(filled, MAX(filled->len, g_strv_length(row->cells)));
  for (guint i = 0; row->cells[i]; i++)
    g_array_index(filled, guint8, i) |= rs_natural_trim(rs_span_of(row->cells[i])).length > 0;
}

static GArray *choose_cells(const RsViewReader *reader, const RsComparison *comparison) {
  g_autoptr(GArray) filled = g_array_new(FALSE, TRUE, sizeof(guint8));
  mark_filled(filled, comparison->row);
  for (guint i = 0; i < comparison->others->len; i++)
    mark_filled(filled, comparison->others->pdata[i]);
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(guint));
  guint ends[N_TELLINGS] = {0};
  for (guint i = 0; i < filled->len && cells->len < MAX_CELLS; i++) {
    if (!g_array_index(filled, guint8, i))
      continue;
    Telling telling = classify_cell(reader, i);
    g_array_insert_val(cells, ends[telling], i);
    for (; telling < N_TELLINGS; telling++)
      ends[telling]++;
  }
  return cells;
}

RsComparison *rs_comparison_fetch(RsViewReader *reader, guint64 position, guint64 skip,
                                  guint max_others) {
  RsBooking booking = rs_view_booking(reader, position);
  RsComparison *comparison = g_new0(RsComparison, 1);
  comparison->row = rs_shown_booking(reader, position, &booking, NULL);
  comparison->others = g_ptr_array_new_with_free_func((GDestroyNotify)rs_shown_row_free);
  comparison->skipped = skip;
  if (comparison->row->group != RS_NONE)
    add_others(&(Fetch){reader, comparison, skip, max_others});
  comparison->cells = choose_cells(reader, comparison);
  return comparison;
}

void rs_comparison_free(RsComparison *comparison) {
  rs_shown_row_free(comparison->row);
  g_ptr_array_unref(comparison->others);
  g_array_unref(comparison->cells);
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
