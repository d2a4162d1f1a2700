/* Finds bookings by their position and by their content. It looks among the conflicts first, which
 * is far quicker than the whole table. It belongs to one thread, and its failures wait, as a
 * view reader's do. */
#pragma once

#include "timetable/common.h"

/* Of a row's cells under their columns' names. It is saved, so it must never change. */
typedef struct {
  guint64 high, low;
} RsDigest;

typedef struct {
  RsDigest digest;
  guint64 copy, copies; /* which of the equal rows it is, from 1, and how many there are */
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
const RsSpan *rs_finder_get_cells(RsFinder *finder, const RsRow *row, guint *n_cells);
RsDigest rs_finder_digest(RsFinder *finder, const RsRow *row);
/* RS_NONE if no room has that key. */
guint64 rs_finder_find_room(RsFinder *finder, const char *key);

RsIdentity rs_finder_identify(RsFinder *finder, guint64 position);
/* The position of that copy, or RS_NONE. It sets `copies` to how many there are now. */
guint64 rs_finder_find(RsFinder *finder, guint64 room, gint64 start, RsIdentity *identity);
