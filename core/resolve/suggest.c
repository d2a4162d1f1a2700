#include "resolve/suggest.h"

#include "base/words.h"
#include "booking/when.h"
#include "resolve/gaps.h"
#include "resolve/review-private.h"
#include "view/days.h"
#include "view/line.h"

#include <glib/gi18n-lib.h>

/* Another time is looked for this far on both sides. */
#define HORIZON (366 * RS_DAY)
#define FORECAST_SAMPLE 3

/* Goes through the rooms in one direction. */
typedef struct {
  RsSlots *slots;
  RsGaps *gaps;
  RsStoreReader *kinds;
} Scout;

static Scout scout_new(RsReview *review, guint64 left_out) {
  Scout scout = {rs_slots_new(review->occupancy, &review->fates->overlay)};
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

static RsPeriod get_slot(const RsReview *review, const RsFate *fate) {
  return rs_occupancy_widen(review->occupancy, fate->time, rs_slot_flags_of(fate->flags));
}

static gboolean find_rooms(RsReview *review, const RsFate *fate, guint most,
                           RsSuggestions *suggestions, GError **error) {
  g_auto(Scout) later = scout_new(review, fate->position);
  g_auto(Scout) earlier = scout_new(review, fate->position);
  const RsPeriod slot = get_slot(review, fate);
  const guint64 n_rooms = review->occupancy->n_rooms;
  guint64 wanted = 0;
  if (!read_kind(&later, fate->home, &wanted, error))
    return FALSE;
  guint64 n_turns = 2 * MAX(fate->room, n_rooms - 1 - fate->room);
  for (guint64 turn = 0; turn < n_turns && !suggestions->more_rooms; turn++) {
    const Scout *scout = turn % 2 ? &earlier : &later;
    guint64 room = turn % 2 ? fate->room - turn / 2 - 1 : fate->room + turn / 2 + 1;
    guint64 kind = 0;
    gboolean is_free = FALSE;
    if (room < n_rooms &&
        (!read_kind(scout, room, &kind, error) ||
         (kind == wanted && !rs_gaps_test(scout->gaps, room, slot, &is_free, error))))
      return FALSE;
    if (!is_free)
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

static gboolean find_times(RsReview *review, const RsFate *fate, guint most, GArray *times,
                           GError **error) {
  g_auto(Scout) scout = scout_new(review, fate->position);
  TimeSearch search = {get_slot(review, fate), fate->time,
                       fate->flags & RS_BOOKING_WHOLE_DAYS ? RS_DAY : 1, most, times};
  RsPeriod around = {search.slot.from - HORIZON, search.slot.to + HORIZON};
  if (!rs_gaps_visit(scout.gaps, fate->room, around, offer_time, &search, error))
    return FALSE;
  /* Not every time can be written: a file may have no column for the day of the end. */
  RsBooking booking = rs_finder_fetch(review->finder, fate->position, NULL);
  RsRoomName room = rs_room_name_split(booking.room, booking.room_key);
  g_autoptr(RsRowEditor) editor = rs_row_editor_new(review->result, booking.row.file);
  RsSpan text;
  for (guint i = times->len; i-- > 0;)
    if (!rs_row_editor_edit(editor, &booking, room, g_array_index(times, RsPeriod, i), &text, NULL))
      g_array_remove_index(times, i);
  return TRUE;
}

static void clear_free_room(gpointer data) {
  g_free(((RsFreeRoom *)data)->name);
}

RsSuggestions *rs_review_suggest(RsReview *review, guint64 position, guint max_rooms,
                                 guint max_times, GError **error) {
  RS_LOCKED(&review->lock);
  g_autoptr(RsSuggestions) suggestions = g_new0(RsSuggestions, 1);
  suggestions->rooms = g_array_new(FALSE, FALSE, sizeof(RsFreeRoom));
  g_array_set_clear_func(suggestions->rooms, clear_free_room);
  suggestions->times = g_array_new(FALSE, FALSE, sizeof(RsPeriod));
  RsFate fate = rs_review_get_fate(review, position);
  if (!rs_finder_check(review->finder, error))
    return NULL;
  if (!fate.removed && !(fate.flags & RS_BOOKING_PART) &&
      (!find_rooms(review, &fate, max_rooms, suggestions, error) ||
       !find_times(review, &fate, max_times, suggestions->times, error)))
    return NULL;
  return rs_finder_check(review->finder, error) ? g_steal_pointer(&suggestions) : NULL;
}

void rs_suggestions_free(RsSuggestions *suggestions) {
  g_array_unref(suggestions->rooms);
  g_array_unref(suggestions->times);
  g_free(suggestions);
}

static char *word_warning(RsReview *review, guint64 room, const RsForecast *forecast) {
  g_autofree char *name =
      rs_line_of(rs_finder_get_room(review->finder, room).name, RS_MAX_NAME_CHARACTERS);
  if (!forecast->n_conflicts)
    return forecast->in_doubt
               ? g_strdup_printf(_("A row that could not be checked might hold %s then."), name)
               : NULL;
  const RsStanding *first = forecast->bookings->pdata[0];
  g_autofree char *when = rs_when_span(&first->booking);
  guint64 more = forecast->n_conflicts - 1;
  g_autofree char *count = rs_words_count(more);
  if (!more)
    /* Translators: a room, a guest and a time. */
    return g_strdup_printf(_("This would cause a conflict in %s with %s (%s)."), name, first->who,
                           when);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "This would cause a conflict in %s with %s (%s) and %s other.",
                  "This would cause a conflict in %s with %s (%s) and %s others.", more),
      name, first->who, when, count);
}

static gboolean look_ahead(RsReview *review, const RsFate *fate, RsForecast *forecast,
                           GError **error) {
  g_auto(Scout) scout = scout_new(review, fate->position);
  RsPeriod period = get_slot(review, fate);
  gboolean is_free = FALSE;
  scout.gaps->ignore_doubts = TRUE;
  if (!rs_gaps_test(scout.gaps, fate->room, period, &is_free, error))
    return FALSE;
  rs_slots_seek(scout.slots, fate->room, period);
  for (const RsSlot *slot; (slot = rs_slots_next(scout.slots));) {
    forecast->in_doubt |= (slot->flags & RS_SLOT_DOUBT) != 0;
    if (is_free || slot->flags & RS_SLOT_DOUBT || ++forecast->n_conflicts > FORECAST_SAMPLE)
      continue;
    RsStanding *standing = rs_review_describe(review, slot->position, error);
    if (!standing)
      return FALSE;
    g_ptr_array_add(forecast->bookings, standing);
  }
  forecast->warning = word_warning(review, fate->room, forecast);
  return rs_slots_check(scout.slots, error) && rs_finder_check(review->finder, error);
}

RsForecast *rs_review_foresee(RsReview *review, const RsDecision *decision, GError **error) {
  if (!rs_review_refresh(review, error))
    return NULL;
  RS_LOCKED(&review->lock);
  g_autoptr(GArray) decisions = rs_review_prepare(review, decision, error);
  if (!decisions)
    return NULL;
  g_autoptr(RsForecast) forecast = g_new0(RsForecast, 1);
  forecast->bookings = g_ptr_array_new_with_free_func((GDestroyNotify)rs_standing_free);
  if (!decisions->len || decision->action > RS_ACTION_RETIME)
    return g_steal_pointer(&forecast);
  RsFate fate = rs_review_get_fate(review, decision->position);
  if (decision->action == RS_ACTION_MOVE)
    fate.room = decision->room;
  else
    fate.time = (RsPeriod){decision->start, decision->end};
  return look_ahead(review, &fate, forecast, error) ? g_steal_pointer(&forecast) : NULL;
}

void rs_forecast_free(RsForecast *forecast) {
  g_ptr_array_unref(forecast->bookings);
  g_free(forecast->warning);
  g_free(forecast);
}
