/* Gives rooms to bookings that are all in memory: as few as can be are left unplaced, and then as
 * few as can be move. It knows nothing of files or rules.
 *
 * One that is left unplaced still stands in its home room, so no other may arrive where the two
 * would be in conflict. The same puzzle has the same answer on every machine. */
#pragma once

#include "base/progress.h"
#include "table/values/calendar.h"

/* What a move costs at most. One that is more welcome may cost up to a sixteenth less. */
#define RS_MOVE_COST 256
/* A move that costs no more than this less only breaks ties: no search goes on for its sake. */
#define RS_SLIGHT_DISCOUNT 2

/* A booking, or a series. */
typedef struct {
  /* In the puzzle's: so many for each variant in turn, which rise and do not overlap. */
  guint32 first_period, n_periods;
  guint32 home, room; /* where the file has it, and where it is now */
  guint32 cost;
  guint32 allowed;     /* where its set of rooms starts in the puzzle's; it includes its home */
  gboolean is_stopgap; /* it has moved, though its room could have kept it by losing fewer */
  gboolean unplaced;   /* only in the answer */
} RsPuzzleItem;

typedef enum {
  RS_OBSTACLE_BOOKING,
  RS_OBSTACLE_ARRIVAL, /* a booking that the plan has moved there, and so must be in no conflict */
  RS_OBSTACLE_DOUBT,   /* it is in conflict with nothing, but nothing may arrive beside it */
} RsObstacleKind;

typedef struct {
  RsPeriod period;
  guint32 room;
  RsObstacleKind kind;
} RsObstacle;

typedef struct {
  guint32 capacity;
  guint32 variant; /* an item takes longer in a room with a longer changeover */
} RsPuzzleRoom;

typedef struct {
  guint32 n_variants;
  GArray *rooms;     /* of RsPuzzleRoom */
  GArray *items;     /* of RsPuzzleItem; those that are not at home are in no conflict */
  GArray *periods;   /* of RsPeriod */
  GArray *room_sets; /* of guint64: each set has a bit for each room */
  GArray *obstacles; /* of RsObstacle: what never moves */
} RsPuzzle;

RsPuzzle *rs_puzzle_new(void);
void rs_puzzle_free(RsPuzzle *puzzle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPuzzle, rs_puzzle_free)

static inline guint rs_puzzle_count_words(const RsPuzzle *puzzle) {
  return (puzzle->rooms->len + 63) / 64;
}

static inline gboolean rs_room_set_has(const guint64 *set, guint32 room) {
  return set[room / 64] >> room % 64 & 1;
}

static inline void rs_room_set_put(guint64 *set, guint32 room, gboolean is_in) {
  set[room / 64] = (set[room / 64] & ~((guint64)1 << room % 64)) | (guint64)is_in << room % 64;
}

typedef struct {
  gsize memory;
  /* For each booking that has to move, and for all of them. A unit takes a few nanoseconds. */
  guint64 work_each, work_in_all;
  guint64 share; /* of the progress, by which it advances */
} RsPuzzleEffort;

/* Sets each item's `room` and `unplaced`; rooms change only where that is better. If it needs
 * more memory, it sets `too_large` and changes nothing. */
gboolean rs_puzzle_solve(RsPuzzle *puzzle, RsPuzzleEffort effort, gboolean *too_large,
                         RsProgress *progress, GError **error);
