#include "export/handouts/writers.h"

#include "base/line.h"
#include "reading/mapping.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES 4

void rs_appointment_clear(RsAppointment *appointment) {
  g_clear_pointer(&appointment->title, g_free);
  g_clear_pointer(&appointment->people, g_free);
  g_clear_pointer(&appointment->place, g_free);
}

RsAgenda rs_agenda_open(const RsHandouts *handouts, guint64 index) {
  RsViewReader *reader = handouts->reader;
  RsAgenda agenda = {handouts,
                     rs_line_of(rs_view_room(reader, index).name, RS_MAX_NAME_CHARACTERS)};
  agenda.next = rs_view_find_start(reader, index, G_MININT64);
  agenda.end = rs_view_find_start(reader, index, G_MAXINT64);
  return agenda;
}

void rs_agenda_clear(RsAgenda *agenda) {
  g_clear_pointer(&agenda->name, g_free);
}

static gboolean names_people(const RsSource *source, int column) {
  return rs_mapping_is_also_checked(source, column) ||
         rs_column_may_clash(rs_source_get_facts(source), rs_source_get_reading(source), column);
}

static gboolean names_subject(const RsSource *source, int column) {
  return rs_source_get_facts(source)->columns[column].name.meanings & RS_TERM_SUBJECT &&
         rs_source_identifies_booking(source, column);
}

/* Takes `name`, which may be NULL. Whose timetable it is goes without saying. */
static void add_name(const RsAgenda *agenda, GPtrArray *names, char *name) {
  if (name && *name && names->len < MAX_NAMES && !g_str_equal(name, agenda->name) &&
      !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, name);
  else
    g_free(name);
}

/* The guest first, then subjects, then teachers and classes. */
static void name_appointment(const RsAgenda *agenda, const RsRow *row, RsAppointment *appointment) {
  RsViewReader *reader = agenda->handouts->reader;
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(MAX_NAMES, g_free, TRUE);
  add_name(agenda, names, rs_view_guest(reader, row));
  guint n_cells = 0;
  const RsSpan *cells = rs_view_cells(reader, row, &n_cells);
  const GArray *told = agenda->handouts->told_cells->pdata[row->file];
  for (guint i = 0; i < told->len; i++) {
    guint cell = g_array_index(told, guint, i);
    if (cell < n_cells)
      add_name(agenda, names, rs_line_of(rs_natural_trim(cells[cell]), RS_MAX_NAME_CHARACTERS));
  }
  appointment->title = g_strdup(names->len ? names->pdata[0] : _("Booked"));
  appointment->people = names->len > 1 ? g_strjoinv(" · ", (char **)names->pdata + 1) : NULL;
}

GPtrArray *rs_handouts_choose_cells(const RsViewReader *reader) {
  gboolean (*const tests[])(const RsSource *, int) = {names_subject, names_people};
  GPtrArray *sources = rs_result_get_sources(rs_view_reader_get_result(reader));
  GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  guint n_columns = 0;
  rs_view_get_columns(reader, &n_columns);
  for (guint file = 0; file < sources->len; file++) {
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint test = 0; test < G_N_ELEMENTS(tests); test++)
      for (guint cell = 0; cell < n_columns; cell++) {
        int column = rs_view_find_own_column(reader, file, cell);
        if (column >= 0 && tests[test](sources->pdata[file], column))
          g_array_append_val(cells, cell);
      }
    g_ptr_array_add(files, cells);
  }
  return files;
}

gboolean rs_agenda_next(RsAgenda *agenda, RsAppointment *appointment) {
  RsViewReader *reader = agenda->handouts->reader;
  rs_appointment_clear(appointment);
  if (agenda->next >= agenda->end)
    return FALSE;
  RsBooking booking = rs_view_booking(
      reader, rs_timetable_get_position(rs_view_reader_get_timetable(reader), agenda->next++));
  if (rs_view_reader_has_failed(reader))
    return FALSE;
  name_appointment(agenda, &booking.row, appointment);
  if (agenda->handouts->kind != RS_KIND_ROOMS)
    appointment->place = rs_view_place(reader, &booking.row);
  appointment->times = booking;
  appointment->times.room = appointment->times.room_key = appointment->times.row.text = (RsSpan){0};
  return TRUE;
}
