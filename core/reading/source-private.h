/* What the files of this folder know of a source. */
#pragma once

#include "base/lock.h"
#include "reading/columns.h"
#include "reading/row-zones.h"
#include "reading/source.h"
#include "table/values/moment.h"

#define RS_MAX_STATUS_COLUMNS 4
/* What may stand beside "Room" or "Status" in a column's name. */
#define RS_NAME_QUALIFIERS (RS_TERM_NAME | RS_TERM_NUMBER | RS_TERM_ID | RS_TERM_BOOKING)

typedef enum { RS_LAST_DAY_UNKNOWN, RS_LAST_DAY_FREE, RS_LAST_DAY_TAKEN } RsLastDay;

/* What rows can show that bears on how the whole file is read. The first three are moment flags. */
typedef enum {
  RS_SIGN_DAY_FIRST = 3,
  RS_SIGN_MONTH_FIRST,
  RS_SIGN_EITHER_ORDER,
  RS_SIGN_INSTANT,
  RS_SIGN_WALL_CLOCK,
  RS_SIGN_OPEN_END,
  RS_SIGN_PATTERN, /* weekdays other than that of the row's start */
  RS_SIGN_SOME_WEEKS,
  RS_SIGN_OTHER_ZONE, /* than that of the first row */
  RS_N_SIGNS,
} RsSign;

#define RS_SIGN(name) (1U << RS_SIGN_##name)
#define RS_ORDER_SIGNS (RS_SIGN(DAY_FIRST) | RS_SIGN(MONTH_FIRST) | RS_SIGN(EITHER_ORDER))

/* The signs that were seen, and the first cell that showed each. */
typedef struct {
  guint signs;
  struct {
    guint64 row;
    char cell[64];
  } first[RS_N_SIGNS];
} RsEvidence;

void rs_evidence_add(RsEvidence *evidence, guint signs, guint64 row, RsSpan utf8);
void rs_evidence_merge(RsEvidence *evidence, const RsEvidence *more);

typedef enum {
  RS_PLACE_BUILDING,
  RS_PLACE_SITE,
  RS_PLACE_LOCATION,
  RS_PLACE_FLOOR,
  RS_PLACE_DESK,
  RS_N_PLACES,
} RsPlace;

/* Of one column, in all of a job's files. */
typedef struct {
  gboolean differs;     /* it has two names */
  gboolean splits_room; /* some room stands beside two of them */
  gboolean has_gaps;    /* some room stands beside none */
  gboolean has_words;   /* "King" may be a kind of bed, and "1+2" is no third desk */
} RsPlaceFacts;

/* Columns that may share in naming what is booked. Any may be RS_NO_COLUMN. */
typedef struct {
  int room, columns[RS_N_PLACES];
  gboolean is_given;
  int given[RS_N_PLACE_ROLES];
  gboolean is_filled[RS_N_PLACES]; /* in this file */
  RsPlaceFacts facts[RS_N_PLACES];
  gboolean is_surveyed; /* so the facts are those of all rows */
  guint sure, doubted;  /* a bit for each RsPlace; the user must decide the doubted ones */
} RsPlaces;

struct RsSource {
  RsTable *table;
  RsReadOptions *reading;
  guint file;

  const RsHeadRow *header;
  const RsHeadRow *titles_end; /* in the head */
  const RsHeadRow *rows; /* that the roles are judged by: the rest of the head, or the sample */
  guint n_rows;
  GArray *sample; /* of the whole file, or NULL */
  guint64 first_row;
  GStrv names;
  RsColumn *columns;
  guint n_columns;

  int roles[RS_N_ROLES];
  RsPlaces places;
  int own_days;                        /* has the role only if it is a pattern */
  int weeks;                           /* a column that may yet limit weekly rows to some weeks */
  int statuses[RS_MAX_STATUS_COLUMNS]; /* the first has the role */
  guint n_statuses;
  int subject;        /* of a calendar, which says there that a meeting is cancelled */
  int first_day_flag; /* the first of `n_day_flags` columns named Mon, Tue and so on */
  guint n_day_flags;
  guint8 flagged_days[7];        /* the weekday bit of each */
  gboolean has_meridiem_columns; /* AM or PM stands in the column after each time */
  GArray *rivals[RS_N_ROLES];    /* of int: columns that tie for a role, or NULL */
  GError *fault;                 /* an option names a column that is not there */
  guint row_width; /* a row with more cells may have its room in the wrong one; or 0 */
  gboolean is_one_room;
  char *own_room;       /* its name, if each file is a room; else NULL */
  gboolean has_company; /* the job has other files */

  RsDateOrder date_order;
  RsEvidence head_evidence;
  RsLastDay last_day;
  gint64 duration_unit;
  RsZone *zone;
  RsRowZones row_zones;
  gboolean is_in_utc; /* its header says so */

