/* How the rows of one file are read. reading/interpret.h makes it, and then it never changes. */
#pragma once

#include "reading/composed.h"
#include "reading/kinds.h"
#include "reading/room-facts.h"
#include "reading/term-plan.h"
#include "reading/twins.h"
#include "table/values/repeat.h"
#include "table/values/zone.h"

#define RS_MAX_STATUS_COLUMNS 4
/* On a clock of twelve hours, an earlier lesson is in the afternoon. */
#define RS_FIRST_MORNING_HOUR 7

typedef enum { RS_LAST_DAY_UNKNOWN, RS_LAST_DAY_FREE, RS_LAST_DAY_TAKEN } RsLastDay;

/* A column of lengths, and the seconds that a bare number in it counts; or 0. */
typedef struct {
  int column;
  gint64 unit;
} RsLengthColumn;

typedef struct {
  gboolean has_fallback;
  RsRoles fallback; /* for a start or an end whose own cells are empty */
  gboolean is_held; /* the times are the room's, and those of the fallback the event's own */
  RsRoles other;    /* the actual times beside booked ones, which are not used */
  gint64 duration_unit, fallback_unit;
  RsLengthColumn setup, teardown;
  gboolean has_times;            /* so a row with none is a problem */
  gboolean is_stay;              /* it has arrivals and departures */
  gboolean keeps_own_times;      /* a date's own time must agree with the time beside it */
  gboolean has_meridiem_columns; /* AM or PM stands in the column after each time */
  gboolean has_meridiems;        /* most starts say AM or PM */
  gboolean has_bare_afternoons;  /* "1:25" is after noon, though no time says AM or PM */
  gboolean is_in_utc;
  RsDateOrder date_order;
  gboolean needs_date_order; /* it has dates such as 3/4/2024 */
  RsLastDay last_day;
  const char *zone;     /* of times that name none; or NULL */
  const char *day_zone; /* failing that, of rows whose zone cell is empty; or NULL */
  /* The zone that the users of all these files live in, so that no offset need be shown; or NULL.
   */
  RsZone *home;
  int zone_column;
  RsSpan first_zone;     /* what that column says first */
  gboolean zones_differ; /* so each row is read in its own */
} RsTimeReading;

typedef struct {
  int column;           /* has the role only if it is a pattern */
  guint n_flags;        /* if not 0, `column` is the first of so many named Mon, Tue and so on */
  guint8 flags[7];      /* the weekday bit of each */
  gboolean are_numbers; /* and then `monday` is the number of that day */
  guint monday;
  guint of_sheet; /* the weekday bit that the sheet is named for; or 0 */
} RsWeekdayReading;

typedef enum {
  RS_DATES_OWN,     /* each row has its own */
  RS_DATES_SOME,    /* rows with weekdays may have none */
  RS_DATES_NONE,    /* rows have weekdays */
  RS_DATES_ONE_DAY, /* rows have times alone */
} RsDates;

/* The columns of a series are among the roles, from RS_FIRST_SERIES_ROLE on. */
typedef struct {
  RsDates dates;
  gboolean has_no_last_day;            /* a row with weekdays or weeks runs on from its one date */
  int last_week_column, parity_column; /* beside the role of the weeks */
  int count_column, interval_column;   /* beside the role of the repeat, and that of its end */
  RsWeeks own_weeks;                   /* that its sheet is named for */
  const char *own_semester; /* the name of its sheet or file, if that is a term; or NULL */

  /* These are the same in all files of a job. */
  gboolean has_term;
  gboolean notes_days; /* the horizon depends on the dates of all rows */
  gint32 first_week;   /* the day on which week 1 begins */
  gint32 horizon;      /* the last day of a series with no end */
  guint64 all_weeks;   /* in which a row with no dates meets, unless it names some; see undated.h */
  RsCycle cycle;
  const RsTermPlan *plan; /* NULL if no file has a series */

  gboolean has_weeks_in_repeat; /* some of its repeats say odd or even */
  gboolean has_endless;         /* rows have shown a series with no end */
  gboolean has_iso_weeks;
  RsTermShare own_share;  /* of a row that names no term and no part */
  guint64 checked_places; /* a bit for each of the plan's whose rows are not ignored */
} RsSeriesReading;

