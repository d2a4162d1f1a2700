#include "repair/suggest.h"

#include "base/line.h"
#include "table/values/days.h"
#include "timetable/gaps.h"
#include "timetable/review/review-private.h"

/* Another time is looked for this far on both sides. */
#define HORIZON (366 * RS_DAY)

/* Goes through the rooms in one direction. */
typedef struct {
  RsSlots *slots;
  RsGaps *gaps;
  RsStoreReader *kinds;
} Scout;

static Scout scout_new(RsReview *review, guint64 left_out) {
  Scout scout = {rs_slots_new(review->occupancy, &review->decided->overlay)};
  scout.slots->left_out = left_out;
  scout.gaps = rs_gaps_new(scout.slots, rs_result_get_scratch(review->result));
  scout.kinds = review->likeness.kinds ? rs_store_reader_new(review->likeness.kinds) : NULL;
  return scout;
}

static void scout_clear(Scout *scout) {
  g_clear_pointer(&scout->kinds, rs_store_reader_free);
  rs_gaps_free(scout->gaps);
  rs_slots_free(scout->slots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scout, scout_clear)

static gboolean read_kind(const Scout *scout, guint64 room, guint64 *kind, GError **error) {
  *kind = 0;
  return !scout->kinds || rs_store_read_into(scout->kinds, room, kind, sizeof *kind, error);
}

static gboolean find_rooms(RsReview *review, const RsDecision *decision, guint most,
                           RsSuggestions *suggestions, GError **error) {
  g_auto(Scout) later = scout_new(review, decision->position);
  g_auto(Scout) earlier = scout_new(review, decision->position);
  const RsPeriod slot = rs_decision_get_slot(decision, review->occupancy);
  const guint64 n_rooms = review->occupancy->n_rooms;
  guint64 wanted = 0;
  if (!read_kind(&later, decision->home, &wanted, error))
    return FALSE;
  guint64 n_turns = 2 * MAX(decision->room, n_rooms - 1 - decision->room);
  for (guint64 turn = 0; turn < n_turns && !suggestions->more_rooms; turn++) {
    const Scout *scout = turn % 2 ? &earlier : &later;
    guint64 room = turn % 2 ? decision->room - turn / 2 - 1 : decision->room + turn / 2 + 1;
    guint64 kind = 0;
    gboolean is_free = FALSE;
    if (room < n_rooms &&
        (!read_kind(scout, room, &kind, error) ||
         (kind == wanted && !rs_gaps_test(scout->gaps, room, slot, &is_free, error))))
      return FALSE;
    if (!is_free ||
        !rs_finder_check_change(review->finder, decision->position, room, decision->time, NULL))
      continue;
    suggestions->more_rooms = suggestions->rooms->len == most;
    if (suggestions->more_rooms)
      break;
    RsSpan name = rs_finder_get_room(review->finder, room).name;
    RsFreeRoom found = {room, rs_line_of(name, RS_MAX_NAME_CHARACTERS)};
    g_array_append_val(suggestions->rooms, found);
  }
  return TRUE;
}

typedef struct {
  RsPeriod slot, time;
  gint64 unit; /* of a shift */
  guint most;
  GArray *times;
} TimeSearch;

static gboolean offer_time(gpointer data, RsPeriod gap, gboolean outermost, GError **error) {
  const TimeSearch *search = data;
  gint64 least = -rs_floor_to(search->slot.from - gap.from, search->unit);
  gint64 most = rs_floor_to(gap.to - search->slot.to, search->unit);
  gint64 shift = CLAMP(0, least, most);
  if (!outermost || least > most || shift == 0)
    return TRUE;
  GArray *times = search->times;
  guint index = times->len;
  while (index &&
         ABS(g_array_index(times, RsPeriod, index - 1).from - search->time.from) >= ABS(shift))
    index--;
  RsPeriod time = {search->time.from + shift, search->time.to + shift};
  g_array_insert_val(times, index, time);
  g_array_set_size(times, MIN(times->len, search->most));
  return TRUE;
}

static gboolean find_times(RsReview *review, const RsDecision *decision, guint most, GArray *times,
                           GError **error) {
  g_auto(Scout) scout = scout_new(review, decision->position);
  TimeSearch search = {rs_decision_get_slot(decision, review->occupancy), decision->time,
                       decision->flags & RS_BOOKING_WHOLE_DAYS ? RS_DAY : 1, most, times};
  RsPeriod around = {search.slot.from - HORIZON, search.slot.to + HORIZON};
  if (!rs_gaps_visit(scout.gaps, decision->room, around, offer_time, &search, error))
    return FALSE;
  /* Not every time can be written: a file may have no column for the day of the end. */
  for (guint i = times->len; i-- > 0;)
    if (!rs_finder_check_change(review->finder, decision->position, decision->room,
                                g_array_index(times, RsPeriod, i), NULL))
      g_array_remove_index(times, i);
  return TRUE;
}

static void clear_free_room(gpointer data) {
  g_free(((RsFreeRoom *)data)->name);
}

RsSuggestions *rs_review_suggest(RsReview *review, guint64 position, const RsSuggestQuery *query,
                                 GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsSuggestions) suggestions = g_new0(RsSuggestions, 1);
  suggestions->rooms = g_array_new(FALSE, FALSE, sizeof(RsFreeRoom));
  g_array_set_clear_func(suggestions->rooms, clear_free_room);
  suggestions->chains = g_array_new(FALSE, FALSE, sizeof(RsChain));
  suggestions->times = g_array_new(FALSE, FALSE, sizeof(RsPeriod));
  RsDecision decision = rs_review_look_up(review, position);
  suggestions->can_remove = rs_review_choose_copy(review, position) != RS_NONE;
  if (!rs_finder_check(review->finder, error))
    return NULL;
  if (rs_decision_can_change(&decision) &&
      (!find_rooms(review, &decision, query->max_rooms, suggestions, error) ||
       !find_times(review, &decision, query->max_times, suggestions->times, error)))
    return NULL;
  return rs_finder_check(review->finder, error) ? g_steal_pointer(&suggestions) : NULL;
}

void rs_suggestions_free(RsSuggestions *suggestions) {
  g_array_unref(suggestions->rooms);
  g_array_unref(suggestions->chains);
  g_array_unref(suggestions->times);
  g_free(suggestions);
}
