/* The row that a booking has in the corrected copy. A row with several bookings changes for all of
 * them, and may become several. It belongs to one thread. */
#pragma once

#include "timetable/timetable.h"

typedef struct RsEditedRows RsEditedRows;

RsEditedRows *rs_edited_rows_new(RsResult *result);
void rs_edited_rows_free(RsEditedRows *rows);
/* Before it is asked about another timetable. */
void rs_edited_rows_forget(RsEditedRows *rows);

/* `booking` is a room's, as in the result, and `arrival` its decision if it is now elsewhere. Its
 * row's text and its flags become the corrected copy's, and last until the next call. */
gboolean rs_edited_rows_follow(RsEditedRows *rows, const RsTimetable *timetable,
                               const RsDecision *arrival, RsBooking *booking, GError **error);
