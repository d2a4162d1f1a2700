/* What a decision would cause, before it is made. */
#include "base/line.h"
#include "base/words.h"
#include "booking/when.h"
#include "check/room-reader.h"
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
  if (first.flags & RS_BOOKING_PERSON)
    /* Translators: a teacher or a class, another booking, and its time. */
    return g_strdup_printf(_("%1$s is not free then: %2$s (%3$s)."), name, who, when);
  if (!more)
    /* Translators: a room, a guest and a time. */
    return g_strdup_printf(_("This would cause a conflict in %s with %s (%s)."), name, who, when);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "This would cause a conflict in %s with %s (%s) and %s other.",
                  "This would cause a conflict in %s with %s (%s) and %s others.", more),
      name, who, when, count);
}

typedef struct {
  RsReview *review;
  RsSlots *slots;
  RsGaps *gaps;
  RsForecast *forecast;
  RsMarks moving;
  guint64 room, first_met; /* where the first conflict, or else a doubt, is */
} Outlook;

static void clear_outlook(Outlook *outlook) {
  rs_marks_clear(&outlook->moving);
  rs_gaps_free(outlook->gaps);
  rs_slots_free(outlook->slots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outlook, clear_outlook)

/* Those that move in the same step are not in each other's way. */
static gboolean look_at(Outlook *outlook, const RsDecision *placed, GError **error) {
  RsForecast *forecast = outlook->forecast;
  RsPeriod period = rs_decision_get_slot(placed, outlook->review->occupancy);
  gboolean is_free = FALSE;
  outlook->slots->left_out = placed->position;
  if (!rs_gaps_test(outlook->gaps, placed->room, period, &is_free, error))
    return FALSE;
  rs_slots_seek(outlook->slots, placed->room, period);
  for (const RsSlot *slot; (slot = rs_slots_next(outlook->slots));) {
    const gboolean is_doubt = (slot->flags & RS_SLOT_UNCHECKED) != 0;
    if (!is_doubt && (is_free || rs_marks_get(&outlook->moving, slot->position)))
      continue;
    if (!forecast->n_conflicts) {
      outlook->room = placed->room;
      outlook->first_met = slot->position;
    }
    forecast->in_doubt |= is_doubt;
    forecast->n_conflicts += !is_doubt;
  }
  return TRUE;
}

/* Adds to `placed` the booking where it would be, and its people if it has a new time. */
static gboolean place(Outlook *outlook, const RsDecision *change, GArray *placed, GError **error) {
  RsReview *review = outlook->review;
  RsDecision own = rs_review_look_up(review, change->position);
  const RsPeriod shift = {change->time.from - own.booked.from, change->time.to - own.booked.to};
  own.room = change->room;
  own.time = change->time;
  g_array_append_val(placed, own);
  if (change->action != RS_ACTION_RETIME)
    return TRUE;
  const GArray *people = rs_siblings_list_people(review->ledger->siblings, own.position, error);
  for (guint i = 0; people && i < people->len; i++) {
    RsDecision person = g_array_index(people, RsDecision, i);
    person.time = (RsPeriod){person.booked.from + shift.from, person.booked.to + shift.to};
    if (!rs_marks_get(&outlook->moving, person.position))
      g_array_append_val(placed, person);
    rs_marks_set(&outlook->moving, person.position);
  }
  return people != NULL;
}

/* Sets `warning` if the new room lacks seats or features. */
static gboolean test_fit(RsReview *review, const RsDecision *move, char **warning, GError **error) {
  g_autoptr(RsRoomReader) reader = rs_room_reader_new(review->result);
  RsBooking booking = rs_finder_fetch(review->finder, move->position, NULL);
  const RsFit wanted = rs_room_reader_get_wishes(reader, &booking.row, NULL);
  RsRoomFacts room;
  if (!rs_room_reader_read(reader, move->room, &room, error))
    return FALSE;
  const guint misfit = rs_fit_test(&room.fit, &wanted);
  g_autofree char *name = rs_line_of(room.name, RS_MAX_NAME_CHARACTERS);
  g_autofree char *size = rs_words_count(wanted.seats);
  if (misfit & RS_MISFIT_SEATS)
    /* Translators: a room, and a number. */
    *warning = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s is too small for %2$s person.",
                                           "%1$s is too small for %2$s people.", wanted.seats),
                               name, size);
  else if (misfit)
    *warning = g_strdup_printf(_("%s lacks something that this booking needs."), name);
  return TRUE;
}

static gboolean look_ahead(RsReview *review, const RsArray *step, RsForecast *forecast,
                           GError **error) {
  g_auto(Outlook) outlook = {review, rs_slots_new(review->occupancy, &review->decided->overlay),
                             .forecast = forecast,
                             .moving = rs_marks_new(review->occupancy->n_bookings)};
  outlook.gaps = rs_gaps_new(outlook.slots, rs_result_get_scratch(review->result));
  outlook.gaps->ignore_unchecked = TRUE;
  g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  const RsDecision *changes = rs_array_get(step, 0, step->len);
  for (guint i = 0; i < step->len; i++) {
    rs_marks_set(&outlook.moving, changes[i].position);
    if (!place(&outlook, &changes[i], placed, error))
      return FALSE;
  }
  for (guint i = 0; i < placed->len; i++)
    if (!look_at(&outlook, &g_array_index(placed, RsDecision, i), error))
      return FALSE;
  forecast->warning = word_warning(review, outlook.room, outlook.first_met, forecast);
  return rs_slots_check(outlook.slots, error) &&
         (forecast->warning || !step->len || changes->action != RS_ACTION_MOVE ||
          !rs_result_has_wishes(review->result) ||
          test_fit(review, changes, &forecast->warning, error)) &&
         rs_finder_check(review->finder, error);
}

RsForecast *rs_review_foresee(RsReview *review, const RsDecision *decision, GError **error) {
  if (!rs_review_refresh(review, error))
    return NULL;
  RS_LOCKED(&review->lock);
  g_autoptr(RsArray) decisions = rs_review_prepare(review, decision, 1, error);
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
