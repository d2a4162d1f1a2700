/* Other times for a booking. Each room and person of each meeting that would change allows some
 * ranges of shifts; what all allow gives a time for each range, the one that is nearest. */
#include "repair/scout.h"
#include "table/values/undated.h"
#include "timetable/clock.h"
#include "timetable/series.h"

/* Another time is looked for this far on both sides; for a series, less far. */
#define HORIZON (366 * RS_DAY)
#define SERIES_HORIZON (7 * RS_DAY)
#define MAX_TRIED 64

/* Both ends belong to it. */
typedef struct {
  gint64 least, most;
} Shifts;

typedef struct {
  RsPeriod slot;
  GArray *allowed, *narrowed; /* of Shifts, rising */
  guint next;                 /* of `allowed` */
} Search;

static gboolean note_gap(gpointer data, RsPeriod gap, gboolean outermost, GError **error) {
  Search *search = data;
  const Shifts own = {gap.from - search->slot.from, gap.to - search->slot.to};
  for (; outermost && own.least <= own.most && search->next < search->allowed->len;
       search->next++) {
    const Shifts other = g_array_index(search->allowed, Shifts, search->next);
    const Shifts both = {MAX(own.least, other.least), MIN(own.most, other.most)};
    if (both.least <= both.most)
      g_array_append_val(search->narrowed, both);
    if (other.most > own.most)
      break;
  }
  return TRUE;
}

static gboolean narrow(const RsScout *scout, Search *search, const RsDecision *booking,
                       GError **error) {
  GArray *allowed = search->allowed;
  if (!allowed->len)
    return TRUE;
  search->slot = rs_decision_get_slot(booking, scout->review->occupancy);
  search->next = 0;
  const RsPeriod around = {search->slot.from + g_array_index(allowed, Shifts, 0).least,
                           search->slot.to + g_array_index(allowed, Shifts, allowed->len - 1).most};
  scout->gaps[0]->slots->left_out = booking->position;
  gboolean visited = rs_gaps_visit(scout->gaps[0], booking->room, around, note_gap, search, error);
  scout->gaps[0]->slots->left_out = RS_NONE;
  search->allowed = search->narrowed;
  search->narrowed = g_array_set_size(allowed, 0);
  return visited;
}

static gboolean narrow_for_people(const RsScout *scout, Search *search, guint64 position,
                                  GError **error) {
  const GArray *people = rs_siblings_list_people(scout->review->ledger->siblings, position, error);
  for (guint i = 0; people && i < people->len; i++) {
    const RsDecision *person = &g_array_index(people, RsDecision, i);
    const RsDecision *decided = rs_decision_table_find(scout->review->decided, person->position);
    if (!narrow(scout, search, decided ? decided : person, error))
      return FALSE;
  }
  return people != NULL;
}

/* Those of a timetable, or that the user has given. FALSE if the booking does not keep to any. */
static gboolean find_open_hours(const RsResult *result, RsPeriod local, guint flags,
                                RsOpenHours *open) {
  const RsClock clock = {rs_result_get_time_shape(result)};
  const RsRules *rules = rs_result_get_rules(result);
  if (flags & RS_BOOKING_WHOLE_DAYS ||
      (rs_time_shape_is_plain(clock.shape) && !rs_rules_get_open_hours(rules)))
    return FALSE;
  rs_clock_get_open_hours(&clock, rules, open);
  return rs_open_hours_count(open, local) == local.to - local.from;
}

/* Returns those of `allowed` with which the booking stays within the open hours; or NULL. */
static GArray *keep_to_open_hours(const RsScout *scout, const RsDecision *own, GArray *allowed) {
  RsFinder *finder = scout->review->finder;
  const gint32 offset = rs_finder_fetch(finder, own->position, NULL).start_offset;
  const RsPeriod local = {own->time.from + offset, own->time.to + offset};
  g_autofree RsOpenHours *open = g_new(RsOpenHours, 1);
  if (!allowed->len || !find_open_hours(scout->review->result, local, own->flags, open))
    return NULL;
  const RsZone *zone = rs_finder_get_clock(finder, own->position).zone;
  Search search = {own->time, allowed, g_array_new(FALSE, FALSE, sizeof(Shifts))};
  const gint64 first =
      rs_floor_to(local.from + g_array_index(allowed, Shifts, 0).least, RS_DAY) - RS_DAY;
  const gint64 last = local.to + g_array_index(allowed, Shifts, allowed->len - 1).most + RS_DAY;
  for (gint64 opened = first, now = first; now <= last; now += RS_MINUTE) {
    if (now + RS_MINUTE <= last && rs_open_hours_count(open, (RsPeriod){now, now + RS_MINUTE}))
      continue;
    const gint32 shift = zone && opened < now ? rs_zone_get_offset(zone, opened) : offset;
    note_gap(&search, (RsPeriod){opened - shift, now - shift}, TRUE, NULL);
    opened = now + RS_MINUTE;
  }
  return search.narrowed;
}

static gint64 get_unit(guint flags) {
  if (flags & RS_BOOKING_WHOLE_DAYS)
    return RS_DAY;
  return flags & RS_BOOKING_PERIODS ? RS_LESSON_SECONDS : 1;
}

