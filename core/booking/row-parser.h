/* Turns rows into bookings. This is the hot path: each thread has a parser of its own. */
#pragma once

#include "booking/booking.h"
#include "booking/row-clock.h"
#include "reading/source.h"

#define RS_MAX_ROOMS_IN_ROW 1000
#define RS_MAX_BOOKINGS_IN_ROW 1000000

typedef struct {
  RsRowKind kind; /* RS_ROW_NONE for an empty row or a repeat of the header */
  guint32 reason; /* of an ignored or a problem row */
  /* Valid until the parser's next call. A `room` that is UTF-8 as it stands in the row points into
   * the row, so that it need not be stored twice. */
  const RsBooking *bookings;
  guint n_bookings;
  gboolean has_more; /* see rs_row_parser_give_parts() */
} RsParsedRow;

typedef struct RsRowParser RsRowParser;

/* Keeps to the source's present reading. Takes about 512 KiB, however many rooms there are. */
RsRowParser *rs_row_parser_new(RsSource *source, const RsRules *rules);
void rs_row_parser_free(RsRowParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowParser, rs_row_parser_free)

/* Fails only on a row past a limit, or with a question. */
gboolean rs_row_parser_parse(RsRowParser *parser, const RsRow *row, RsParsedRow *parsed,
                             GError **error);
/* From now on, a row with many bookings gives those of only some meetings at a time, so that they
 * take little memory. While `has_more` is set, rs_row_parser_take_more() gives the next. */
void rs_row_parser_give_parts(RsRowParser *parser);
void rs_row_parser_take_more(RsRowParser *parser, RsParsedRow *parsed);
/* Translated: "Mondays 09:00–11:00, weeks 1–6 and 8–12", of the row that was last parsed; NULL if
 * that is one booking on a date. */
char *rs_row_parser_describe_series(RsRowParser *parser, const RsParsedRow *parsed);
/* Of the row that was last parsed, if it has bookings. It lasts as long as the parser. */
RsRowClock rs_row_parser_get_clock(const RsRowParser *parser);
/* Whether that row repeats, even if it comes to only one meeting. */
gboolean rs_row_parser_repeats(const RsRowParser *parser);
/* The rooms that a problem row names, as bookings with no times. A room whose building is missing
 * has a key without one. */
RsParsedRow rs_row_parser_list_rooms(RsRowParser *parser, const RsRow *row);

/* What it has seen so far: of date orders, offsets and the like; and the shapes of rooms' names. */
const RsEvidence *rs_row_parser_get_evidence(const RsRowParser *parser);
const RsRoomNames *rs_row_parser_get_shapes(const RsRowParser *parser);
RsNameOrigin rs_source_get_name_origin(const RsSource *source);

/* Translated: why a row was not checked, quoting its cell. Any thread may ask. */
char *rs_source_explain(const RsSource *source, const RsUnchecked *unchecked);
/* As rs_source_describe(), and then what its first series means. */
char *rs_source_describe_with_example(RsSource *source, const RsRules *rules);
