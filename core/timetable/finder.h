/* Finds bookings by their position and by their content. It looks among the conflicts first, which
 * is far quicker than the whole table. It belongs to one thread, and its failures wait, as a
 * view reader's do. */
#pragma once

#include "booking/room-name.h"
#include "booking/row-clock.h"
#include "timetable/common.h"
#include "timetable/decision.h"
#include "timetable/digest.h"

/* What tells a booking from the others in its room at its time. Those that agree in the cells that
 * identify a booking are alike, and those that agree in the whole digest are copies. */
typedef struct {
  RsDigest digest;      /* of the booking; or of the row, if `n_alike` is 0 */
  guint64 copy, copies; /* which of them it is, from 1, and how many there are */
  guint64 nth, n_alike;
} RsIdentity;

typedef struct RsFinder RsFinder;

RsFinder *rs_finder_new(RsResult *result);
void rs_finder_free(RsFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFinder, rs_finder_free)

gboolean rs_finder_check(RsFinder *finder, GError **error);
/* The finder's own, so using it ends the life of what the finder has handed out. */
RsViewReader *rs_finder_get_reader(RsFinder *finder);

/* With its room's name as first spelt. Its spans last until the next call that reads. `room` may
 * be NULL. */
RsBooking rs_finder_fetch(RsFinder *finder, guint64 position, guint64 *room);
gboolean rs_finder_is_in_conflict(RsFinder *finder, guint64 position);
/* These leave fetched spans as they are. */
RsRoom rs_finder_get_room(RsFinder *finder, guint64 room);
RsDigester *rs_finder_get_digester(RsFinder *finder);
/* As a saved decision names a room, or a person: the kind and a colon then stand as the building.
 * It points into `name` and the finder. */
RsRoomName rs_finder_name_room(const RsFinder *finder, RsSpan name, RsSpan key);
/* RS_NONE if there is no such room. */
guint64 rs_finder_find_room(RsFinder *finder, RsRoomName name);

/* Of the booking's row. It lasts until a change is next checked, or another clock is got. */
RsRowClock rs_finder_get_clock(RsFinder *finder, guint64 position);
/* Whether a corrected copy can put the booking there and then: with its series, or else alone. It
 * fails with RS_ERROR_OPTION and the reason. */
gboolean rs_finder_check_change(RsFinder *finder, guint64 position, guint64 room, RsPeriod time,
                                GError **error);
/* The same for just these bookings of one row, each a whole RsDecision. */
gboolean rs_finder_check_changes(RsFinder *finder, const RsDecision *decisions, guint n_decisions,
                                 GError **error);

/* Among the rows that agree in every cell. */
RsIdentity rs_finder_identify_copy(RsFinder *finder, guint64 position);
/* The position of that copy, or RS_NONE. It sets `copies` to how many there are now. */
guint64 rs_finder_find_copy(RsFinder *finder, guint64 room, gint64 start, RsIdentity *identity);

RsIdentity rs_finder_identify(RsFinder *finder, guint64 position);

typedef struct {
  guint64 count;
  guint64 first;       /* a position, as are the next two; each may be RS_NONE */
  guint64 nth;         /* the one that has the identity's place among them */
  guint64 same;        /* the one that is known to be that booking */
  gboolean any_at_all; /* some booking starts then, alike or not */
} RsAlike;

/* The bookings that are now alike with one that was identified in another export. `room` may be
 * RS_NONE. */
RsAlike rs_finder_find_alike(RsFinder *finder, guint64 room, RsPeriod time,
                             const RsIdentity *identity);
