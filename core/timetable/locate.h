/* Searches in a timetable's sorted lists. Each is quickest when the answer is close to `near`. */
#pragma once

#include "timetable/reader.h"

/* Whether item `index` comes before what is sought. */
typedef gboolean (*RsIsBeforeFunc)(gpointer data, guint64 index);

/* The first index from `low` up to `high` that is not before, or else `high`. `near` may be
 * RS_NONE. */
guint64 rs_locate(guint64 low, guint64 high, guint64 near, RsIsBeforeFunc is_before, gpointer data);

/* The room that the files have a booking in. */
guint64 rs_locate_room_of(RsViewReader *reader, guint64 position, guint64 near);
/* The first room whose key is not below `key`, or the number of rooms. */
guint64 rs_locate_room(RsViewReader *reader, const char *key);
/* The room with just that key, or RS_NONE. */
guint64 rs_locate_exact_room(RsViewReader *reader, const char *key, guint64 near);
/* A `near` for the two below, taking the room's conflicts to be evenly spread. */
guint64 rs_locate_guess_conflict(const RsRoom *room, guint64 position);
/* The room's first conflict that has `rank` or a later one, or just past its conflicts. */
guint64 rs_locate_conflict(RsViewReader *reader, const RsRoom *room, guint64 rank, guint64 near);
/* The conflict that is at `position`, or RS_NONE. It moves `near` on, for the next position. */
guint64 rs_locate_conflict_at(RsViewReader *reader, const RsRoom *room, guint64 position,
                              guint64 *near);
/* The first group, in the room with `key` or a later one, that ends after `time`; or the number of
 * groups. */
guint64 rs_locate_group(RsViewReader *reader, const char *key, gint64 time);
