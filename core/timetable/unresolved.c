#include "timetable/unresolved.h"

#include "base/words.h"
#include "booking/when.h"
#include "check/summary.h"

#include <glib/gi18n-lib.h>

static char *explain_overbooking(const RsUnresolved *unresolved, const RsBooking *booking,
                                 gboolean has_things) {
  gint64 local = unresolved->moment + booking->start_offset;
  g_autofree char *day = rs_when_short_day(local);
  g_autofree char *time =
      booking->flags & RS_BOOKING_PERIODS ? rs_when_lesson(local) : rs_when_time(local);
  g_autofree char *when = booking->flags & RS_BOOKING_WHOLE_DAYS
                              ? g_strdup(day)
                              : g_strjoin(*day ? ", " : "", day, time, NULL);
  g_autofree char *bookings = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s booking", "%s bookings", unresolved->n_bookings),
      unresolved->n_bookings);
  g_autofree char *rooms = rs_words_count(unresolved->n_rooms);
  if (has_things)
    /* Translators: a day, "41 bookings", and how many vans or the like there are. */
    return g_strdup_printf(_("%1$s: %2$s for only %3$s"), when, bookings, rooms);
  /* Translators: a day, "41 bookings", and a number. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s: %2$s for %3$s room",
                                     "%1$s: %2$s for %3$s rooms", unresolved->n_rooms),
                         when, bookings, rooms);
}

char *rs_unresolved_explain(const RsResult *result, const RsUnresolved *unresolved,
                            const RsBooking *booking) {
  static const char *const REASONS[] = {
      [RS_LEFT_NO_ROOM_FREE] = N_("No room that fits is free"),
      [RS_LEFT_NO_ROOM_FOR_SERIES] = N_("No room that fits is free for all of its meetings"),
      [RS_LEFT_NO_ROOM_FITS] = N_("No other room fits"),
      [RS_LEFT_PERSON] = N_("Needed in two places at once; only another time helps"),
      [RS_LEFT_CHECKED_IN] = N_("The guest has checked in"),
      [RS_LEFT_BEGUN] = N_("It starts before the first day that may change"),
      [RS_LEFT_LOCKED] = N_("It is locked"),
      [RS_LEFT_PINNED] = N_("It is pinned"),
      [RS_LEFT_DECIDED] = N_("You have decided where it goes"),
      [RS_LEFT_FIXED] = N_("Its file has no way to give it another room"),
  };
  static const char *const OF_THINGS[G_N_ELEMENTS(REASONS)] = {
      [RS_LEFT_NO_ROOM_FREE] = N_("Nothing that fits is free"),
      [RS_LEFT_NO_ROOM_FOR_SERIES] = N_("Nothing that fits is free for all of its meetings"),
      [RS_LEFT_NO_ROOM_FITS] = N_("Nothing else fits"),
      [RS_LEFT_FIXED] = N_("Its file has no way to move it"),
  };
  const gboolean has_things = rs_summary_has_things(result);
  if (unresolved->reason == RS_LEFT_OVERBOOKED)
    return explain_overbooking(unresolved, booking, has_things);
  return g_strdup(
      _((has_things && OF_THINGS[unresolved->reason] ? OF_THINGS : REASONS)[unresolved->reason]));
}
