/* When an event meets, once all that the other events say of it is taken into account. */
#pragma once

#include "table/formats/ics/relations.h"

/* An RDATE with a length of its own. */
typedef struct {
  RsIcsTime start, end;
} RsIcsPeriod;

typedef struct {
  RsIcsTime start, end;
  GString *rule;
  GArray *skipped, *added; /* of RsIcsTime; a date among the first skips its whole day */
  GArray *periods;         /* of RsIcsPeriod */
  RsIcsTime series_start;  /* a RECURRENCE-ID is written as this is */
  gint64 shift;            /* how much later a meeting starts than its RECURRENCE-ID says */
  gint64 id;               /* its RECURRENCE-ID as an instant; or 0 */
  gboolean is_replaced, has_start;
  char *fault; /* translated: why it cannot be read; or NULL */
} RsIcsMeetings;

RsIcsMeetings rs_ics_meetings_new(void);
void rs_ics_meetings_clear(RsIcsMeetings *meetings);

/* `notes` are those on `event`. `series` is the event that it continues, or NULL. `home` is the
 * calendar's own zone, or NULL. */
void rs_ics_meetings_find(RsIcsMeetings *meetings, const RsIcsEvent *event, const GArray *notes,
                          const RsIcsEvent *series, RsIcsZones *zones, const RsIcsZone *home);

static inline gboolean rs_ics_meetings_repeat(const RsIcsMeetings *meetings) {
  return meetings->rule->len || meetings->added->len;
}
