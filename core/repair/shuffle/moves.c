#include "repair/shuffle/moves.h"

#include "base/bytes.h"

#define MAX_WORDS_DRAWN 4
#define MAX_PUSHED 4
#define MAX_COUNTED_CHAIN 256
/* A swap that has cost this much more than it may is unlikely to make up for it. */
#define HOPE RS_MOVE_COST
/* Of the swaps that would clear a point, the cheapest of so many is made. */
#define MAX_SWAPS_COMPARED 8
#define IMPOSSIBLE G_MAXINT64

RsMover rs_mover_new(RsBoard *board) {
  return (RsMover){board, .chain = {g_new(guint32, board->n_pawns)}};
}

void rs_mover_clear(RsMover *mover) {
  g_free(mover->chain.pawns);
  g_free(mover->undo);
}

guint32 rs_mover_draw_room(RsMover *mover, const RsPawn *pawn, const guint64 *sets) {
  const RsBoard *board = mover->board;
  guint64 bits = rs_mover_draw(mover);
  guint32 word = (guint32)((bits >> 32) * board->n_rooms >> 32) / 64;
  for (guint32 left = MIN(board->n_words, MAX_WORDS_DRAWN); left > 0; left--) {
    guint64 rooms = sets ? rs_board_intersect(board, sets, pawn, word) : pawn->allowed[word];
    rooms &= ~((guint64)(pawn->room / 64 == word) << pawn->room % 64);
    mover->work += sets ? 1 + pawn->work / 4 : 1;
    if (rooms) {
      for (guint64 skip = (bits & 0xffff) * (guint)__builtin_popcountll(rooms) >> 16; skip; skip--)
        rooms &= rooms - 1;
      return word * 64 + (guint32)__builtin_ctzll(rooms);
    }
    word = word + 1 < board->n_words ? word + 1 : 0;
  }
  return RS_UNPLACED;
}

static inline void lift(RsMover *mover, guint32 pawn) {
  if (G_UNLIKELY(mover->n_undo == mover->undo_size))
    mover->undo = g_renew(RsUndo, mover->undo, mover->undo_size = 2 * mover->undo_size + 64);
  mover->undo[mover->n_undo++] = (RsUndo){pawn, mover->board->pawns[pawn].room};
  mover->work += 2 * (guint64)mover->board->pawns[pawn].work;
  rs_board_lift(mover->board, pawn);
}

void rs_mover_move(RsMover *mover, guint32 pawn, guint32 room) {
  lift(mover, pawn);
  rs_board_put(mover->board, pawn, room);
}

static inline void start_marking(RsMover *mover) {
  if (G_LIKELY(++mover->mark))
    return;
  for (guint32 i = 0; i < mover->board->n_pawns; i++)
    mover->board->pawns[i].mark = 0;
  mover->mark = 1;
}

void rs_mover_undo(RsMover *mover, gsize n_kept) {
  RsBoard *board = mover->board;
  start_marking(mover);
  /* A pawn's first note has the room to go back to. */
  gsize end = n_kept;
  for (gsize i = n_kept; i < mover->n_undo; i++) {
    RsPawn *pawn = &board->pawns[mover->undo[i].pawn];
    if (pawn->mark == mover->mark)
      continue;
    pawn->mark = mover->mark;
    mover->work += 2 * (guint64)pawn->work;
    rs_board_lift(board, mover->undo[i].pawn);
    mover->undo[end++] = mover->undo[i];
  }
  for (gsize i = n_kept; i < end; i++)
    rs_board_put(board, mover->undo[i].pawn, mover->undo[i].room);
  mover->n_undo = n_kept;
}

/* How many of the chain that are in `from` would run at this point in `to`. */
static int count_in_chain(RsMover *mover, guint32 from, guint32 to, guint32 point) {
  int count = 0;
  for (guint32 i = 0; i < mover->chain.count; i++) {
    const RsPawn *pawn = &mover->board->pawns[mover->chain.pawns[i]];
    mover->work += pawn->n_spans;
    RS_FOR_EACH_SPAN (span, mover->board, pawn, to)
      count += pawn->room == from && point >= span->from && point < span->to;
  }
  return count;
}

/* Who must leave `to` at this point so that the marked pawns of `from` can come: the one that
 * starts last, so that a chain runs forwards. RS_NO_PAWN if nobody must. */
