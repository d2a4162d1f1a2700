/* Who is where while a puzzle is solved.
 *
 * Time is cut down to points: the moments at which the most bookings run. A room has a cell at each
 * point for each booking that it takes. Cells never hold too many: what does not fit is unplaced.
 * A trespass is a point at which a room has an arrival, and too little space for its unplaced ones.
 * The search may pass through trespasses, but an answer has none. */
#pragma once

#include "repair/shuffle/puzzle.h"

#define RS_UNPLACED G_MAXUINT32
/* Of a room that takes more, only so many places are played with. */
#define RS_MAX_LANES 64

/* What a cell holds. Pawns from RS_FIRST_PAWN on stand for items. */
enum { RS_NO_PAWN, RS_FIXED_BOOKING, RS_FIXED_ARRIVAL, RS_FIRST_PAWN };

typedef struct {
  guint32 from, to;
} RsPoints;

typedef struct {
  guint32 room, home; /* `room` may be RS_UNPLACED */
  guint32 cost;
  guint32 work;   /* that it takes to go through its points */
  guint32 mark;   /* the search's */
  guint32 listed; /* its place among those that are away or unplaced, if it is watched */
  guint32 n_spans : 31, watched : 1;
  const RsPoints *spans; /* `n_spans` for each variant */
  const guint64 *allowed;
} RsPawn;

typedef struct {
  guint32 *cells;    /* `n_lanes` for each point, in no order */
  guint32 *unplaced; /* how many at each point */
  guint32 n_lanes, variant;
  guint32 n_unplaced; /* at all points */
} RsBoardRoom;

typedef struct {
  guint32 *pawns;
  guint32 count;
} RsPawnList;

typedef struct {
  guint32 n_unplaced, n_moves;
  gint64 cost;
} RsScore;

typedef struct {
  guint32 n_rooms, n_points, n_words, n_pawns, n_variants;
  RsBoardRoom *rooms;
  RsPawn *pawns;
  guint32 *items; /* of each pawn: its index in the puzzle */
  /* A set of rooms for each point: those with a free cell, and those with that or an arrival. */
  guint64 *open, *loose;

  RsScore score;
  gint64 n_trespasses;
  RsPawnList watched, away, unplaced; /* the last two are of the first */

  RsPoints *spans;
  guint32 *cells;
  guint64 *variants; /* a set of rooms for each, and then an empty one */
} RsBoard;

/* NULL if it needs more than `memory`; else that is what it leaves. The puzzle must outlive it. */
RsBoard *rs_board_new(const RsPuzzle *puzzle, gsize *memory);
void rs_board_free(RsBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBoard, rs_board_free)

/* The list must last until the next call. */
void rs_board_watch(RsBoard *board, RsPawnList pawns);

/* Takes a pawn off the board, or from among the unplaced. It must then be put somewhere. */
void rs_board_lift(RsBoard *board, guint32 pawn);
/* `room` is RS_UNPLACED, or has space. */
void rs_board_put(RsBoard *board, guint32 pawn, guint32 room);

#define RS_FOR_EACH_SPAN(span, board, pawn, room)                                                  \
  for (const RsPoints *span = rs_board_get_spans(board, pawn, room),                               \
                      *span##_end = (span) + (pawn)->n_spans;                                      \
       (span) < span##_end; (span)++)

static inline guint32 *rs_board_get_cells(const RsBoard *board, guint32 room, guint32 point) {
  return board->rooms[room].cells + (gsize)point * board->rooms[room].n_lanes;
}

static inline gboolean rs_board_is_open(const RsBoard *board, guint32 room, guint32 point) {
  return rs_room_set_has(board->open + (gsize)point * board->n_words, room);
}

static inline const RsPoints *rs_board_get_spans(const RsBoard *board, const RsPawn *pawn,
                                                 guint32 room) {
  return pawn->spans + (gsize)board->rooms[room].variant * pawn->n_spans;
}

/* One word of the rooms that the pawn may have, and that are in `sets` at all of its points. */
static inline guint64 rs_board_intersect(const RsBoard *board, const guint64 *sets,
                                         const RsPawn *pawn, guint32 word) {
  guint64 found = 0;
  for (gsize variant = 0; variant < board->n_variants; variant++) {
    const RsPoints *spans = pawn->spans + variant * pawn->n_spans;
    guint64 rooms = pawn->allowed[word] & board->variants[variant * board->n_words + word];
    for (guint32 i = 0; rooms && i < pawn->n_spans; i++)
      for (gsize point = spans[i].from; point < spans[i].to; point++)
        rooms &= sets[point * board->n_words + word];
    found |= rooms;
  }
  return found;
}

static inline gboolean rs_board_has_space(const RsBoard *board, const RsPawn *pawn, guint32 room) {
  return rs_board_intersect(board, board->open, pawn, room / 64) >> room % 64 & 1;
}

/* Whether a pawn that is away is part of a trespass. */
gboolean rs_board_trespasses(const RsBoard *board, const RsPawn *pawn);
