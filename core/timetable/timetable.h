/* A result with the decisions applied: who is where, and what still clashes. It never changes, so
 * any thread may read it; after a decision there is a new one. Its conflicts and groups are
 * numbered as a check of the corrected copy would number them; see timetable/reader.h.
 *
 * A booking is named by its position in the result, whatever has been decided. Its rank is where it
 * now stands, by room and start. Nothing here waits for the disk, but for revising and merging. */
#pragma once

#include "check/result.h"
#include "timetable/decision.h"
#include "timetable/overlay.h"

typedef struct RsTimetable RsTimetable;

/* With nothing decided. The result may still be filling. */
RsTimetable *rs_timetable_new(RsResult *result);
/* Sweeps only the rooms in which `decisions` differ from those of `before`. They are whole
 * RsDecision, by position, and must not change any more; `overlay` is what they do to the slots.
 * Timetables that stem from one another are revised one at a time. */
RsTimetable *rs_timetable_revise(const RsTimetable *before, RsArray *decisions,
                                 const RsOverlay *overlay, GError **error);
RsTimetable *rs_timetable_ref(RsTimetable *timetable);
void rs_timetable_unref(RsTimetable *timetable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTimetable, rs_timetable_unref)

RsResult *rs_timetable_get_result(const RsTimetable *timetable);
/* A room that has been emptied still counts, and keeps its index. */
RsCounts rs_timetable_get_counts(const RsTimetable *timetable);

typedef struct {
  guint64 moved, retimed, removed; /* rows */
  guint64 accepted, caused;        /* groups */
  guint64 distinct_accepted;       /* they never count as one with a group that is not accepted */
} RsDecidedCounts;

gboolean rs_timetable_has_decisions(const RsTimetable *timetable);
RsDecidedCounts rs_timetable_count_decided(const RsTimetable *timetable);
/* NULL if nothing is decided about it. Its note must not be read. */
const RsDecision *rs_timetable_find_decision(const RsTimetable *timetable, guint64 position);
/* The position of a booking in the n-th of the groups that are `caused`. */
guint64 rs_timetable_find_caused(const RsTimetable *timetable, guint64 nth);

guint64 rs_timetable_get_position(const RsTimetable *timetable, guint64 rank);
/* Of a removed booking, the rank of the one that has taken its place. */
guint64 rs_timetable_get_rank(const RsTimetable *timetable, guint64 position);
/* How many bookings are in earlier rooms, or start in `room` before `start`. `in_file` is how many
 * the result has there. */
guint64 rs_timetable_count_before(const RsTimetable *timetable, guint64 room, gint64 start,
                                  guint64 in_file);

/* As rs_sorter_merge() of the result's rows, with the changed ones rewritten and in their new
 * places. A slice's position is a rank. Only the last stage may be in order, and it must be. */
gboolean rs_timetable_merge(RsTimetable *timetable, const RsSliceStage *stages, guint n_stages,
                            RsProgress *progress, GError **error);
