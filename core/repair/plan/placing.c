/* The gaps of all rooms and the bookings that ask for one are sorted together by start, kind by
 * kind. A sweep then knows, when it meets a booking, until when each room is free.
 *
 * Gaps that no booking fits, and bookings that fit no gap, are left out before the sort. If there
 * are more rooms than memory can follow, they are cut into districts: every booking tries its own,
 * then the one after, the one before, and so on. */
#include "repair/plan/placing.h"

#include "repair/plan/vacancies.h"
#include "timetable/common.h"
#include "timetable/gaps.h"

#define MAX_REFUSALS 1024 /* for one booking, before it is left where it is */
#define MAX_BUCKETS 262144
#define GROUP_BYTES 12 /* of a key: the kind and the district */

typedef enum { GAP, ENDLESS_GAP, REQUEST } EventKind;

typedef struct {
  RsSlot slot; /* of a gap, only its period and room */
  EventKind kind;
  gboolean has_wish;
  RsWish wish; /* else it is not stored */
} Event;

struct RsPlacing {
  RsResult *result;
  const RsOccupancy *occupancy;
  RsOverlay *overlay;
  RsStoreReader *kinds;
  RsProgress *progress;
  RsStore *requests;
  RsFinder *checker;
  RsPermit *permit;
  /* A request is as long as it would be in this room, which has the shortest changeover. The gaps
   * of other rooms end earlier by the difference. */
  guint64 quickest;
  guint64 district_size, n_districts;

  /* For each bucket of time: the earliest end of a request that starts in it or later, and the
   * latest end of a gap that starts in it or earlier. */
  gint64 *earliest_ends, *latest_ends;
  guint n_buckets, shift;

  RsSortStream *events;
  const RsSlots *slots; /* while gaps are listed, and their room */
  guint64 room;
  gint64 delay;
};

static guint64 find_quickest_room(const RsOccupancy *occupancy) {
  const RsGapRun *runs = (const RsGapRun *)occupancy->gaps->data, *least = runs;
  for (guint i = 1; i < occupancy->gaps->len && runs[i].first_room < occupancy->n_rooms; i++)
    least = runs[i].gap < least->gap ? &runs[i] : least;
  return least->first_room;
}

RsPlacing *rs_placing_new(RsPlanDraft *draft, gboolean checks) {
  RsResult *result = draft->review->result;
  const RsOccupancy *occupancy = draft->review->occupancy;
  RsPlacing *placing = g_new0(RsPlacing, 1);
  *placing = (RsPlacing){result,
                         occupancy,
                         &draft->overlay,
                         draft->kinds ? rs_store_reader_new(draft->kinds) : NULL,
                         draft->progress,
                         rs_resolve_store_new(result),
                         checks ? draft->review->finder : NULL,
                         draft->permit,
                         find_quickest_room(occupancy)};
  gsize memory = rs_resolve_get_memory(result);
  placing->district_size = CLAMP(memory / 5 * 2 / RS_VACANCY_BYTES, 1, G_MAXINT);
  placing->n_districts = (occupancy->n_rooms - 1) / placing->district_size + 1;
  placing->n_buckets = (guint)CLAMP(MIN(occupancy->n_bookings, memory / 256), 2, MAX_BUCKETS);
  while ((occupancy->span.to - occupancy->span.from) >> placing->shift >= placing->n_buckets)
    placing->shift++;
  placing->earliest_ends = g_new(gint64, placing->n_buckets);
  placing->latest_ends = g_new(gint64, placing->n_buckets);
  for (guint i = 0; i < placing->n_buckets; i++) {
    placing->earliest_ends[i] = G_MAXINT64;
    placing->latest_ends[i] = G_MININT64;
  }
  return placing;
}

void rs_placing_free(RsPlacing *placing) {
  g_clear_pointer(&placing->events, rs_sort_stream_free);
  g_clear_pointer(&placing->kinds, rs_store_reader_free);
  rs_store_discard(placing->requests);
  g_free(placing->earliest_ends);
  g_free(placing->latest_ends);
  g_free(placing);
}

static inline gint64 get_bucket(const RsPlacing *placing, gint64 time) {
  gint64 bucket = MAX(time - placing->occupancy->span.from, 0) >> placing->shift;
  return MIN(bucket, placing->n_buckets - 1);
}

static RsPeriod refit(const RsPlacing *placing, const RsSlot *slot, guint64 old, guint64 new) {
  RsPeriod booked =
      rs_occupancy_narrow(placing->occupancy, old, (RsPeriod){slot->from, slot->to}, slot->flags);
  return rs_occupancy_widen(placing->occupancy, new, booked, slot->flags);
}

static gsize measure(const Event *event) {
  return event->has_wish ? sizeof *event : offsetof(Event, wish);
}

