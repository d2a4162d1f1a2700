#include "timetable/timetable-private.h"

#include "timetable/common.h"
#include "timetable/locate.h"

RsSweptLists *rs_swept_lists_new(const RsResult *result) {
  RsSweptLists *lists = g_atomic_rc_box_new(RsSweptLists);
  *lists = (RsSweptLists){rs_resolve_store_new(result), rs_resolve_store_new(result),
                          rs_resolve_store_new(result)};
  return lists;
}

static void clear_lists(gpointer data) {
  const RsSweptLists *lists = data;
  rs_store_discard(lists->members);
  rs_store_discard(lists->overlaps);
  rs_store_discard(lists->groups);
}

RsTimetable *rs_timetable_new(RsResult *result) {
  RsTimetable *timetable = g_atomic_rc_box_new0(RsTimetable);
  timetable->result = rs_result_ref(result);
  rs_lock_init(&timetable->long_run_lock);
  timetable->decisions = rs_resolve_array_new(result, sizeof(RsDecision));
  timetable->gone = rs_resolve_array_new(result, sizeof(guint64));
  timetable->arrivals = rs_resolve_array_new(result, sizeof(RsArrival));
  timetable->parts = rs_resolve_array_new(result, sizeof(RsDecision));
  timetable->rooms = rs_resolve_array_new(result, sizeof(RsSweptRoom));
  return timetable;
}

RsTimetable *rs_timetable_ref(RsTimetable *timetable) {
  return g_atomic_rc_box_acquire(timetable);
}

static void clear(gpointer data) {
  RsTimetable *timetable = data;
  if (timetable->lists)
    g_atomic_rc_box_release_full(timetable->lists, clear_lists);
  rs_array_unref(timetable->rooms);
  rs_array_unref(timetable->parts);
  rs_array_unref(timetable->arrivals);
  rs_array_unref(timetable->gone);
  rs_array_unref(timetable->decisions);
  g_free(timetable->long_run.marks);
  rs_lock_clear(&timetable->long_run_lock);
  rs_result_unref(timetable->result);
}

void rs_timetable_unref(RsTimetable *timetable) {
  g_atomic_rc_box_release_full(timetable, clear);
}

RsResult *rs_timetable_get_result(const RsTimetable *timetable) {
  return timetable->result;
}

gboolean rs_timetable_has_decisions(const RsTimetable *timetable) {
  return timetable->decisions->len > 0;
}

RsCounts rs_timetable_get_counts(const RsTimetable *timetable) {
  return rs_timetable_has_decisions(timetable) ? timetable->counts
                                               : rs_result_get_counts(timetable->result);
}

RsDecidedCounts rs_timetable_count_decided(const RsTimetable *timetable) {
  return timetable->decided;
}

const RsDecision *rs_timetable_find_decision(const RsTimetable *timetable, guint64 position) {
  return rs_decisions_find(timetable->decisions, position);
}

guint64 rs_timetable_find_caused(const RsTimetable *timetable, guint64 nth) {
  for (guint i = 0; i < timetable->arrivals->len; i++) {
    const RsArrival *arrival = rs_timetable_get_arrival(timetable, i);
    if (arrival->leads_a_group && nth-- == 0)
      return arrival->decision.position;
  }
  return RS_NONE;
}

/* Searches */

typedef struct {
  const RsTimetable *timetable;
  guint64 index;
  guint64 room;
  gint64 start;
  RsSpliceKind kind;
} Sought;

static guint count_while(const RsArray *array, RsIsBeforeFunc is_before, Sought sought) {
  return (guint)rs_locate(0, array->len, RS_NONE, is_before, &sought);
}

static gboolean is_gone_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return *RS_ARRAY_AT(sought->timetable->gone, guint64, index) < sought->index;
}

guint rs_timetable_count_gone(const RsTimetable *timetable, guint64 before) {
  return count_while(timetable->gone, is_gone_before, (Sought){timetable, before});
}

static gboolean arrives_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  const RsDecision *decision = &rs_timetable_get_arrival(sought->timetable, index)->decision;
  if (decision->room != sought->room)
    return decision->room < sought->room;
  return decision->time.from != sought->start ? decision->time.from < sought->start
                                              : decision->position < sought->index;
}

