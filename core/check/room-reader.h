/* What is known of each room of a result, and what a booking asks of one. The room list speaks
 * first, and then the bookings' own columns. A listed room that nobody books has an index too, in a
 * result that keeps its table: it has no bookings, and no slots in the occupancy.
 *
 * To see whether a booking may go to another room:
 *
 *   RsFit wanted = rs_room_reader_get_wishes(reader, &booking.row, &home.fit);
 *   rs_fit_test(&other.fit, &wanted) == RS_FITS */
#pragma once

#include "check/result.h"

typedef struct {
  RsSpan name, key; /* as in RsRoom */
  /* UTF-8, by RsRoomField; empty if not known. */
  RsSpan details[RS_N_ROOM_DETAILS];
  /* The same for a corrected copy, where the bookings' own cells speak first. See
   * rs_source_get_room_detail() for their columns. */
  RsSpan cells[RS_N_ROOM_DETAILS];
  RsSpan own[RS_N_ROOM_DETAILS]; /* only theirs */
  guint units;                   /* bookings at once, or RS_SHARED_BY_ANY */
  gint64 changeover;             /* seconds */
  gboolean is_booked;
  const RsKnownRoom *listed; /* or NULL */
  RsFit fit;
} RsRoomFacts;

/* Whether anything is known by which one room fits and another does not. If not, nothing here need
 * be asked. */
gboolean rs_result_tells_rooms_apart(const RsResult *result);
/* Whether any row may have a size or needs. */
gboolean rs_result_has_wishes(const RsResult *result);

/* Whether both are known, so that a booking may not fit its room. */
gboolean rs_result_may_misfit(const RsResult *result);
/* Of a complete result: how many rows lack seats or features; see timetable/misfits.h. */
guint64 rs_result_count_misfits(const RsResult *result);
/* Likewise, translated sentences on the booked rooms that the list lacks, and on the names in rules
 * that are no known room's. */
GStrv rs_result_list_room_notes(const RsResult *result);

/* It belongs to one thread, and may wait for the disk. */
typedef struct RsRoomReader RsRoomReader;

RsRoomReader *rs_room_reader_new(RsResult *result);
void rs_room_reader_free(RsRoomReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoomReader, rs_room_reader_free)

/* Of a complete result that keeps its table. The spans last until it reads another room. */
gboolean rs_room_reader_read(RsRoomReader *reader, guint64 index, RsRoomFacts *facts,
                             GError **error);
/* The row's size as `seats` and its needs as `features`, with the site and the type of `home`,
 * which may be NULL. */
RsFit rs_room_reader_get_wishes(RsRoomReader *reader, const RsRow *row, const RsFit *home);
