/* The parts of a row parser: one says which rooms a row holds, one when, one if it is ignored. */
#pragma once

#include "booking/people.h"
#include "booking/rows/explain.h"
#include "booking/rows/short-cells.h"
#include "reading/unpacking.h"
#include "table/values/zone.h"

typedef struct {
  guint32 name_at, name_length; /* in the room's cell if `is_in_cell`, else from the list's start */
  guint32 key_at, key_length;   /* from the list's start */
  gboolean is_in_cell;
} RsListedRoom;

/* The rooms of one row. Their text follows them, so that the whole can be copied. */
typedef struct {
  guint32 reason; /* why there is none */
  guint32 n_rooms;
  RsListedRoom rooms[];
} RsRoomList;

/* What stands before the number in a room's cell. If it takes numbers, its one room follows it. */
typedef struct {
  gboolean takes_numbers;
  guint32 name_length; /* without the number */
} RsStem;

static inline RsRoomList *rs_stem_get_list(RsStem *stem) {
  return (RsRoomList *)(stem + 1);
}

/* When a row holds its rooms: once, or as the first day of a series. */
typedef struct {
  gint64 start, end; /* of the first day, as written */
  gint32 start_offset, end_offset;
  gboolean start_has_offset, end_has_offset;
  guint flags;        /* RsBookingFlags */
  gboolean is_series; /* the series parser has its meetings */
  gboolean is_in_periods, has_no_zone;
  gboolean is_elapsed;  /* its length holds even if the clocks change */
  gint64 before, after; /* set-up and tear-down */
} RsTimes;

/* A column that can have a row ignored. */
typedef struct {
  int column;
  const RsStatusColumn *status; /* or NULL */
  GPtrArray *keys;              /* of the values that rules ignore */
  RsMemo memo;
} RsRowFilter;

/* The bookings that a row has yet to give. */
typedef struct {
  const RsRoomList *rooms;
  RsTimes times;
  const RsZone *zone;
  const RsPeriod *meetings;
  guint next, count;
} RsRowRest;

typedef struct RsSeriesParser RsSeriesParser;

RsSeriesParser *rs_series_parser_new(const RsRules *rules);
void rs_series_parser_free(RsSeriesParser *own);

typedef struct RsPeopleParser RsPeopleParser;

void rs_people_parser_free(RsPeopleParser *own);

/* A row that was split before its turn. */
typedef struct {
  guint64 number;
  guint n_cells;
  RsSpan *cells;
} RsForeseenRow;

struct RsRowParser {
  RsSource *source;
  const RsTable *table;
  const RsReading *reading;
  const RsRules *rules;
  char separator;
  int roles[RS_N_ROLES]; /* here the room is the last part of a name, even if that is a desk */
  int outer_columns[RS_N_PLACE_ROLES]; /* the parts before it, which count as its building */
  guint n_outer;
  guint n_spelt; /* those, and after them any column with further rooms */
  RsDateOrder date_order;
  gboolean has_usual_columns;
  gboolean is_usual; /* a row has taken the long way, so others like it need not */
  guint time_flags;  /* of a usual time: a row with AM or PM on just one takes the long way */
  guint plain_flags; /* moment flags that tell nothing new */

  const RsRow *row;
  RsSpan *cells; /* index RS_NO_COLUMN is an empty cell, as are those that the row lacks */
  guint n_cells, n_wanted, max_cells;
  GString *utf8;

  RsShortCell *dates, *times;
  RsMemo rooms, stems;
  GString *room_list, *room_text, *room_cells;
  GArray *listed_rooms;
  gboolean has_room_list; /* the cell last worked out has a separator */
  gboolean was_renamed;   /* or stands for a room of another name */
  RsMemo date_cells, all_day_cells, duration_cells, zone_cells;
  RsMemo margin_cells[2], fallback_cells;
  gboolean wants_fallback;   /* for the moment, the other columns stand in for those */
  gboolean has_fallback_end; /* in this row */
  GHashTable *zones;         /* from a name to its RsZone */
  const RsZone *given_zone;
  const RsZone *zone; /* of the row's times that have no offset, or NULL */
  RsRowClock clock;
  GArray *filters;
  RsBooking booking; /* of a row that has one */
  GArray *bookings;
  RsSeriesParser *series; /* NULL unless the reading needs one */
  gboolean gives_parts;   /* of a row with many bookings */
  RsRowRest rest;
  RsEvidence evidence;
  RsRoomNames *shapes;

  guint own_flags;      /* of all the file's bookings */
  RsUnpacker *unpacker; /* or NULL */
  GArray *gathered;     /* the bookings of all patterns of a row */
  GStringChunk *gathered_names;
  RsPeopleParser *people;  /* made when it is first needed */
  RsForeseenRow *foreseen; /* by number, in a ring of RS_PEOPLE_ROWS_AHEAD; or NULL */
};