gboolean rs_placing_ask(RsPlacing *placing, const RsSlot *slot, GError **error) {
  const RsPeriod period = refit(placing, slot, slot->room, placing->quickest);
  Event event = {{period.from, period.to, slot->position, slot->room, slot->flags},
                 REQUEST,
                 rs_permit_is_choosy(placing->permit) || slot->flags & RS_SLOT_PART};
  if (event.has_wish)
    event.wish = rs_permit_read_wish(placing->permit, slot->position);
  gint64 *earliest = &placing->earliest_ends[get_bucket(placing, period.from)];
  *earliest = MIN(*earliest, period.to);
  return rs_store_append(placing->requests, &event, measure(&event), error);
}

static gboolean push(RsPlacing *placing, const Event *event, guint64 district, GError **error) {
  char key[GROUP_BYTES + sizeof(guint64)] = {0};
  if (placing->kinds &&
      !rs_store_read_into(placing->kinds, event->slot.room, key, sizeof(guint64), error))
    return FALSE;
  rs_store_be64(key + sizeof(guint64), district << 32);
  rs_store_be64(key + GROUP_BYTES, (guint64)(event->slot.from + RS_FOREVER) << 2 | event->kind);
  return rs_sort_stream_push(placing->events, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)event, measure(event)}, error);
}

static gboolean push_gap(gpointer data, RsPeriod gap, gboolean outermost, GError **error) {
  RsPlacing *placing = data;
  gint64 bucket = get_bucket(placing, gap.from);
  gap.to -= placing->delay;
  if (G_LIKELY(placing->earliest_ends[bucket] > gap.to))
    return TRUE;
  placing->latest_ends[bucket] = MAX(placing->latest_ends[bucket], gap.to);
  Event event = {{gap.from, gap.to, .room = placing->room},
                 placing->slots->capacity == RS_SHARED_BY_ANY ? ENDLESS_GAP : GAP};
  return push(placing, &event, placing->room / placing->district_size, error);
}

static gboolean push_gaps(RsPlacing *placing, GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(placing->occupancy, placing->overlay);
  g_autoptr(RsGaps) gaps = rs_gaps_new(slots, rs_result_get_scratch(placing->result));
  placing->slots = slots;
  for (placing->room = 0; placing->room < placing->occupancy->n_rooms; placing->room++) {
    placing->delay = rs_occupancy_get_gap(placing->occupancy, placing->room) -
                     rs_occupancy_get_gap(placing->occupancy, placing->quickest);
    if (!rs_check_now_and_then(placing->progress, placing->room, error) ||
        !rs_gaps_visit(gaps, placing->room, RS_ALL_TIME, push_gap, placing, error))
      return FALSE;
  }
  for (guint i = 1; i < placing->n_buckets; i++)
    placing->latest_ends[i] = MAX(placing->latest_ends[i], placing->latest_ends[i - 1]);
  return TRUE;
}

