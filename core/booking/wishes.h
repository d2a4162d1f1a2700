/* What a row asks of its room, and whether the room that it names has that. */
#pragma once

#include "booking/booking.h"
#include "reading/source.h"

gboolean rs_sources_have_detail(GPtrArray *sources, RsRoomField detail);
gboolean rs_sources_have_wishes(GPtrArray *sources);
/* Whether rows ask for seats or features, and something says which rooms have them. */
gboolean rs_sources_may_misfit(GPtrArray *sources, const RsRules *rules);

/* It belongs to one thread, and must not outlive the sources or the rules. */
typedef struct RsWishReader RsWishReader;

RsWishReader *rs_wish_reader_new(GPtrArray *sources, const RsRules *rules);
void rs_wish_reader_free(RsWishReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWishReader, rs_wish_reader_free)

/* The row's size and needs. */
RsFit rs_wish_reader_read(RsWishReader *reader, const RsRow *row);
/* Trimmed UTF-8 of the row that was last read, until the next call; empty for RS_NO_COLUMN. */
RsSpan rs_wish_reader_get_cell(RsWishReader *reader, int column);
/* The first is of a booking of the row that was last read; the second reads its row. */
gboolean rs_wish_reader_has_several_rooms(RsWishReader *reader, const RsBooking *booking);
guint rs_wish_reader_count_meetings(RsWishReader *reader, const RsBooking *booking);
/* What a room offers. `listed` may be NULL; `own` are its details in the bookings' columns. */
RsFit rs_wish_reader_weigh_room(const RsWishReader *reader, const RsKnownRoom *listed,
                                const RsSpan *own, gboolean is_booked);

typedef struct {
  guint misfits; /* of RsMisfit */
  RsFit wanted, offered;
} RsVerdict;

/* Whether the row has the seats and features that it asks for. `room` is that of this booking; a
 * row with several rooms has what they have together. The verdict lasts until the next call. */
const RsVerdict *rs_wish_reader_judge(RsWishReader *reader, const RsBooking *booking,
                                      const RsFit *room);
/* Translated: the last verdict, if it found a fault. */
char *rs_wish_reader_explain(RsWishReader *reader);
