/* Writes an event of a calendar again with some of its lines changed. All others stay as they are.
 */
#pragma once

#include "table/formats/ics/calendar.h"

typedef struct {
  const char *charset;        /* of the event's text */
  const char *separator;      /* between rooms */
  const GPtrArray *calendars; /* of RsCalendar, which know the addresses of rooms */
} RsEventStyle;

/* What is NULL or FALSE stays. */
typedef struct {
  const GPtrArray *rooms; /* all of their names */
  gboolean may_omit_room; /* the calendar is the room, so an event need not name it */
  const RsIcsTime *start, *end;
  const RsIcsTime *meeting; /* it becomes this one meeting of its series */
  gboolean stands_alone;    /* it becomes a single event */
  gboolean is_cancelled;
  const RsIcsTime *range; /* the first of the meetings that it stands for */
  const char *uid, *rule;
  const GArray *skipped, *added; /* of RsIcsTime, in place of its own */
  const GArray *more_skipped;    /* beside those */
} RsEventEdit;

/* Appends the event, with a higher SEQUENCE. Fails if its charset cannot hold a name. */
gboolean rs_event_rewrite(RsSpan event, const RsEventEdit *edit, const RsEventStyle *style,
                          GString *text);
/* Gives what `text` has from `start` on the line ends of `model`, in place of CRLF. */
void rs_event_match_line_ends(GString *text, gsize start, RsSpan model);
