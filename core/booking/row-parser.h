/* Turns rows into bookings. This is the hot path: each thread has a parser of its own. */
#pragma once

#include "reading/source.h"

#define RS_MAX_MEETINGS 1000
#define RS_MAX_ROOMS_IN_ROW 1000
#define RS_MAX_BOOKINGS_IN_ROW 10000

typedef struct {
  RsRowKind kind; /* RS_ROW_NONE for an empty row or a repeat of the header */
  guint32 reason; /* of an ignored or a problem row */
  /* Valid until the parser's next call. A `room` that is UTF-8 as it stands in the row points into
   * the row, so that it need not be stored twice. */
  const RsBooking *bookings;
  guint n_bookings;
} RsParsedRow;

typedef struct RsRowParser RsRowParser;

/* Takes at most about 512 KiB, however many rooms there are. */
RsRowParser *rs_row_parser_new(RsSource *source, const RsRules *rules);
/* Hands what it saw of date orders and offsets to its source, for rs_sources_settle(). */
void rs_row_parser_free(RsRowParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowParser, rs_row_parser_free)

/* Fails only on a row past a limit, or with a question. */
gboolean rs_row_parser_parse(RsRowParser *parser, const RsRow *row, RsParsedRow *parsed,
                             GError **error);
/* The rooms that a problem row names, as bookings with no times. A room whose building is missing
 * has a key without one. */
RsParsedRow rs_row_parser_list_rooms(RsRowParser *parser, const RsRow *row);
