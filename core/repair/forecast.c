/* What a decision would cause, before it is made. */
#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"
#include "repair/suggest.h"
#include "timetable/gaps.h"
#include "timetable/review/review-private.h"

#include <glib/gi18n-lib.h>

static char *word_warning(RsReview *review, guint64 room, guint64 first_met,
                          const RsForecast *forecast) {
  g_autofree char *name =
      rs_line_of(rs_finder_get_room(review->finder, room).name, RS_MAX_NAME_CHARACTERS);
  if (!forecast->n_conflicts)
    return forecast->in_doubt
               ? g_strdup_printf(_("A row that could not be checked might hold %s then."), name)
               : NULL;
  RsPeriod time = rs_review_look_up(review, first_met).time;
  RsBooking first = rs_finder_fetch(review->finder, first_met, NULL);
  first.start = time.from;
  first.end = time.to;
  g_autofree char *when = rs_when_span(&first);
  g_autofree char *who = rs_view_name_booking(rs_finder_get_reader(review->finder), &first.row);
  guint64 more = forecast->n_conflicts - 1;
  g_autofree char *count = rs_words_count(more);
  if (!more)
    /* Translators: a room, a guest and a time. */
    return g_strdup_printf(_("This would cause a conflict in %s with %s (%s)."), name, who, when);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "This would cause a conflict in %s with %s (%s) and %s other.",
                  "This would cause a conflict in %s with %s (%s) and %s others.", more),
      name, who, when, count);
}

static gboolean look_ahead(RsReview *review, const RsDecision *now, RsForecast *forecast,
                           GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(review->occupancy, &review->decided->overlay);
  g_autoptr(RsGaps) gaps = rs_gaps_new(slots, rs_result_get_scratch(review->result));
  RsPeriod period = rs_decision_get_slot(now, review->occupancy);
  slots->left_out = now->position;
  gboolean is_free = FALSE;
  gaps->ignore_unchecked = TRUE;
  if (!rs_gaps_test(gaps, now->room, period, &is_free, error))
    return FALSE;
  guint64 first_met = RS_NONE;
  rs_slots_seek(slots, now->room, period);
  for (const RsSlot *slot; (slot = rs_slots_next(slots));) {
    forecast->in_doubt |= (slot->flags & RS_SLOT_UNCHECKED) != 0;
    if (!is_free && !(slot->flags & RS_SLOT_UNCHECKED) && ++forecast->n_conflicts == 1)
      first_met = slot->position;
  }
  forecast->warning = word_warning(review, now->room, first_met, forecast);
  return rs_slots_check(slots, error) && rs_finder_check(review->finder, error);
}

RsForecast *rs_review_foresee(RsReview *review, const RsDecision *decision, GError **error) {
  if (!rs_review_refresh(review, error))
    return NULL;
  RS_LOCKED(&review->lock);
  g_autoptr(GArray) decisions = rs_review_prepare(review, decision, error);
  if (!decisions)
    return NULL;
  g_autoptr(RsForecast) forecast = g_new0(RsForecast, 1);
  if (!decisions->len || decision->action > RS_ACTION_RETIME)
    return g_steal_pointer(&forecast);
  RsDecision now = rs_review_look_up(review, decision->position);
  if (decision->action == RS_ACTION_MOVE)
    now.room = decision->room;
  else
    now.time = decision->time;
  return look_ahead(review, &now, forecast, error) ? g_steal_pointer(&forecast) : NULL;
}

void rs_forecast_free(RsForecast *forecast) {
  g_free(forecast->warning);
  g_free(forecast);
}
