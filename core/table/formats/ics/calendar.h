/* What a table that was made from a calendar file (.ics) knows beyond its rows. */
#pragma once

#include "base/store.h"
#include "table/formats/file-format.h"
#include "table/formats/ics/zones.h"

/* data/exports/icalendar.ini reads them. */
typedef enum {
  RS_ICS_COLUMN_SUBJECT,
  RS_ICS_COLUMN_ROOM,
  RS_ICS_COLUMN_START,
  RS_ICS_COLUMN_END,
  RS_ICS_COLUMN_ALL_DAY,
  RS_ICS_COLUMN_ZONE,
  RS_ICS_COLUMN_RULE,
  RS_ICS_COLUMN_SKIPPED,
  RS_ICS_COLUMN_ADDED,
  RS_ICS_COLUMN_STATUS,
  RS_ICS_COLUMN_FREE,
  RS_ICS_COLUMN_ORGANISER,
  RS_ICS_COLUMN_ADDRESS,
  RS_ICS_COLUMN_UID,
  RS_ICS_COLUMN_REPLACED,
  RS_ICS_COLUMN_FAULT,
  RS_ICS_N_COLUMNS,
} RsIcsColumn;

typedef enum {
  RS_ICS_ROW_IS_PERIOD = 1 << 0, /* an RDATE with a length of its own, after its event's row */
  RS_ICS_ROW_HAS_PERIODS = 1 << 1,
  RS_ICS_ROW_IS_OVERRIDE = 1 << 2,
  RS_ICS_ROW_HAS_OVERRIDES = 1 << 3,
  RS_ICS_ROW_IS_SPLIT = 1 << 4,   /* one part of a series that THISANDFUTURE has split */
  RS_ICS_ROW_MUST_STAY = 1 << 5,  /* without it, other events would mean something else */
  RS_ICS_ROW_SHARES_UID = 1 << 6, /* with another that is no version of it */
} RsIcsRowFlags;

/* Where a row comes from. */
typedef struct {
  guint64 from, to;               /* the event's bytes in the calendar's text */
  guint64 series_from, series_to; /* those of the series of which it is one meeting; or 0 */
  RsIcsTime start;
  RsIcsTime series_start; /* a RECURRENCE-ID is written as this is; of one meeting, it is its own */
  gint64 shift;           /* how much later a meeting starts than its RECURRENCE-ID says */
  const RsIcsZone *zone;  /* of the row's times; or NULL */
  gint64 meeting;         /* its RECURRENCE-ID as an instant; or 0 */
  guint32 sequence;
  guint flags;
} RsIcsRowOrigin;

typedef struct {
  char *name;          /* X-WR-CALNAME; or NULL */
  const char *charset; /* of its text, which is UTF-8 if the file is in UTF-16 */
  const char *wide;    /* that kind of UTF-16; or NULL */
  RsIcsZones *zones;
  const RsIcsZone *home; /* X-WR-TIMEZONE, or else the first in which an event starts; or NULL */
  gboolean states_home;  /* so floating times are in it */
  gboolean has_times, has_instants, has_floating_times;
  gboolean shares_uids; /* some events have the same, and are no versions of each other */
  guint64 n_events, n_with_rooms;
  GPtrArray *places;     /* the first few different cells of rooms that are no web address */
  GHashTable *addresses; /* from the key of a room's name to the address at which it attends */
  guint64 end;           /* where its last END:VCALENDAR starts */
  RsStore *rows;         /* each is an RsIcsRowOrigin and a row of CSV; the first is the header */
} RsCalendar;

#define RS_ICS_MAX_PLACES 32

/* NULL unless the table is one. */
const RsCalendar *rs_calendar_of(const RsTable *table);
/* `reader` is of its `rows`, which are numbered from 1. `text` is padded, and may be NULL. */
gboolean rs_calendar_read_row(RsStoreReader *reader, guint64 number, RsIcsRowOrigin *origin,
                              RsSpan *text, GError **error);
/* The file's own text, to which the offsets count. */
RsTextStream *rs_calendar_open_text(const RsTable *table);
/* The rules of a zone that a row names, if the table is a calendar that has them; else NULL. */
const RsZone *rs_calendar_find_zone(const RsTable *table, RsSpan label);