static guint32 find_in_way(RsMover *mover, guint32 from, guint32 to, guint32 point) {
  const RsBoard *board = mover->board;
  const RsPawn *pawns = board->pawns;
  int space = -count_in_chain(mover, from, to, point);
  guint32 found = RS_FIXED_BOOKING;
  const guint32 *cells = rs_board_get_cells(board, to, point);
  for (guint32 lane = 0; lane < board->rooms[to].n_lanes; lane++) {
    const RsPawn *pawn = &pawns[cells[lane]];
    if (pawn->mark == mover->mark)
      space++;
    else if (rs_room_set_has(pawn->allowed, from) &&
             (found == RS_FIXED_BOOKING || pawn->spans->from > pawns[found].spans->from))
      found = cells[lane];
  }
  mover->work += board->rooms[to].n_lanes / 4;
  return space >= 0 ? RS_NO_PAWN : found;
}

static inline gint64 get_rise(const RsPawn *pawn, guint32 to) {
  return (gint64)pawn->cost * ((pawn->room == pawn->home) - (to == pawn->home));
}

/* Lists the chain of a swap, and returns by how much it would raise the cost. */
RS_ALWAYS_INLINE gint64 follow_chain(RsMover *mover, guint32 first, guint32 room, gint64 most,
                                     gboolean counts) {
  const RsBoard *board = mover->board;
  RsPawn *pawns = board->pawns;
  const guint32 both = pawns[first].room ^ room;
  guint32 *chain = mover->chain.pawns;
  guint32 count = 0;
  start_marking(mover);
  const guint32 mark = pawns[RS_NO_PAWN].mark = mover->mark; /* a free cell is in nobody's way */
  gint64 rise = get_rise(&pawns[first], room);
  pawns[chain[count++] = first].mark = mark;
  for (guint32 i = 0; i < count; i++) {
    const RsPawn *pawn = &pawns[chain[i]];
    const guint32 from = pawn->room, to = from ^ both;
    const guint32 *cells = board->rooms[to].cells;
    mover->work += pawn->work;
    RS_FOR_EACH_SPAN (span, board, pawn, to)
      for (guint32 point = span->from, end = span->to; point < end; point++) {
        if (counts)
          mover->chain.count = count;
        guint32 found = counts ? find_in_way(mover, from, to, point) : cells[point];
        RsPawn *other = &pawns[found];
        if (other->mark == mark)
          continue;
        rise += get_rise(other, from);
        if (rise > most + HOPE || (counts && count == MAX_COUNTED_CHAIN) ||
            !rs_room_set_has(other->allowed, from))
          return IMPOSSIBLE;
        other->mark = mark;
        chain[count++] = found;
      }
  }
  mover->chain.count = count;
  return rise;
}

/* In a shared room others may stay, and with a longer changeover two of the chain may be in each
 * other's way. */
static gint64 gather(RsMover *mover, guint32 first, guint32 room, gint64 most) {
  const RsBoardRoom *rooms = mover->board->rooms;
  const RsBoardRoom *one = &rooms[room], *two = &rooms[mover->board->pawns[first].room];
  return one->n_lanes + two->n_lanes > 2 || one->variant != two->variant
             ? follow_chain(mover, first, room, most, TRUE)
             : follow_chain(mover, first, room, most, FALSE);
}

gboolean rs_mover_swap(RsMover *mover, guint32 pawn, guint32 room, gint64 most) {
  if (gather(mover, pawn, room, most) > most)
    return FALSE;
  RsBoard *board = mover->board;
  const guint32 both = board->pawns[pawn].room ^ room;
  const RsPawnList chain = mover->chain;
  for (guint32 i = 0; i < chain.count; i++)
    lift(mover, chain.pawns[i]);
  for (guint32 i = 0; i < chain.count; i++)
    rs_board_put(board, chain.pawns[i], board->pawns[chain.pawns[i]].room ^ both);
  return TRUE;
}

/* A pawn of the room at this point, if any can move. */
static guint32 draw_occupant(RsMover *mover, guint32 room, guint32 point) {
  const guint32 n_lanes = mover->board->rooms[room].n_lanes;
  const guint32 *cells = rs_board_get_cells(mover->board, room, point);
  guint32 lane = n_lanes > 1 ? rs_mover_draw_below(mover, n_lanes) : 0;
  for (guint32 left = n_lanes; left > 1 && cells[lane] < RS_FIRST_PAWN; left--)
    lane = (lane + 1) % n_lanes;
  return cells[lane];
}

