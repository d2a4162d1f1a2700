/* Which bookings may move, and to which rooms: the one place where locks, refusals and what fits
 * come together. It belongs to one thread, under the review's lock, and its failures wait. */
#pragma once

#include "check/room-reader.h"
#include "repair/options.h"
#include "timetable/unresolved.h"

typedef struct RsPermit RsPermit;

/* It reads only the bookings that `options` name. Both must outlive it. */
RsPermit *rs_permit_new(RsReview *review, const RsRepairOptions *options);
void rs_permit_free(RsPermit *permit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPermit, rs_permit_free)
/* Reports, and forgets, its first failure or that of the review's finder. */
gboolean rs_permit_check(RsPermit *permit, GError **error);

typedef struct {
  gboolean is_locked, is_tentative;
  RsLeftReason lock;
} RsStanding;

/* Of a booking that the file has in `home`. It knows nothing of decisions. */
RsStanding rs_permit_judge(RsPermit *permit, const RsBooking *booking, guint64 home);

/* What a booking asks of a room. */
typedef struct {
  guint64 position, home;
  RsRowId row;
  gboolean has_refusals;
  /* Bookings for which these agree, as bytes, and that have no refusals, have the same rooms. */
  struct {
    RsFit fit;
    guint64 like;
    guint64 has_other_rooms; /* so that two of them never end up in one shared room */
  } wants;
} RsWish;

/* Whether rooms of one kind may yet differ for a booking. */
gboolean rs_permit_is_choosy(const RsPermit *permit);
/* Whether any room may take several bookings at once. */
gboolean rs_permit_may_share(const RsPermit *permit);
/* It ends the life of what the finder has handed out. */
RsWish rs_permit_read_wish(RsPermit *permit, guint64 position);
/* Whether it may go to the room at `index`; its home need not pass. It leaves the finder's spans as
 * they are. */
gboolean rs_permit_admits(RsPermit *permit, const RsWish *wish, guint64 index);
/* Whether a corrected copy could give one of a row's several bookings another room at all. */
gboolean rs_permit_can_rewrite(RsPermit *permit, guint64 position);

/* No booking moves between rooms of different kinds. `kinds` becomes a store of guint64 with one
 * for each room, or NULL if all are of one. */
gboolean rs_permit_list_kinds(RsPermit *permit, RsStore **kinds, RsProgress *progress,
                              GError **error);
