#include "repair/scout.h"
#include "timetable/series.h"

static gboolean is_locked(const RsScout *scout, const RsDecision *own, char **why) {
  RsBooking booking = rs_finder_fetch(scout->review->finder, own->position, NULL);
  booking.start = own->time.from;
  const RsStanding standing = rs_permit_judge(scout->permit, &booking, own->home);
  if (standing.is_locked && why)
    *why = rs_unresolved_explain(scout->review->result,
                                 &(RsUnresolved){own->position, standing.lock}, &booking);
  return standing.is_locked;
}

GArray *rs_scout_list_party(const RsScout *scout, const RsDecision *own, RsAction action,
                            gboolean alone, GError **error) {
  const RsRepairOptions *options = scout->options;
  const RsDecision asked = {action, .is_alone = alone != FALSE,
                            .has_first_day = options->has_first_day != FALSE,
                            .first_day = options->first_day};
  return rs_review_list_going_along(scout->review, &asked, own, error);
}

gboolean rs_scout_can_decide(const RsScout *scout, RsDecision decision) {
  decision.is_alone = scout->query->alone != FALSE;
  decision.has_first_day = scout->options->has_first_day != FALSE;
  decision.first_day = scout->options->first_day;
  g_autoptr(RsArray) step = rs_review_prepare(scout->review, &decision, 1, NULL);
  return step != NULL;
}

static gboolean suggest(const RsScout *scout, guint64 position, RsSuggestions *suggestions,
                        GError **error) {
  RsReview *review = scout->review;
  RsDecision own = rs_review_look_up(review, position);
  const gboolean is_person = (own.flags & RS_BOOKING_PERSON) != 0;
  suggestions->can_remove = rs_review_choose_copy(review, position) != RS_NONE;
  if (!rs_permit_check(scout->permit, error))
    return FALSE;
  if (is_person) {
    const GArray *rooms = rs_siblings_list_rooms(review->ledger->siblings, position, error);
    if (!rooms || !rooms->len)
      return rooms != NULL;
    own = rs_review_look_up(review, g_array_index(rooms, RsDecision, 0).position);
  }
  return own.removed || is_locked(scout, &own, &suggestions->lock) ||
         ((is_person || rs_scout_find_rooms(scout, &own, suggestions, error)) &&
          rs_scout_find_times(scout, &own, suggestions->times, error));
}

static void clear_free_room(gpointer data) {
  RsFreeRoom *room = data;
  g_free(room->name);
  g_free(room->type);
}

static void clear_chain(gpointer data) {
  RsChain *chain = data;
  g_array_unref(chain->moves);
  g_free(chain->words);
}

RsSuggestions *rs_review_suggest(RsReview *review, guint64 position, const RsSuggestQuery *query,
                                 GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsSuggestions) suggestions = g_new0(RsSuggestions, 1);
  suggestions->rooms = g_array_new(FALSE, FALSE, sizeof(RsFreeRoom));
  g_array_set_clear_func(suggestions->rooms, clear_free_room);
  suggestions->chains = g_array_new(FALSE, FALSE, sizeof(RsChain));
  g_array_set_clear_func(suggestions->chains, clear_chain);
  suggestions->times = g_array_new(FALSE, FALSE, sizeof(RsPeriod));
  const RsRepairOptions defaults = {0}, *options = query->options ? query->options : &defaults;
  g_autoptr(RsPermit) permit = rs_permit_new(review, options);
  g_autoptr(RsSlots) later = rs_slots_new(review->occupancy, &review->decided->overlay);
  g_autoptr(RsSlots) earlier = rs_slots_new(review->occupancy, &review->decided->overlay);
  g_autoptr(RsGaps) later_gaps = rs_gaps_new(later, rs_result_get_scratch(review->result));
  g_autoptr(RsGaps) earlier_gaps = rs_gaps_new(earlier, rs_result_get_scratch(review->result));
  const RsScout scout = {review, query, options, permit, {later_gaps, earlier_gaps}};
  return suggest(&scout, position, suggestions, error) && rs_permit_check(permit, error)
             ? g_steal_pointer(&suggestions)
             : NULL;
}

void rs_suggestions_free(RsSuggestions *suggestions) {
  g_array_unref(suggestions->rooms);
  g_array_unref(suggestions->chains);
  g_array_unref(suggestions->times);
  g_free(suggestions->lock);
  g_free(suggestions);
}
