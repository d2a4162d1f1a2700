#include "timetable/labels.h"

#include "base/line.h"

#include <glib/gi18n-lib.h>

char *rs_label_resource(const RsResult *result, RsSpan name, RsSpan key) {
  guint kind = rs_key_get_kind(key);
  g_autofree char *line = rs_line_of(name, RS_MAX_NAME_CHARACTERS);
  if (kind == RS_KIND_ROOMS)
    return g_steal_pointer(&line);
  /* Translators: the name of a column such as "Teacher", and a name in it. */
  return g_strdup_printf(_("%1$s: %2$s"), rs_result_get_kind_name(result, kind), line);
}

/* On a teacher's own timeline, the teacher's name tells nothing. */
static gboolean is_own_guest(const RsViewReader *reader, const RsBooking *booking) {
  const RsReading *reading = rs_source_get_reading(
      rs_result_get_sources(rs_view_reader_get_result(reader))->pdata[booking->row.file]);
  for (guint i = 0; i < reading->people.n_columns; i++)
    if (reading->people.columns[i].column == reading->roles.of[RS_ROLE_GUEST])
      return reading->people.columns[i].kind == rs_key_get_kind(booking->room_key);
  return FALSE;
}

char *rs_label_booking(RsViewReader *reader, const RsBooking *booking) {
  if (!(booking->flags & RS_BOOKING_PERSON))
    return rs_view_guest(reader, &booking->row);
  g_autofree char *guest =
      is_own_guest(reader, booking) ? NULL : rs_view_guest(reader, &booking->row);
  g_autofree char *place = rs_view_place(reader, &booking->row);
  return place ? g_strjoin(" · ", place, guest, NULL) : g_steal_pointer(&guest);
}
