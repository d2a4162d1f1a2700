/* A timetable holds only what differs from its result. */
#pragma once

#include "base/lock.h"
#include "timetable/timetable.h"

/* A booking that has another room or another time. */
typedef struct {
  RsDecision decision;
  guint64 anchor;         /* the position that it now stands before */
  gboolean leads_a_group; /* it is the first of the arrivals in its group */
} RsArrival;

/* A part of a list that stands in for a part of the result's. */
typedef struct {
  guint64 first, count; /* in the timetable */
  guint64 end_in_file;
  guint64 stored_at;
} RsSplice;

typedef enum { RS_SPLICE_CONFLICTS, RS_SPLICE_GROUPS, RS_N_SPLICES } RsSpliceKind;

/* A room that decisions touch, and that was therefore swept again. */
typedef struct {
  guint64 room;
  RsSplice splices[RS_N_SPLICES];
  guint64 overlaps_at;
  guint64 pairs, accepted, caused;
  gboolean may_repeat; /* a group of it has a digest */
} RsSweptRoom;

typedef struct {
  guint64 position;
  guint64 group; /* within its room */
} RsMember;

/* What those sweeps found. Later timetables add to it, and share the rooms that have not changed.
 */
typedef struct {
  RsStore *members;
  RsStore *overlaps; /* of guint64, one for each member */
  RsStore *groups;   /* of RsGroup, whose `first_conflict` is within the room */
} RsSweptLists;

/* Conflicts that start together, and which of them are duplicates. */
typedef struct {
  guint64 first, length;
  guint8 *marks; /* a bit for each */
} RsMarkedRun;

struct RsTimetable {
  RsResult *result;
  RsArray *decisions;   /* of RsDecision, by position */
  RsArray *gone;        /* of guint64, rising: the positions of those that are not as in the file */
  RsArray *arrivals;    /* of RsArrival, by room, start and position */
  RsArray *parts;       /* of RsDecision, by row: the arrivals whose rows have other bookings */
  RsArray *rooms;       /* of RsSweptRoom, rising */
  RsSweptLists *lists;  /* NULL while no room has been swept */
  RsCounts counts;      /* if there are decisions */
  guint64 first_person; /* likewise: a position */
  RsDecidedCounts decided;

  /* The last that had to be sorted on disk, which all readers share. */
  RsLock long_run_lock;
  RsMarkedRun long_run;
};

static inline RsArrival *rs_timetable_get_arrival(const RsTimetable *timetable, guint64 index) {
  return RS_ARRAY_AT(timetable->arrivals, RsArrival, index);
}

/* How many are in earlier rooms, or start in `room` before `start`. */
guint rs_timetable_count_arrivals(const RsTimetable *timetable, guint64 room, gint64 start);
/* The index of a moved or retimed booking among the arrivals. */
guint rs_timetable_find_arrival(const RsTimetable *timetable, const RsDecision *decision);
/* How many stand before the booking at `position`, were it still there. */
guint rs_timetable_count_anchored(const RsTimetable *timetable, guint64 position);
guint rs_timetable_count_gone(const RsTimetable *timetable, guint64 before);

/* Those of one row, among `parts`. */
const RsDecision *rs_timetable_find_parts(const RsTimetable *timetable, RsRowId row, guint *count);

/* The last swept room that is not after this room; or NULL. */
const RsSweptRoom *rs_timetable_find_swept(const RsTimetable *timetable, guint64 room);
/* The last whose part of a list does not begin after `index`; or NULL. */
const RsSweptRoom *rs_timetable_find_splice(const RsTimetable *timetable, RsSpliceKind kind,
                                            guint64 index);

/* What the indexes of a list have grown by, from `swept` to the next swept room. It may wrap. */
static inline guint64 rs_swept_room_get_shift(const RsSweptRoom *swept, RsSpliceKind kind) {
  const RsSplice *splice = swept ? &swept->splices[kind] : NULL;
  return splice ? splice->first + splice->count - splice->end_in_file : 0;
}

RsSweptLists *rs_swept_lists_new(const RsResult *result);
