#include "resolve/advice.h"

RsAdvice rs_advice_ask(RsDecider *decider, guint64 position, RsSuggestQuery query) {
  return (RsAdvice){rs_decider_get_review(decider), position, query,
                    rs_repair_options_copy(rs_decider_get_options(decider))};
}

gboolean rs_advice_read(gpointer advice, RsViewReader *reader, RsProgress *progress,
                        GError **error) {
  RsAdvice *self = advice;
  if (!rs_review_get_decision(self->review, self->position, &self->decision, error))
    return FALSE;
  const guint64 held = self->decision.flags & RS_BOOKING_PERSON
                           ? rs_view_find_room_booking(reader, self->position)
                           : RS_NONE;
  self->changed = self->decision;
  if (held != RS_NONE && !rs_review_get_decision(self->review, held, &self->changed, error))
    return FALSE;
  self->query.options = &self->options;
  self->comparison = rs_comparison_fetch(reader, self->position, 0, 0);
  if (self->comparison)
    self->suggestions = rs_review_suggest(self->review, self->position, &self->query, error);
  return self->suggestions != NULL;
}

void rs_advice_clear(gpointer advice) {
  RsAdvice *self = advice;
  g_clear_pointer(&self->suggestions, rs_suggestions_free);
  g_clear_pointer(&self->comparison, rs_comparison_free);
  rs_repair_options_clear(&self->options);
  *self = (RsAdvice){0};
}

void rs_advice_take(RsAdvice *advice, RsAdvice *answer) {
  rs_advice_clear(advice);
  *advice = *answer;
  *answer = (RsAdvice){0};
}

static RsDecision begin(const RsAdvice *advice, RsAction action) {
  return (RsDecision){action, advice->changed.position, .is_alone = advice->query.alone != FALSE,
                      .has_first_day = advice->options.has_first_day != FALSE,
                      .first_day = advice->options.first_day};
}

RsDecision rs_advice_move(const RsAdvice *advice, guint64 room) {
  RsDecision decision = begin(advice, RS_ACTION_MOVE);
  decision.room = room;
  return decision;
}

RsDecision rs_advice_retime(const RsAdvice *advice, RsPeriod time) {
  RsDecision decision = begin(advice, RS_ACTION_RETIME);
  decision.time = time;
  return decision;
}

/* A room may be held for longer than its people are. */
RsBooking rs_advice_get_times(const RsAdvice *advice) {
  return rs_result_retime(rs_review_get_result(advice->review), &advice->comparison->row->booking,
                          advice->changed.time);
}
