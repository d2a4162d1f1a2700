/* The one way to tell whether rows agree in their cells. Digests are saved, so they must never
 * change; docs/resolving.md says how they are made. */
#pragma once

#include "booking/booking.h"
#include "reading/source.h"

typedef struct {
  guint64 high, low;
} RsDigest;

/* It belongs to one thread, and must not outlive the sources. */
typedef struct RsDigester RsDigester;

RsDigester *rs_digester_new(GPtrArray *sources);
void rs_digester_free(RsDigester *digester);

/* UTF-8, until the next call. */
const RsSpan *rs_digester_read(RsDigester *digester, const RsRow *row, guint *n_cells);
/* Of every cell under its column's name. Rows that agree in it are duplicates. */
RsDigest rs_digest_row(RsDigester *digester, const RsRow *row);
/* `high` is of the cells that identify the booking, and 0 if none is filled. `low` is of its other
 * details: all cells but those that only spell its room and its time. */
RsDigest rs_digest_booking(RsDigester *digester, const RsBooking *booking);