/* That of the row in hand, or NULL. */
static inline const RsForeseenRow *rs_parser_get_foreseen(const RsRowParser *parser) {
  if (G_LIKELY(!parser->foreseen))
    return NULL;
  const RsForeseenRow *row = &parser->foreseen[parser->row->number % RS_PEOPLE_ROWS_AHEAD];
  return row->number == parser->row->number ? row : NULL;
}

static inline RsSpan rs_parser_get_cell(const RsRowParser *parser, RsRole role) {
  return parser->cells[parser->roles[role]];
}

static inline guint32 rs_parser_blame(const RsRowParser *parser, RsRole role,
                                      RsMomentStatus status) {
  static const RsReason reasons[] = {[RS_MOMENT_EMPTY] = RS_REASON_EMPTY,
                                     [RS_MOMENT_UNREADABLE] = RS_REASON_UNREADABLE,
                                     [RS_MOMENT_NOT_ON_CALENDAR] = RS_REASON_NOT_ON_CALENDAR};
  return rs_reason_at(reasons[status], parser->roles[role]);
}

static inline gboolean rs_parser_has(const RsRowParser *parser, RsRole role) {
  return parser->roles[role] != RS_NO_COLUMN;
}

static inline RsSpan rs_parser_decode(const RsRowParser *parser, RsSpan cell, GString *buffer) {
  return rs_cell_to_name(parser->table, parser->row->text, cell, buffer);
}

void rs_parser_note(RsRowParser *parser, guint signs, RsSpan cell);

void rs_parser_choose_room_columns(RsRowParser *parser);
/* What find-rooms.h leaves out of line. */
RsSpan rs_parser_spell_with_building(RsRowParser *parser);
const RsRoomList *rs_parser_learn_rooms(RsRowParser *parser, RsSpan spelling);
const RsRoomList *rs_parser_learn_stem(RsRowParser *parser, RsSpan stem, RsSpan digits,
                                       guint value);

static inline void rs_parser_name_room(const RsRowParser *parser, const RsRoomList *rooms,
                                       guint index, RsBooking *booking) {
  const RsListedRoom *room = &rooms->rooms[index];
  const char *list = (const char *)rooms;
  const char *names = room->is_in_cell ? rs_parser_get_cell(parser, RS_ROLE_ROOM).data : list;
  booking->room = (RsSpan){names + room->name_at, room->name_length};
  booking->room_key = (RsSpan){list + room->key_at, room->key_length};
  booking->row = *parser->row;
}

/* Returns a reason, or 0 with the bookings in `parsed`: all of them, unless they may come
 * `in_parts`. */
guint32 rs_parser_make_bookings(RsRowParser *parser, const RsRoomList *rooms, const RsTimes *times,
                                gboolean in_parts, RsParsedRow *parsed, GError **error);

gboolean rs_parser_read_any_row(RsRowParser *parser, RsParsedRow *parsed, GError **error);
/* The same for a row that must be unpacked first, or whose bookings get `own_flags`. */
gboolean rs_parser_read_unpacked_row(RsRowParser *parser, RsParsedRow *parsed, GError **error);
void rs_parser_init_unpacking(RsRowParser *parser);
void rs_parser_clear_unpacking(RsRowParser *parser);

RsMomentStatus rs_parser_recall_date(RsRowParser *parser, RsSpan cell, RsMoment *moment);
/* Each of these three returns a reason, or 0. The first reads a date and the time beside it, either
 * of which may have no column, and leaves an empty time for the caller to judge. */
guint32 rs_parser_read_moment(RsRowParser *parser, RsRole role, RsMoment *moment);
/* Settles in which half of the day a time without AM or PM is. */
guint32 rs_parser_match_halves(RsRowParser *parser, RsMoment *start, RsMoment *end);
guint32 rs_parser_read_times(RsRowParser *parser, RsTimes *times, GError **error);
/* These three need a series parser. The first leaves a row with no dates without their columns. */
void rs_parser_choose_date_columns(RsRowParser *parser);
/* Gives `start` a day if it has none, and both the times of the row's periods. If the row is a
 * series, `end` is then that of its first day. Returns a reason, or 0. */
guint32 rs_parser_read_series(RsRowParser *parser, RsMoment *start, RsMoment *end,
                              gboolean is_all_day, RsTimes *times);
/* On the clock of `times`, which is that of `zone` if they have no offset. Returns a reason, or 0;
 * RS_REASON_FAILED says, with no error, that there are too many. */
guint32 rs_parser_list_meetings(RsRowParser *parser, const RsTimes *times, const RsZone *zone,
                                const RsPeriod **meetings, guint *count);
/* NULL if there is no such zone. */
const RsZone *rs_parser_get_zone(RsRowParser *parser, const char *name);
gboolean rs_parser_is_all_day(RsRowParser *parser);
/* In place of a reason: `error` has been set. */
#define RS_REASON_FAILED G_MAXUINT32

GArray *rs_row_filters_new(const RsRowParser *parser);
/* Each returns the reason why the row is not checked, or 0. The second is for one with no times. */
guint32 rs_parser_filter(RsRowParser *parser);
guint32 rs_parser_find_no_booking(RsRowParser *parser);
