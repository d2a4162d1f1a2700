/* Dates, times, offsets and durations as iCalendar writes them (RFC 5545). */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_ICS_DATE,       /* 20240115 */
  RS_ICS_WALL_CLOCK, /* 20240115T090000 */
  RS_ICS_UTC,        /* 20240115T080000Z */
} RsIcsTimeForm;

/* `seconds` are since 1970, in the years 1 to 9999. */
gboolean rs_ics_parse_time(RsSpan text, gint64 *seconds, RsIcsTimeForm *form);
void rs_ics_put_time(GString *line, gint64 seconds, RsIcsTimeForm form);
/* "+0100" or "-053030". */
gboolean rs_ics_parse_offset(RsSpan text, gint32 *offset);
/* "P1DT2H". Its days are those of the calendar, and the rest is elapsed time. */
gboolean rs_ics_parse_duration(RsSpan text, gint64 *days, gint64 *seconds);