/* Lists who must leave the room for the pawn. */
static gboolean list_in_way(RsMover *mover, const RsPawn *pawn, guint32 room) {
  RsBoard *board = mover->board;
  RsPawnList *pushed = &mover->chain;
  pushed->count = 0;
  start_marking(mover);
  RS_FOR_EACH_SPAN (span, board, pawn, room) {
    mover->work++;
    for (guint32 point = span->from; point < span->to; point++) {
      if (rs_board_is_open(board, room, point))
        continue;
      guint32 found = draw_occupant(mover, room, point);
      if (board->pawns[found].mark == mover->mark ||
          (board->rooms[room].n_lanes > 1 && count_in_chain(mover, room, room, point)))
        continue;
      if (found < RS_FIRST_PAWN || pushed->count == MAX_PUSHED)
        return FALSE;
      board->pawns[pushed->pawns[pushed->count++] = found].mark = mover->mark;
    }
  }
  return TRUE;
}

static guint32 draw_refuge(RsMover *mover, const RsPawn *pawn) {
  return pawn->room != pawn->home && rs_board_has_space(mover->board, pawn, pawn->home)
             ? pawn->home
             : rs_mover_draw_room(mover, pawn, mover->board->open);
}

gboolean rs_mover_push(RsMover *mover, guint32 pawn, guint32 room, guint n_spare) {
  RsBoard *board = mover->board;
  if (!list_in_way(mover, &board->pawns[pawn], room))
    return FALSE;
  const RsPawnList pushed = mover->chain;
  /* One of them may get the room that the pawn leaves. */
  guint n_stuck = 0;
  for (guint32 i = 0; i < pushed.count; i++)
    if (draw_refuge(mover, &board->pawns[pushed.pawns[i]]) == RS_UNPLACED &&
        ++n_stuck > n_spare + (pushed.count > 1 && board->pawns[pawn].room != RS_UNPLACED))
      return FALSE;
  const gsize n_kept = mover->n_undo;
  for (guint32 i = 0; i < pushed.count; i++)
    lift(mover, pushed.pawns[i]);
  rs_mover_move(mover, pawn, room);
  n_stuck = 0;
  for (guint32 i = 0; i < pushed.count; i++) {
    guint32 refuge = draw_refuge(mover, &board->pawns[pushed.pawns[i]]);
    rs_board_put(board, pushed.pawns[i], refuge);
    n_stuck += refuge == RS_UNPLACED;
  }
  if (n_stuck > n_spare)
    rs_mover_undo(mover, n_kept);
  return n_stuck <= n_spare;
}

static gboolean clear_point(RsMover *mover, guint32 room, guint32 point, gint64 most) {
  const RsBoard *board = mover->board;
  const guint32 *cells = rs_board_get_cells(board, room, point);
  guint32 last = RS_FIXED_BOOKING;
  for (guint32 lane = 0; lane < board->rooms[room].n_lanes; lane++)
    if (cells[lane] >= RS_FIRST_PAWN &&
        (last == RS_FIXED_BOOKING ||
         board->pawns[cells[lane]].spans->from > board->pawns[last].spans->from))
      last = cells[lane];
  gint64 least = most + 1;
  guint32 best = RS_UNPLACED;
  const guint32 start = rs_mover_draw_below(mover, board->n_words);
  guint n_compared = 0;
  for (guint32 i = 0; i < board->n_words && n_compared < MAX_SWAPS_COMPARED; i++) {
    guint32 word = (start + i) % board->n_words;
    guint64 rooms =
        board->open[(gsize)point * board->n_words + word] & board->pawns[last].allowed[word];
    for (; rooms && n_compared < MAX_SWAPS_COMPARED; rooms &= rooms - 1) {
      guint32 other = word * 64 + (guint32)__builtin_ctzll(rooms);
      gint64 rise = gather(mover, last, other, least);
      n_compared += best != RS_UNPLACED;
      best = rise < least ? other : best;
      least = MIN(least, rise);
    }
  }
  return best != RS_UNPLACED && rs_mover_swap(mover, last, best, most);
}

gboolean rs_mover_squeeze_in(RsMover *mover, guint32 index, guint32 room, gint64 most) {
  const RsPawn *pawn = &mover->board->pawns[index];
  const gsize n_kept = mover->n_undo;
  const gint64 limit = mover->board->score.cost + most;
  if (pawn->room != RS_UNPLACED)
    rs_mover_move(mover, index, RS_UNPLACED);
  gboolean cleared = TRUE;
  RS_FOR_EACH_SPAN (span, mover->board, pawn, room)
    for (guint32 point = span->from; cleared && point < span->to; point++)
      cleared = rs_board_is_open(mover->board, room, point) ||
                clear_point(mover, room, point, limit - mover->board->score.cost);
  mover->work += pawn->work;
  if (!cleared || !rs_board_has_space(mover->board, pawn, room)) {
    rs_mover_undo(mover, n_kept);
    return FALSE;
  }
  rs_mover_move(mover, index, room);
  return TRUE;
}