guint rs_timetable_count_arrivals(const RsTimetable *timetable, guint64 room, gint64 start) {
  return count_while(timetable->arrivals, arrives_before, (Sought){timetable, 0, room, start});
}

guint rs_timetable_find_arrival(const RsTimetable *timetable, const RsDecision *decision) {
  return count_while(timetable->arrivals, arrives_before,
                     (Sought){timetable, decision->position, decision->room, decision->time.from});
}

static gboolean is_anchored_by(gpointer data, guint64 index) {
  const Sought *sought = data;
  return rs_timetable_get_arrival(sought->timetable, index)->anchor <= sought->index;
}

guint rs_timetable_count_anchored(const RsTimetable *timetable, guint64 position) {
  return count_while(timetable->arrivals, is_anchored_by, (Sought){timetable, position});
}

static gboolean part_is_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return RS_ARRAY_AT(sought->timetable->parts, RsDecision, index)->row < sought->index;
}

const RsDecision *rs_timetable_find_parts(const RsTimetable *timetable, RsRowId row, guint *count) {
  const guint64 n_parts = timetable->parts->len;
  guint64 first = rs_locate(0, n_parts, RS_NONE, part_is_before, &(Sought){timetable, row});
  *count = (guint)(rs_locate(first, n_parts, first, part_is_before, &(Sought){timetable, row + 1}) -
                   first);
  return *count ? rs_array_get(timetable->parts, first, *count) : NULL;
}

static const RsSweptRoom *find_last(RsIsBeforeFunc is_reached, Sought sought) {
  const RsArray *rooms = sought.timetable->rooms;
  guint count = count_while(rooms, is_reached, sought);
  return count ? RS_ARRAY_AT(rooms, RsSweptRoom, count - 1) : NULL;
}

static gboolean room_is_reached(gpointer data, guint64 index) {
  const Sought *sought = data;
  return RS_ARRAY_AT(sought->timetable->rooms, RsSweptRoom, index)->room <= sought->index;
}

const RsSweptRoom *rs_timetable_find_swept(const RsTimetable *timetable, guint64 room) {
  return find_last(room_is_reached, (Sought){timetable, room});
}

static gboolean splice_is_reached(gpointer data, guint64 index) {
  const Sought *sought = data;
  return RS_ARRAY_AT(sought->timetable->rooms, RsSweptRoom, index)->splices[sought->kind].first <=
         sought->index;
}

const RsSweptRoom *rs_timetable_find_splice(const RsTimetable *timetable, RsSpliceKind kind,
                                            guint64 index) {
  return find_last(splice_is_reached, (Sought){timetable, index, .kind = kind});
}

/* Ranks */

static guint64 rank_arrival(const RsTimetable *timetable, guint64 index) {
  guint64 anchor = rs_timetable_get_arrival(timetable, index)->anchor;
  return anchor - rs_timetable_count_gone(timetable, anchor) + index;
}

guint64 rs_timetable_get_rank(const RsTimetable *timetable, guint64 position) {
  const RsDecision *decision = rs_timetable_find_decision(timetable, position);
  if (decision && rs_decision_arrives(decision))
    return rank_arrival(timetable, rs_timetable_find_arrival(timetable, decision));
  return position - rs_timetable_count_gone(timetable, position) +
         rs_timetable_count_anchored(timetable, position);
}

static gboolean ranks_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return rank_arrival(sought->timetable, index) < sought->index;
}

static gboolean is_gone_before_stayer(gpointer data, guint64 index) {
  const Sought *sought = data;
  return *RS_ARRAY_AT(sought->timetable->gone, guint64, index) - index <= sought->index;
}

guint64 rs_timetable_get_position(const RsTimetable *timetable, guint64 rank) {
  guint arrived = count_while(timetable->arrivals, ranks_before, (Sought){timetable, rank});
  if (arrived < timetable->arrivals->len && rank_arrival(timetable, arrived) == rank)
    return rs_timetable_get_arrival(timetable, arrived)->decision.position;
  guint64 stayed = rank - arrived;
  return stayed + count_while(timetable->gone, is_gone_before_stayer, (Sought){timetable, stayed});
}

guint64 rs_timetable_count_before(const RsTimetable *timetable, guint64 room, gint64 start,
                                  guint64 in_file) {
  return in_file - rs_timetable_count_gone(timetable, in_file) +
         rs_timetable_count_arrivals(timetable, room, start);
}
