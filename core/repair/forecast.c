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

typedef struct {
  guint64 room, position;
} Met;

/* Those that move in the same step are not in each other's way. */
static gboolean look_at(RsReview *review, RsGaps *gaps, RsSlots *slots, const GArray *step,
                        const RsDecision *change, RsForecast *forecast, Met *first,
                        GError **error) {
  RsDecision now = rs_review_look_up(review, change->position);
  now.time = change->time;
  RsPeriod period = rs_decision_get_slot(&now, review->occupancy);
  gboolean is_free = FALSE;
  slots->left_out = change->position;
  if (!rs_gaps_test(gaps, change->room, period, &is_free, error))
    return FALSE;
  rs_slots_seek(slots, change->room, period);
  for (const RsSlot *slot; (slot = rs_slots_next(slots));) {
    if (slot->flags & RS_SLOT_UNCHECKED) {
      forecast->in_doubt = TRUE;
      first->room = forecast->n_conflicts ? first->room : change->room;
    } else if (!is_free && !rs_decisions_find(step, slot->position) &&
               ++forecast->n_conflicts == 1) {
      *first = (Met){change->room, slot->position};
    }
  }
  return TRUE;
}

static gboolean look_ahead(RsReview *review, const GArray *step, RsForecast *forecast,
                           GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(review->occupancy, &review->decided->overlay);
  g_autoptr(RsGaps) gaps = rs_gaps_new(slots, rs_result_get_scratch(review->result));
  gaps->ignore_unchecked = TRUE;
  Met first = {0};
  for (guint i = 0; i < step->len; i++)
    if (!look_at(review, gaps, slots, step, &g_array_index(step, RsDecision, i), forecast, &first,
                 error))
      return FALSE;
  forecast->warning = word_warning(review, first.room, first.position, forecast);
  return rs_slots_check(slots, error) && rs_finder_check(review->finder, error);
}

RsForecast *rs_review_foresee(RsReview *review, const RsDecision *decision, GError **error) {
  if (!rs_review_refresh(review, error))
    return NULL;
  RS_LOCKED(&review->lock);
  g_autoptr(GArray) decisions = rs_review_prepare(review, decision, 1, error);
  if (!decisions)
    return NULL;
  g_autoptr(RsForecast) forecast = g_new0(RsForecast, 1);
  return decision->action > RS_ACTION_RETIME || look_ahead(review, decisions, forecast, error)
             ? g_steal_pointer(&forecast)
             : NULL;
}

void rs_forecast_free(RsForecast *forecast) {
  g_free(forecast->warning);
  g_free(forecast);
}
