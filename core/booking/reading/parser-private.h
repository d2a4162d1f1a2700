/* The parts of a row parser: one says which rooms a row holds, one when, one if it is ignored. */
#pragma once

#include "booking/reading/explain.h"
#include "booking/reading/memo.h"
#include "booking/row-parser.h"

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

/* When a row holds its rooms: once, or on some weekdays up to a last day. */
typedef struct {
  gint64 start, end; /* of the first day, as written */
  gint32 start_offset, end_offset;
  gboolean start_has_offset, end_has_offset;
  guint flags; /* RsBookingFlags */
  guint weekdays;
  gint32 first_day, last_day;
} RsTimes;

/* A column that can have a row ignored. */
typedef struct {
  int column;
  gboolean is_status;
  GPtrArray *keys; /* of the values that rules ignore */
  RsMemo memo;
} RsRowFilter;

struct RsRowParser {
  RsSource *source;
  const RsRules *rules;
  char separator;
  int roles[RS_N_ROLES];
  RsDateOrder date_order;
  gboolean is_complete; /* it has the columns that a booking needs */

  const RsRow *row;
  RsSpan *cells; /* index RS_NO_COLUMN is an empty cell, as are those that the row lacks */
  guint n_cells, n_wanted;
  GString *utf8;

  RsMemo rooms;
  GString *room_list, *room_text, *room_cells;
  GArray *listed_rooms;
  RsMemo all_day_cells, duration_cells, weekday_cells;
  GArray *filters;
  GArray *bookings;
  RsEvidence evidence;
};

static inline RsSpan rs_parser_get_cell(const RsRowParser *parser, RsRole role) {
  return parser->cells[parser->roles[role]];
}

/* Trimmed UTF-8 with its quotes undoubled: part of `cell` if it can be, or else in `buffer`. */
RsSpan rs_parser_decode(const RsRowParser *parser, RsSpan cell, GString *buffer);
void rs_parser_note(RsRowParser *parser, guint signs, RsSpan cell);

/* The list lasts until the next call. */
const RsRoomList *rs_parser_list_rooms(RsRowParser *parser, RsSpan spelling, guint32 hash);

/* Returns a reason, or 0. */
guint32 rs_parser_read_times(RsRowParser *parser, RsTimes *times, GError **error);
/* In place of a reason: `error` has been set. */
#define RS_REASON_FAILED G_MAXUINT32

GArray *rs_row_filters_new(const RsSource *source, const RsRules *rules);
guint32 rs_parser_filter(RsRowParser *parser);
