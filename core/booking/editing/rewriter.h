/* Rewrites the cells of a row that hold its room and its time, in its file's own style, and leaves
 * every other byte as it is. Each new row is read back before it is handed out. */
#pragma once

#include "booking/room-name.h"
#include "booking/row-parser.h"
#include "reading/source.h"
#include "table/values/calendar.h"

typedef enum { RS_REWRITTEN, RS_REWRITE_NO_ROOM, RS_REWRITE_NO_TIME } RsRewriteOutcome;

/* For the rows of one source. It belongs to one thread. */
typedef struct RsRewriter RsRewriter;

RsRewriter *rs_rewriter_new(RsSource *source, const RsRules *rules);
void rs_rewriter_free(RsRewriter *rewriter);

/* The bookings of a padded row, if any. They last until the next call, and know only its text. */
RsParsedRow rs_rewriter_read(RsRewriter *rewriter, RsSpan text);
/* Of the row that was last read. It lasts as long as the rewriter. */
RsRowClock rs_rewriter_get_clock(const RsRewriter *rewriter);
/* Summed over bookings, it tells whether they are the same ones, in any order. */
guint64 rs_booking_fingerprint(RsSpan room_key, RsPeriod time);
guint64 rs_bookings_fingerprint(const RsParsedRow *read);
/* The row's other meetings in that room move with `booking`, and all of its meetings shift as far
 * on its clock. `details` are the room's, for rs_source_get_room_detail(), or NULL. `text` is
 * padded, and lasts until the next rewriting. */
RsRewriteOutcome rs_rewriter_rewrite(RsRewriter *rewriter, const RsBooking *booking,
                                     RsRoomName room, const RsSpan *details, RsPeriod time,
                                     RsSpan *text);
