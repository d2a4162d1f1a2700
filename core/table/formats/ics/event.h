/* One VEVENT, as the lines that say what it books. */
#pragma once

#include "table/formats/ics/lines.h"

/* Of those lines together. */
#define RS_ICS_MAX_EVENT_BYTES (512 * RS_KIB)

typedef enum {
  RS_ICS_SOUND,
  RS_ICS_NO_BEGIN,
  RS_ICS_NO_END,
  RS_ICS_TOO_LARGE,
} RsIcsDamage;

/* What stands before the lines where an event is stored. */
typedef struct {
  guint64 from, to; /* its bytes in the calendar's text */
  RsIcsDamage damage;
  gboolean is_withdrawn; /* its calendar is a cancellation */
} RsIcsEventHead;

typedef struct {
  RsIcsEventHead head;
  RsIcsLine lines[RS_ICS_N_EVENT_PROPERTIES]; /* the first of each; empty if there is none */
  RsSpan bad_line;                            /* with no colon, or one too many; or empty */
  RsSpan list;                                /* all of them */
} RsIcsEvent;

/* Adds the line to a stored event, if it says anything of a booking. */
void rs_ics_event_store_line(GString *stored, const RsIcsLine *line);
/* `event` borrows from `stored`. */
void rs_ics_event_load(RsSpan stored, RsIcsEvent *event);
/* Takes the next line of a property from what is left of an event's `list`. */
gboolean rs_ics_event_take_line(RsSpan *list, RsIcsProperty property, RsIcsLine *line);

static inline gboolean rs_ics_event_has(const RsIcsEvent *event, RsIcsProperty property) {
  return event->lines[property].value.length > 0;
}

/* 0 if it has none. */
guint32 rs_ics_parse_sequence(RsSpan value);
/* Whether a RECURRENCE-ID also stands for all later meetings. */
gboolean rs_ics_line_has_range(const RsIcsLine *line);

/* Whether an ATTENDEE is a room or a resource. */
gboolean rs_ics_attendee_is_room(const RsIcsLine *line);
gboolean rs_ics_attendee_has_declined(const RsIcsLine *line);
/* Of an ATTENDEE or an ORGANIZER, without "mailto:". */
RsSpan rs_ics_line_get_address(const RsIcsLine *line);
/* Appends its common name, or else its address. */
void rs_ics_line_append_name(const RsIcsLine *line, GString *name);

/* That name as one room in a list. */
void rs_ics_attendee_append_room(const RsIcsLine *line, GString *name);

/* Appends the rooms that it books, with "; " between them. Returns whether it names any, even one
 * that has declined. */
gboolean rs_ics_event_list_rooms(const RsIcsEvent *event, GString *rooms);
