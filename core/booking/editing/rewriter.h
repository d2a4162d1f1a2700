/* Rewrites the cells of a row that hold its room and its time, in its file's own style, and leaves
 * every other byte as it is. Each new row is read back before it is handed out. */
#pragma once

#include "booking/booking.h"
#include "booking/room-name.h"
#include "reading/source.h"
#include "table/values/calendar.h"

typedef enum { RS_REWRITTEN, RS_REWRITE_NO_ROOM, RS_REWRITE_NO_TIME } RsRewriteOutcome;

/* For the rows of one source. It belongs to one thread. */
typedef struct RsRewriter RsRewriter;

RsRewriter *rs_rewriter_new(RsSource *source, const RsRules *rules);
void rs_rewriter_free(RsRewriter *rewriter);

/* Whether the row is one booking. The spans of that last until the next call. */
gboolean rs_rewriter_read(RsRewriter *rewriter, const RsRow *row, RsBooking *booking);
/* `details` are the room's, for rs_source_get_room_detail(), or NULL. `text` is padded, and lasts
 * until the next rewriting. */
RsRewriteOutcome rs_rewriter_rewrite(RsRewriter *rewriter, const RsBooking *booking,
                                     RsRoomName room, const RsSpan *details, RsPeriod time,
                                     RsSpan *text);
