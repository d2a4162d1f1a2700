/* What the parts of a suggestion share. The review's lock is held. */
#pragma once

#include "repair/permit.h"
#include "repair/suggest.h"
#include "timetable/gaps.h"
#include "timetable/review/review-private.h"

typedef struct {
  RsReview *review;
  const RsSuggestQuery *query;
  const RsRepairOptions *options;
  RsPermit *permit;
  RsGaps *gaps[2]; /* one for the rooms after a booking's own, and one for those before it */
} RsScout;

/* Of RsDecision, as they stand: those that would change with `own`. That is in its own room for a
 * move, and in all of its row's for a new time. */
GArray *rs_scout_list_party(const RsScout *scout, const RsDecision *own, RsAction action,
                            gboolean alone, GError **error);
/* Whether the review would take such a move or new time. */
gboolean rs_scout_can_decide(const RsScout *scout, RsDecision decision);

gboolean rs_scout_find_rooms(const RsScout *scout, const RsDecision *own,
                             RsSuggestions *suggestions, GError **error);
gboolean rs_scout_find_times(const RsScout *scout, const RsDecision *own, GArray *times,
                             GError **error);
