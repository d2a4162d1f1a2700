/* A calendar for each room or person, with an event for each meeting, in one archive. */
#include "export/handouts/writers.h"

#include "base/file-name.h"
#include "table/writing/ics-text.h"
#include "table/writing/xlsx/zip.h"

#include <xxhash.h>

#define USUAL_EVENT_BYTES 250

typedef struct {
  RsAgenda agenda;
  RsAppointment appointment;
  gint64 now;
  gboolean has_begun, has_ended;
  gint64 last_start;
  guint n_together; /* of the events so far that start then */
} Calendar;

static void append_times(GString *text, const RsBooking *times) {
  RsIcsTimeForm form = times->flags & RS_BOOKING_ZONED ? RS_ICS_UTC : RS_ICS_WALL_CLOCK;
  gint64 start = times->start + times->start_offset, end = times->end + times->end_offset;
  if (times->flags & RS_BOOKING_WHOLE_DAYS && start % RS_DAY == 0 && end % RS_DAY == 0)
    form = RS_ICS_DATE;
  rs_ics_append_time(text, "DTSTART", form == RS_ICS_UTC ? times->start : start, form);
  rs_ics_append_time(text, "DTEND",
                     MIN(form == RS_ICS_UTC ? times->end : end, (RS_LAST_DAY + 1) * RS_DAY - 1),
                     form);
}

/* The same in the next export, so that importing that updates an event and does not double it. */
static void append_uid(GString *text, Calendar *calendar) {
  const RsAppointment *appointment = &calendar->appointment;
  gint64 start = appointment->times.start;
  calendar->n_together = start == calendar->last_start ? calendar->n_together + 1 : 0;
  calendar->last_start = start;
  g_autofree char *names = g_strjoin("\n", calendar->agenda.name, appointment->title, NULL);
  rs_ics_append_printf(text, "UID:%016" G_GINT64_MODIFIER "x-%u@roomsort",
                       (guint64)XXH3_64bits_withSeed(names, strlen(names), (guint64)start),
                       calendar->n_together);
}

static void append_event(GString *text, Calendar *calendar) {
  const RsAppointment *appointment = &calendar->appointment;
  gboolean is_room = calendar->agenda.handouts->kind == RS_KIND_ROOMS;
  const char *place = is_room ? calendar->agenda.name : appointment->place;
  rs_ics_append_printf(text, "BEGIN:VEVENT");
  append_uid(text, calendar);
  rs_ics_append_time(text, "DTSTAMP", calendar->now, RS_ICS_UTC);
  append_times(text, &appointment->times);
  rs_ics_append_text(text, "SUMMARY", rs_span_of(appointment->title));
  if (place)
    rs_ics_append_text(text, "LOCATION", rs_span_of(place));
  if (appointment->people)
    rs_ics_append_text(text, "DESCRIPTION", rs_span_of(appointment->people));
  rs_ics_append_printf(text, "END:VEVENT");
}

static gboolean fill(gpointer data, GString *piece, GError **error) {
  Calendar *calendar = data;
  if (!calendar->has_begun) {
    rs_ics_append_printf(piece, "BEGIN:VCALENDAR");
    rs_ics_append_printf(piece, "VERSION:2.0");
    rs_ics_append_printf(piece, "PRODID:-//Roomsort//Roomsort " RS_VERSION "//EN");
    rs_ics_append_text(piece, "X-WR-CALNAME", rs_span_of(calendar->agenda.name));
  }
  calendar->has_begun = TRUE;
  while (!calendar->has_ended && piece->len < RS_ZIP_PIECE_BYTES) {
    calendar->has_ended = !rs_agenda_next(&calendar->agenda, &calendar->appointment);
    if (calendar->has_ended)
      rs_ics_append_printf(piece, "END:VCALENDAR");
    else
      append_event(piece, calendar);
  }
  return rs_view_reader_check(calendar->agenda.handouts->reader, error);
}

gboolean rs_handouts_write_calendars(const RsHandouts *handouts, RsOutput *output, GError **error) {
  g_autoptr(RsZipWriter) zip = rs_zip_writer_new(output, handouts->progress);
  g_autoptr(RsFileNames) names = rs_file_names_new();
  gint64 now = g_get_real_time() / G_USEC_PER_SEC;
  for (guint64 i = 0; i < handouts->count; i++) {
    Calendar calendar = {rs_agenda_open(handouts, handouts->first + i), .now = now,
                         .last_start = G_MININT64};
    g_autofree char *name = rs_file_names_take(names, calendar.agenda.name, ".ics");
    guint64 size = (calendar.agenda.end - calendar.agenda.next) * USUAL_EVENT_BYTES;
    gboolean is_added = rs_zip_writer_add(zip, name, size, fill, &calendar, error);
    rs_appointment_clear(&calendar.appointment);
    rs_agenda_clear(&calendar.agenda);
    if (!is_added)
      return FALSE;
    rs_progress_advance(handouts->progress, 0, 1);
  }
  return rs_zip_writer_finish(zip, error);
}
