/* Writes the lines of an iCalendar file (RFC 5545). */
#pragma once

#include "table/values/ics-time.h"

/* Each of these appends a whole line, folded, with its CRLF. */

void rs_ics_append_line(GString *text, RsSpan line);
/* For what the program itself says: "BEGIN:VEVENT". Nothing is escaped. */
void rs_ics_append_printf(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Whatever `utf8` holds stays the text of this one property. */
void rs_ics_append_text(GString *text, const char *name, RsSpan utf8);
/* `seconds` since 1970, in the years 1 to 9999. A date gets its VALUE=DATE. */
void rs_ics_append_time(GString *text, const char *name, gint64 seconds, RsIcsTimeForm form);

/* Each of these appends a piece to a line that is not yet folded. */

void rs_ics_put_text(GString *line, RsSpan utf8);
/* ;CN="Oak, east" */
void rs_ics_put_parameter(GString *line, const char *name, RsSpan utf8);