/* What has no date stays within its week, or its one day. */
static Shifts find_limits(const RsScout *scout, const RsDecision *own, const GArray *party) {
  const gint32 offset = rs_finder_fetch(scout->review->finder, own->position, NULL).start_offset;
  const gint32 day = rs_day_of(own->time.from + offset);
  if (rs_day_is_undated(day)) {
    const gboolean is_alone = day == RS_UNDATED_ONE_DAY;
    const gint64 first = (day - (is_alone ? 0 : (gint64)rs_undated_from_day(day).weekday)) * RS_DAY;
    return (Shifts){first - own->time.from, first + (is_alone ? 1 : 7) * RS_DAY - own->time.to};
  }
  gint64 start = own->time.from, horizon = HORIZON;
  for (guint i = 0; i < party->len; i++) {
    const gint64 from = g_array_index(party, RsDecision, i).time.from;
    horizon = from == own->time.from ? horizon : SERIES_HORIZON;
    start = MIN(start, from);
  }
  const RsRepairOptions *options = scout->options;
  gint64 earliest = start + offset - horizon;
  if (options->has_now)
    earliest = MAX(earliest, own->flags & RS_BOOKING_WHOLE_DAYS
                                 ? rs_floor_to(options->now, RS_DAY)
                                 : -rs_floor_to(-options->now, 15 * RS_MINUTE));
  if (options->has_first_day)
    earliest = MAX(earliest, options->first_day * RS_DAY);
  const gint64 least = earliest - start - offset;
  return (Shifts){least, MAX(least, 0) + horizon};
}

static int compare_distances(gconstpointer a, gconstpointer b) {
  const gint64 first = *(const gint64 *)a, second = *(const gint64 *)b;
  return ABS(first) != ABS(second) ? RS_COMPARE(ABS(first), ABS(second))
                                   : RS_COMPARE(second, first);
}

static gboolean is_allowed(const GArray *allowed, gint64 shift) {
  for (guint i = 0; i < allowed->len; i++)
    if (g_array_index(allowed, Shifts, i).least <= shift &&
        shift <= g_array_index(allowed, Shifts, i).most)
      return TRUE;
  return FALSE;
}

/* A meeting that crosses a change of the clocks goes further or less far than the others. */
static gboolean suits_all(const RsScout *scout, const RsDecision *own, const GArray *party,
                          const GArray *allowed, RsPeriod time) {
  if (!(own->flags & RS_BOOKING_MEETING))
    return TRUE;
  const RsRowClock clock = rs_finder_get_clock(scout->review->finder, own->position);
  const RsPeriod shift = rs_row_clock_measure(clock, own->time, time);
  for (guint i = 0; clock.zone && i < party->len; i++) {
    const RsPeriod old = g_array_index(party, RsDecision, i).time;
    const RsPeriod new = rs_row_clock_shift(clock, old, shift);
    if (!is_allowed(allowed, new.from - old.from) || !is_allowed(allowed, new.to - old.to))
      return FALSE;
  }
  return TRUE;
}

static void offer(const RsScout *scout, const RsDecision *own, const GArray *party,
                  const GArray *allowed, GArray *times) {
  const gint64 unit = get_unit(own->flags);
  g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (guint i = 0; i < allowed->len; i++) {
    const gint64 least = -rs_floor_to(-g_array_index(allowed, Shifts, i).least, unit);
    const gint64 most = rs_floor_to(g_array_index(allowed, Shifts, i).most, unit);
    const gint64 shift = CLAMP(0, least, most);
    if (least <= most && shift)
      g_array_append_val(shifts, shift);
  }
  g_array_sort(shifts, compare_distances);
  /* Not every time can be written: a file may have no column for the day of the end. */
  for (guint i = 0; i < MIN(shifts->len, MAX_TRIED) && times->len < scout->query->max_times; i++) {
    const gint64 shift = g_array_index(shifts, gint64, i);
    const RsPeriod time = {own->time.from + shift, own->time.to + shift};
    if (suits_all(scout, own, party, allowed, time) &&
        rs_scout_can_decide(scout, (RsDecision){RS_ACTION_RETIME, own->position, .time = time}))
      g_array_append_val(times, time);
  }
}

gboolean rs_scout_find_times(const RsScout *scout, const RsDecision *own, GArray *times,
                             GError **error) {
  if (!scout->query->max_times)
    return TRUE;
  g_autoptr(GArray) party =
      rs_scout_list_party(scout, own, RS_ACTION_RETIME, scout->query->alone, error);
  if (!party)
    return FALSE;
  g_autoptr(GArray) allowed = g_array_new(FALSE, FALSE, sizeof(Shifts));
  g_autoptr(GArray) narrowed = g_array_new(FALSE, FALSE, sizeof(Shifts));
  const Shifts limits = find_limits(scout, own, party);
  Search search = {.allowed = g_array_append_vals(allowed, &limits, limits.least <= limits.most),
                   narrowed};
  for (guint i = 0; search.allowed->len && i < party->len; i++) {
    const RsDecision *booking = &g_array_index(party, RsDecision, i);
    if (!narrow(scout, &search, booking, error) ||
        !narrow_for_people(scout, &search, booking->position, error))
      return FALSE;
  }
  g_autoptr(GArray) while_open = keep_to_open_hours(scout, own, search.allowed);
  if (while_open)
    offer(scout, own, party, while_open, times);
  if (!times->len)
    offer(scout, own, party, search.allowed, times);
  return TRUE;
}
