/* The other bookings of a row that has several: its meetings, its rooms and its people. */
#pragma once

#include "timetable/decision.h"
#include "timetable/finder.h"

/* It belongs to one thread. `result` and `finder` must outlive it. */
typedef struct RsSiblings RsSiblings;

RsSiblings *rs_siblings_new(RsResult *result, RsFinder *finder);
void rs_siblings_free(RsSiblings *siblings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSiblings, rs_siblings_free)

/* Each lists RsDecision with nothing decided, by meeting, until the next call. The booking at
 * `position` is among them. */

/* All of the row's bookings. */
const GArray *rs_siblings_list(RsSiblings *siblings, guint64 position, GError **error);
/* Its meetings in the room that the file gives this one. */
const GArray *rs_siblings_list_series(RsSiblings *siblings, guint64 position, GError **error);
/* The people whom the booking of a room at `position` takes, and who therefore follow its time.
 * Those of further rows of the same booking are among them. */
const GArray *rs_siblings_list_people(RsSiblings *siblings, guint64 position, GError **error);
/* The other way round: the rooms in which a person's booking takes place. There may be none. */
const GArray *rs_siblings_list_rooms(RsSiblings *siblings, guint64 position, GError **error);
