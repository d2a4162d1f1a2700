/* The lines of an iCalendar file (RFC 5545), unfolded and taken apart. */
#pragma once

#include "table/text-stream.h"

/* The rest of a longer line, such as an attachment, is passed over. */
#define RS_ICS_MAX_LINE_BYTES (512 * RS_KIB)

/* The properties that mean something here. */
typedef enum {
  RS_ICS_OTHER,
  RS_ICS_BEGIN,
  RS_ICS_END,
  /* An event has one of each of these. */
  RS_ICS_UID,
  RS_ICS_DTSTART,
  RS_ICS_DTEND,
  RS_ICS_DURATION,
  RS_ICS_RRULE,
  RS_ICS_RECURRENCE_ID,
  RS_ICS_SEQUENCE,
  RS_ICS_SUMMARY,
  RS_ICS_STATUS,
  RS_ICS_TRANSP,
  RS_ICS_ORGANIZER,
  RS_ICS_EXRULE,
  /* It may have many of these. */
  RS_ICS_LOCATION,
  RS_ICS_ATTENDEE,
  RS_ICS_RDATE,
  RS_ICS_EXDATE,
  /* These belong to a zone or to the calendar. */
  RS_ICS_TZID,
  RS_ICS_TZOFFSETFROM,
  RS_ICS_TZOFFSETTO,
  RS_ICS_METHOD,
  RS_ICS_CALENDAR_NAME,
  RS_ICS_CALENDAR_ZONE,
} RsIcsProperty;

#define RS_ICS_N_EVENT_PROPERTIES (RS_ICS_EXDATE + 1)

typedef struct {
  RsSpan text; /* unfolded, without its line end */
  RsIcsProperty property;
  RsSpan parameters; /* each with the `;` before it */
  RsSpan value;      /* its data is NULL if the line has no colon */
} RsIcsLine;

/* The parts of a property that means nothing here are left empty. */
RsIcsLine rs_ics_line_split(RsSpan text);
/* Without its quotes. Its data is NULL if the line has none such. */
RsSpan rs_ics_line_get_parameter(const RsIcsLine *line, const char *name);
/* Takes the first of `parameters`, with its `;`. */
RsSpan rs_ics_take_parameter(RsSpan *parameters, RsSpan *name, RsSpan *value);
/* Takes what stands before the first `separator`, or all. */
RsSpan rs_ics_take_item(RsSpan *list, char separator);
/* Whatever its letter case and the blanks around it. */
gboolean rs_ics_says(RsSpan value, const char *word);
RsSpan rs_ics_trim(RsSpan value);
/* Each appends what a value, or a parameter's value, stands for. */
void rs_ics_unescape_text(RsSpan value, GString *text);
void rs_ics_unescape_parameter(RsSpan value, GString *text);

typedef struct {
  RsTextStream *stream; /* NULL if all is in `unread` */
  RsProgress *progress;
  RsSpan unread;
  char line_end;
  char *buffer;
  GString *line;
  guint64 offset; /* of the next line */
  gboolean is_cut;
  GError *error;
} RsIcsLineReader;

/* Takes over `stream`. */
RsIcsLineReader rs_ics_line_reader_new(RsTextStream *stream, RsProgress *progress);
RsIcsLineReader rs_ics_line_reader_new_for_text(RsSpan text);
void rs_ics_line_reader_clear(RsIcsLineReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsIcsLineReader, rs_ics_line_reader_clear)

/* Returns FALSE at the end, or with the reader's `error`. `line` lasts until the next call. Empty
 * lines count as part of the line before them. */
gboolean rs_ics_line_reader_next(RsIcsLineReader *reader, RsIcsLine *line);
