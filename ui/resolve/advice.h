/* All that is told about one booking's ways out of a conflict. It is the request of a task. */
#pragma once

#include "repair/suggest.h"
#include "resolve/decider.h"
#include "view/comparison.h"

typedef struct {
  RsReview *review;
  guint64 position;
  RsSuggestQuery query;
  RsRepairOptions options;

  RsDecision decision;
  RsDecision changed; /* the same; but of a person, the booking of the room, if there is one */
  RsSuggestions *suggestions;
  RsComparison *comparison;
} RsAdvice;

/* Under the decider's options. */
RsAdvice rs_advice_ask(RsDecider *decider, guint64 position, RsSuggestQuery query);
gboolean rs_advice_read(gpointer advice, RsViewReader *reader, RsProgress *progress,
                        GError **error);
void rs_advice_clear(gpointer advice);
/* Leaves `answer` empty. */
void rs_advice_take(RsAdvice *advice, RsAdvice *answer);

/* Each is for the meetings that the advice was asked for. */
RsDecision rs_advice_move(const RsAdvice *advice, guint64 room);
RsDecision rs_advice_retime(const RsAdvice *advice, RsPeriod time);
/* Of the booking that would change. */
RsBooking rs_advice_get_times(const RsAdvice *advice);