  RsLock lock;
  RsEvidence evidence; /* from the row parsers */
};

static inline gboolean rs_source_has(const RsSource *source, RsRole role) {
  return source->roles[role] != RS_NO_COLUMN;
}

static inline gboolean rs_source_has_end(const RsSource *source) {
  return rs_source_has(source, RS_ROLE_END) || rs_source_has(source, RS_ROLE_END_TIME) ||
         rs_source_has(source, RS_ROLE_DURATION);
}

/* Whether it has the columns that a booking needs. */
static inline gboolean rs_source_is_complete(const RsSource *source) {
  return (rs_source_has(source, RS_ROLE_ROOM) || source->is_one_room) &&
         rs_source_has(source, RS_ROLE_START) && rs_source_has_end(source);
}

static inline const char *rs_source_get_option(const RsSource *source, const char *option) {
  return rs_read_options_get(source->reading, option);
}

static inline gboolean rs_source_has_day_flags(const RsSource *source) {
  return source->n_day_flags && source->own_days == source->first_day_flag;
}

/* The first column with such a name, or RS_NO_COLUMN. */
int rs_source_find_named(const RsSource *source, RsWholeName meaning);
/* How many of the column's cells in the head match. */
guint rs_source_count_cells(const RsSource *source, int column, gboolean (*matches)(RsSpan));
/* The first cell of the head that is filled and differs from the column's first, or NULL. */
const char *rs_source_find_other_cell(const RsSource *source, int column);

/* Whether the column has neither only dates, nor only yes and no. */
gboolean rs_source_holds_names(const RsSource *source, int index);
/* Whether most dates of a start or an end have a time. */
gboolean rs_source_has_own_times(const RsSource *source, RsRole role);
/* Whether a stray separator could put other text in the room's column, and go unnoticed. */
gboolean rs_source_may_move_room(const RsSource *source);

/* The steps of opening a source, in order. */
void rs_source_find_header(RsSource *source);
/* Takes all the steps below it, afresh. */
void rs_source_find_roles(RsSource *source);
void rs_source_forget_roles(RsSource *source);
void rs_source_join_upper_names(RsSource *source);
void rs_source_take_given_roles(RsSource *source, gboolean *is_given);
void rs_source_find_time_roles(RsSource *source, const gboolean *is_given);
void rs_source_find_other_roles(RsSource *source, const gboolean *is_given);
void rs_source_find_weekly(RsSource *source);
void rs_source_find_places(RsSource *source, gboolean is_given);

/* Gives out the roles of site, building and desk. */
void rs_sources_share_places(RsSource *const *sources, guint n_sources);
/* Sets the roles that name a room, if its name has these `parts`. */
void rs_places_fill_roles(const RsPlaces *places, guint parts, int *roles);
/* Trimmed UTF-8 with its quotes undoubled and no ="" around it: part of `cell` if it can be, or
 * else in `buffer`. `cell` is part of `row`. */
RsSpan rs_cell_to_name(const RsTable *table, RsSpan row, RsSpan cell, GString *buffer);
/* A dash or a "ditto" names no more than an empty cell does. The cell must be trimmed. */
gboolean rs_cell_is_blank(RsSpan name);

/* How well a column suits a role; 0 if it does not. */
typedef guint (*RsRankFunc)(const RsSource *source, int column, RsRole role);
/* Gives the role to the best column that has none yet, notes any tie, and returns the rank. */
guint rs_source_elect(RsSource *source, RsRole role, RsRankFunc rank);
/* Where a tie could not change the result, the first column will do. */
void rs_source_elect_first(RsSource *source, RsRole role, RsRankFunc rank);
RsRole rs_source_get_role(const RsSource *source, int column);

/* The option that sets a role, and its value for these roles. */
const char *rs_role_get_option(RsRole role);
char *rs_roles_format_option(const int *roles, RsRole role);

/* Whether a padded row is a title line or the `sep=` line again. */
gboolean rs_source_repeats_title(const RsSource *source, RsSpan row);

/* A column that limits weekly rows to some weeks, with such a cell; or RS_NO_COLUMN. */
int rs_source_find_weeks_column(const RsSource *source, const char **example);
/* For a cell of a column that is named for weeks. */
gboolean rs_cell_limits_weeks(RsSpan utf8);
/* Whether rows run for weeks, though their weekdays column only names their first day. */
gboolean rs_source_may_be_weekly(const RsSource *source);
gboolean rs_weekdays_name_start(guint weekdays, RsSpan start, RsDateOrder order);

/* Whether this cell of one of the status columns has its row ignored. */
gboolean rs_source_ignores_status(const RsSource *source, int column, RsSpan status);
gboolean rs_cell_is_real_date(RsSpan cell);
gboolean rs_status_list_has(const char *list, RsSpan status);