/* On turn 0 a request goes to its own district; then to those after and before it, in a ring. */
static gboolean push_requests(RsPlacing *placing, guint64 turn, guint64 *count, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(placing->requests);
  guint64 ahead = turn % 2 ? turn / 2 + 1 : placing->n_districts - turn / 2;
  for (guint64 i = 0; i < rs_store_get_count(placing->requests); i++) {
    RsSpan stored;
    if (!rs_store_read(reader, i, &stored, error) ||
        !rs_check_now_and_then(placing->progress, i, error))
      return FALSE;
    Event event;
    memcpy(&event, stored.data, stored.length);
    if (placing->latest_ends[get_bucket(placing, event.slot.from)] < event.slot.to ||
        rs_marks_get(&placing->overlay->gone, event.slot.position))
      continue;
    ++*count;
    guint64 own = event.slot.room / placing->district_size;
    if (!push(placing, &event, (own + ahead) % placing->n_districts, error))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  RsVacancies *vacancies;
  RsQueue rests; /* what a booking leaves of a gap: when it starts, its room and its end */
  guint64 first_room, n_rooms; /* of the district */
  RsStore *moved;
} Sweep;

static gboolean open_rests(Sweep *sweep, gint64 now, GError **error) {
  for (RsQueueItem rest; sweep->rests.least <= now;) {
    if (!rs_queue_pop(&sweep->rests, &rest, error))
      return FALSE;
    rs_vacancies_add(sweep->vacancies, (guint)rest.first, rest.key, (gint64)rest.second, FALSE);
  }
  return TRUE;
}

static gboolean takes(const RsPlacing *placing, const Event *request, guint64 room) {
  const RsSlot *slot = &request->slot;
  if (room == slot->room ||
      (request->has_wish && !rs_permit_admits(placing->permit, &request->wish, room)))
    return FALSE;
  if (!placing->checker)
    return TRUE;
  RsPeriod time = rs_occupancy_narrow(placing->occupancy, placing->quickest,
                                      (RsPeriod){slot->from, slot->to}, slot->flags);
  return rs_finder_check_change(placing->checker, slot->position, room, time, NULL);
}

static guint find_room(const RsPlacing *placing, const Sweep *sweep, guint near,
                       const Event *request) {
  RsVacancySearch search = rs_vacancies_search(sweep->vacancies, near, request->slot.to);
  for (guint count = 0; count < MAX_REFUSALS; count++) {
    guint room = rs_vacancy_search_next(&search);
    if (room == RS_NO_VACANCY || takes(placing, request, sweep->first_room + room))
      return room;
  }
  return RS_NO_VACANCY;
}

static gboolean meet(RsPlacing *placing, Sweep *sweep, Event *event, GError **error) {
  RsSlot *slot = &event->slot;
  guint64 near = CLAMP(slot->room, sweep->first_room, sweep->first_room + sweep->n_rooms - 1);
  guint room = (guint)(near - sweep->first_room);
  if (!open_rests(sweep, slot->from, error))
    return FALSE;
  if (event->kind != REQUEST) {
    rs_vacancies_add(sweep->vacancies, room, slot->from, slot->to, event->kind == ENDLESS_GAP);
    return TRUE;
  }
  room = find_room(placing, sweep, room, event);
  if (room == RS_NO_VACANCY)
    return TRUE;
  gboolean endless = FALSE;
  gint64 until = rs_vacancies_take(sweep->vacancies, room, &endless);
  slot->room = sweep->first_room + room;
  const RsPeriod period = refit(placing, slot, placing->quickest, slot->room);
  if (endless)
    rs_vacancies_add(sweep->vacancies, room, slot->from, until, TRUE);
  else if (until > period.to &&
           !rs_queue_push(&sweep->rests, (RsQueueItem){period.to, room, (guint64)until}, error))
    return FALSE;
  rs_marks_set(&placing->overlay->gone, slot->position);
  *slot =
      (RsSlot){period.from, period.to, slot->position, slot->room, slot->flags | RS_SLOT_ARRIVED};
  return rs_store_append(sweep->moved, slot, sizeof *slot, error);
}

static gboolean sweep_events(RsPlacing *placing, Sweep *sweep, GError **error) {
  char group[GROUP_BYTES] = {0};
  const RsRecord *record = NULL;
  for (guint64 i = 0; rs_sort_stream_pull(placing->events, &record, error); i++) {
    if (!record)
      return TRUE;
    if (i == 0 || memcmp(group, record->key, sizeof group) != 0) {
      if (!open_rests(sweep, RS_FOREVER, error))
        break;
      rs_vacancies_reset(sweep->vacancies);
      memcpy(group, record->key, sizeof group);
      sweep->first_room =
          (rs_load_be64(record->key + sizeof(guint64)) >> 32) * placing->district_size;
      sweep->n_rooms = MIN(placing->district_size, placing->occupancy->n_rooms - sweep->first_room);
    }
    Event event;
    memcpy(&event, rs_record_value(record).data, record->value_length);
    if (!meet(placing, sweep, &event, error) || !rs_check_now_and_then(placing->progress, i, error))
      break;
  }
  return FALSE;
}

static gboolean match(RsPlacing *placing, RsStore *moved, GError **error) {
  g_autoptr(RsVacancies) vacancies =
      rs_vacancies_new((guint)MIN(placing->district_size, placing->occupancy->n_rooms));
  Sweep sweep = {vacancies, .moved = moved};
  rs_queue_init(&sweep.rests, rs_result_get_scratch(placing->result),
                rs_resolve_get_memory(placing->result) / 32);
  gboolean swept =
      rs_sort_stream_finish(placing->events, error) && sweep_events(placing, &sweep, error);
  rs_queue_clear(&sweep.rests);
  return swept;
}

static gboolean take_turn(RsPlacing *placing, guint64 turn, guint64 *n_asking, guint64 *n_moved,
                          GError **error) {
  g_autoptr(RsPassingStore) moved = rs_resolve_store_new(placing->result);
  placing->events = rs_resolve_sort_new(placing->result, 0, 0);
  if (!push_gaps(placing, error) || !push_requests(placing, turn, n_asking, error) ||
      (*n_asking && !match(placing, moved, error)))
    return FALSE;
  g_clear_pointer(&placing->events, rs_sort_stream_free);
  guint64 count = rs_store_get_count(moved);
  *n_moved += count;
  *n_asking -= count;
  return !count || rs_overlay_add_arrivals(placing->overlay, placing->result, moved, error);
}

gboolean rs_placing_run(RsPlacing *placing, guint64 *n_moved, GError **error) {
  for (guint i = placing->n_buckets - 1; i > 0; i--)
    placing->earliest_ends[i - 1] = MIN(placing->earliest_ends[i - 1], placing->earliest_ends[i]);
  guint64 n_asking = rs_store_get_count(placing->requests);
  for (guint64 turn = 0; n_asking && turn < placing->n_districts; turn++) {
    n_asking = 0;
    if (!take_turn(placing, turn, &n_asking, n_moved, error))
      return FALSE;
  }
  return TRUE;
}
