/* The changes that a search tries on a board. Each is noted, so that it can be taken back. */
#pragma once

#include "repair/shuffle/board.h"

#define RS_ANY_COST (G_MAXINT64 / 4)

typedef struct {
  guint32 pawn, room; /* where it was */
} RsUndo;

typedef struct {
  RsBoard *board;
  guint64 random;
  guint64 work; /* a measure of the time so far, which is the same on every machine */
  guint32 mark;
  RsPawnList chain;
  RsUndo *undo;
  gsize n_undo, undo_size;
} RsMover;

RsMover rs_mover_new(RsBoard *board);
void rs_mover_clear(RsMover *mover);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsMover, rs_mover_clear)

/* SplitMix64. */
static inline guint64 rs_mover_draw(RsMover *mover) {
  guint64 bits = mover->random += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

static inline guint32 rs_mover_draw_below(RsMover *mover, guint32 limit) {
  return (guint32)((rs_mover_draw(mover) >> 32) * limit >> 32);
}

/* Any room but its own that the pawn may have, and that is in `sets` at all of its points; or
 * RS_UNPLACED. With NULL, any that it may have. Of very many rooms it looks at only some. */
guint32 rs_mover_draw_room(RsMover *mover, const RsPawn *pawn, const guint64 *sets);

/* `room` is RS_UNPLACED, or has space. */
void rs_mover_move(RsMover *mover, guint32 pawn, guint32 room);
/* Takes back all but the first `n_kept` notes. */
void rs_mover_undo(RsMover *mover, gsize n_kept);

/* These change nothing if they fail. */

/* The pawn goes to `room`, those in its way go to its own, those in their way to `room`, and so
 * on. It fails if that would raise the cost by more than `most`. */
gboolean rs_mover_swap(RsMover *mover, guint32 pawn, guint32 room, gint64 most);
/* The pawn goes to `room`, and those in its way to any rooms that are free. Up to `n_spare` of
 * them may find none. */
gboolean rs_mover_push(RsMover *mover, guint32 pawn, guint32 room, guint n_spare);
/* Clears `room` for the pawn by swaps, point by point, which may raise the cost by `most`. Among
 * rooms that are alike and have no obstacles or series, this fails only if the room is taken at its
 * first point, or all rooms are at a later one. */
gboolean rs_mover_squeeze_in(RsMover *mover, guint32 index, guint32 room, gint64 most);
