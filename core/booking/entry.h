/* Bookings and unchecked rows as the sorter's records. A booking's key is its room's key, a zero
 * and its start; those of people follow the rooms'. Unchecked rows share one key that sorts last,
 * and so keep their input order. */
#pragma once

#include "booking/booking.h"
#include "sort/chunk.h"

#define RS_ENTRY_START_BYTES 5

/* Which bookings are bare: see check/fetch.h. */
typedef enum { RS_BARE_NONE, RS_BARE_PEOPLE, RS_BARE_ALL } RsBareness;

static inline gboolean rs_booking_is_bare(const RsBooking *booking, RsBareness bare) {
  return bare == RS_BARE_ALL || (bare == RS_BARE_PEOPLE && booking->flags & RS_BOOKING_PERSON);
}

gboolean rs_entry_add_booking(RsChunk *chunk, const RsBooking *booking, GError **error);
/* In place of its row's text, a bare booking has where that is in the table. */
gboolean rs_entry_add_bare_booking(RsChunk *chunk, const RsBooking *booking, guint64 row_offset,
                                   GError **error);
gboolean rs_entry_add_unchecked(RsChunk *chunk, const RsUnchecked *unchecked, GError **error);

gboolean rs_entry_is_booking(const RsRecord *record);
/* As that, but not of a person. */
gboolean rs_entry_is_room_booking(const RsRecord *record);
void rs_entry_get_booking(const RsRecord *record, RsBooking *booking);
void rs_entry_get_unchecked(const RsRecord *record, RsUnchecked *unchecked);
/* The row as it belongs in the sorted file; FALSE for a row's further bookings, and its people's.
 */
gboolean rs_entry_get_row(const RsRecord *record, RsRow *row);

typedef struct {
  guint64 offset;
  gsize length;
} RsRowPlace;

RsRowPlace rs_entry_get_row_place(const RsBooking *bare);

/* Writes a booking's key, into padded room for the room's key, and returns its end. */
char *rs_entry_put_key(char *to, RsSpan room_key, gint64 start);
/* Writes a whole record, into padded room for rs_entry_bound() bytes. */
RsRecord rs_entry_put_booking(char *key, const RsBooking *booking);
gsize rs_entry_bound(const RsBooking *booking);