typedef struct {
  gboolean is_one; /* no column names it */
  int column;      /* that was chosen for it, even if a fourth part moved it to another role */
  int parts[RS_N_PARTS];
  gboolean has_given_parts;
  int details[RS_N_ROOM_DETAILS]; /* they describe the room; by RsRoomField */
  guint moving_details; /* a bit for each that a move must write, beside the room's name */
  RsComposed composed[RS_MAX_COMPOSED]; /* a move writes these too */
  guint n_composed;
  int size, needs;            /* what a booking asks of its room */
  int more;                   /* further rooms of the row */
  const char *list_separator; /* beside that of the rules; or NULL */
  gboolean has_no_lists;
  gboolean may_be_kinds; /* its name does not vouch for particular rooms */
  gboolean is_told;      /* by the user */
  guint row_width;       /* a row with more cells may have its room in the wrong one; or 0 */
  const char *own_name;  /* of the file or the sheet, if that is the room; or NULL */
  const char *own_site;  /* the sheet's name, if that is a site; or NULL */
  /* Counts from 0. Files with the same columns come from one booking system, as do a file's sheets.
   */
  guint system;
} RsRoomReading;

typedef struct {
  int column;
  gboolean is_mark; /* a yes or a date in it cancels */
  gboolean is_date; /* and so does a date with no year */
} RsStatusColumn;

typedef struct {
  RsStatusColumn statuses[RS_MAX_STATUS_COLUMNS]; /* the first has the role */
  guint n_statuses;
  const char *ignore_list, *check_list; /* of statuses; or NULL */
  int subject; /* of a calendar, which says there that a meeting is cancelled */
  int availability;
  gboolean checks_free_days;
  int kind_of_row;
  const char *stay; /* what that column says in a row that holds a room */
  int fault;        /* says why a row cannot be read */
  int reference;    /* the same in all rows of one booking */
} RsFilterReading;

typedef struct {
  RsRoles roles;
  RsTimeReading times;
  RsWeekdayReading weekdays;
  RsSeriesReading series;
  RsRoomReading rooms;
  RsFilterReading filters;
  RsPeopleReading people;
  const char *system; /* whose export the file is; or NULL */
  GArray *unused;     /* of int: the columns of dates or times that have no part in it */
  GHashTable *lists;  /* see reading/room-names.h; or NULL */
  GArray *twins;      /* see reading/twins.h; or NULL */
  RsSharedEvents events;
  gboolean has_unread_form; /* it is refused as a grid, a timetable in periods or the like */
  GStringChunk *text;
} RsReading;

const RsReading *rs_reading_ref(const RsReading *reading);
void rs_reading_unref(const RsReading *reading);

/* Whether none of its rows has a date. */
static inline gboolean rs_reading_is_undated(const RsReading *reading) {
  return reading->series.dates >= RS_DATES_NONE;
}

static inline gboolean rs_reading_has_weeks(const RsReading *reading) {
  return rs_roles_have(&reading->roles, RS_ROLE_WEEKS) || reading->series.has_weeks_in_repeat ||
         !rs_weeks_are_all(&reading->series.own_weeks);
}

/* Whether it matters on which date week 1 begins. */
static inline gboolean rs_reading_dates_weeks(const RsReading *reading) {
  return rs_reading_has_weeks(reading) &&
         (!rs_reading_is_undated(reading) || reading->series.has_term);
}

/* Whether it has the columns that a booking needs. */
static inline gboolean rs_reading_is_complete(const RsReading *reading) {
  return (rs_roles_have(&reading->roles, RS_ROLE_ROOM) || reading->rooms.is_one) &&
         (rs_roles_have(&reading->roles, RS_ROLE_START) || rs_reading_is_undated(reading)) &&
         rs_roles_have_end(&reading->roles);
}

/* Whether any row's reading depends on the column. */
gboolean rs_reading_uses(const RsReading *reading, int column);

/* As rs_role_get_title(), but a van is no "Room". */
const char *rs_reading_get_title(const RsReading *reading, RsRole role);
/* Whether a column that is not otherwise used is named for teachers, classes or things. */
gboolean rs_column_may_clash(const RsFacts *facts, const RsReading *reading, int index);

/* Whether this cell of a status column has its row ignored. */
gboolean rs_status_is_ignored(const RsFilterReading *filters, const RsStatusColumn *column,
                              RsSpan status);
gboolean rs_status_list_has(const char *list, RsSpan status);
gboolean rs_cell_says_free(RsSpan availability);
gboolean rs_weekdays_name_start(guint weekdays, RsSpan start, RsDateOrder order);
/* The weekdays in a cell of its column, as rs_weekdays_parse() gives them. */
guint rs_weekday_reading_parse(const RsWeekdayReading *weekdays, RsSpan cell);
/* Whether any row may meet more than once, or has no date or no time of its own. */
gboolean rs_reading_has_series(const RsReading *reading);
/* From the UTF-8 of a row's two cells. */
RsSemester rs_series_reading_name_term(const RsSeriesReading *series, RsSpan term, RsSpan part,
                                       guint64 row);
/* Whether rows that have shown these signs would meet at other times under `now`. */
gboolean rs_series_reading_differs(const RsReading *now, const RsReading *before, guint signs);
