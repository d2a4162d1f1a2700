/* What the two forms of timetables to hand out share. */
#pragma once

#include "export/handouts/handouts.h"
#include "timetable/reader.h"

typedef struct {
  RsViewReader *reader;
  guint kind;
  guint64 first, count; /* indexes for rs_view_room() */
  RsProgress *progress;
  GPtrArray *told_cells;
} RsHandouts;

/* For each file, a GArray of guint: which of rs_view_cells() name a subject, a teacher or a class.
 */
GPtrArray *rs_handouts_choose_cells(const RsViewReader *reader);

gboolean rs_handouts_write_pages(const RsHandouts *handouts, RsOutput *output, GError **error);
gboolean rs_handouts_write_calendars(const RsHandouts *handouts, RsOutput *output, GError **error);

/* A meeting as its reader wants it told. Nothing of its row is given out but these. */
typedef struct {
  RsBooking times; /* without its spans */
  char *title;     /* what it is; never NULL */
  char *people;    /* who else is there: "9a · Ms Lee"; may be NULL */
  char *place;     /* may be NULL */
} RsAppointment;

void rs_appointment_clear(RsAppointment *appointment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsAppointment, rs_appointment_clear)

/* Goes through the meetings of one room or person by their starts. */
typedef struct {
  const RsHandouts *handouts;
  char *name;
  guint64 next, end; /* ranks */
} RsAgenda;

RsAgenda rs_agenda_open(const RsHandouts *handouts, guint64 index);
void rs_agenda_clear(RsAgenda *agenda);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsAgenda, rs_agenda_clear)
/* Replaces `appointment`, which starts zeroed. FALSE at the end; failures wait in the reader. */
gboolean rs_agenda_next(RsAgenda *agenda, RsAppointment *appointment);
