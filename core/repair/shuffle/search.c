/* Simulated annealing, on each cluster of bookings that meet no others:
 *
 *   squeeze   each unplaced booking is let in by swaps between two rooms
 *   clear     if any are left, they push others out, and trespasses cost more and more
 *   thin out  changes that place no fewer bring down the number of moves
 *   rounds    both again, on one stretch of time after another, each of which keeps its best
 *   tidy      each that has moved takes the nearest room that is free
 *
 * It stops as soon as bound.c, which takes turns with it, has proven that no answer moves fewer.
 * All sums are whole numbers, and the time is measured in work done. */
#include "repair/shuffle/bound.h"
#include "repair/shuffle/moves.h"

#define N_STEPS 64 /* of the heat */
#define MAX_ROUNDS 48
#define WORK_FOR_A_ROUND 2000
#define LEAST_WORK_EACH 200
#define WORK_BETWEEN_CHECKS (1 << 20)
/* An unplaced booking, as against a trespass. */
#define UNPLACED_COST 256
#define FORBIDDEN ((gint64)1 << 24)
#define FIRST_SQUEEZES 4
#define MOVED_IN_STRETCH 120
#define LENGTHS_IN_STRETCH 4
/* The bound keeps pace with the search, until it has had this part of the work. */
#define WORK_PER_BOUND_WORK 8

/* How often each change is tried, out of 256. */
#define UNPLACED_TRIES 48
#define SQUEEZES 16
#define SQUEEZES_HOME 8
#define SWAPS_HOME 104
#define PUSHES_HOME 16
#define NEIGHBOURS 96

typedef struct {
  RsMover mover;
  RsBoard *board;
  RsProgress *progress;
  guint64 share, n_steps, n_done; /* of the progress: a step is a round of one pawn */
  const guint32 *given_rooms;

  /* The best answer so far, and the pawns that have moved since. */
  RsScore best;
  guint32 *best_rooms;
  RsPawnList strayed;
  guint8 *has_strayed;

  guint64 work_spared; /* the most for each that was away or unplaced at first */

  /* A rise by as much as its heat is accepted half of the time. */
  gint64 move_heat, unplaced_heat, trespass_cost;

  RsBound *bound; /* or NULL */
  RsScore others; /* of all other clusters */
  guint64 work_before, work_for_bound;
  gboolean is_proven; /* the cluster's best answer cannot be bettered */
} Search;

static inline gboolean is_better(RsScore a, RsScore b) {
  if (a.n_unplaced != b.n_unplaced)
    return a.n_unplaced < b.n_unplaced;
  return a.n_moves != b.n_moves ? a.n_moves < b.n_moves : a.cost < b.cost;
}

static void keep_as_best(Search *search) {
  search->best = search->board->score;
  for (; search->strayed.count; search->strayed.count--) {
    guint32 pawn = search->strayed.pawns[search->strayed.count - 1];
    search->best_rooms[pawn] = search->board->pawns[pawn].room;
    search->has_strayed[pawn] = FALSE;
  }
}

static inline void accept(Search *search) {
  RsMover *mover = &search->mover;
  for (; mover->n_undo; mover->n_undo--) {
    guint32 pawn = mover->undo[mover->n_undo - 1].pawn;
    if (!search->has_strayed[pawn])
      search->strayed.pawns[search->strayed.count++] = pawn;
    search->has_strayed[pawn] = TRUE;
  }
  if (!search->board->n_trespasses && !is_better(search->best, search->board->score))
    keep_as_best(search);
}

static void restore(Search *search, RsPawnList list, const guint32 *rooms) {
  for (guint32 i = 0; i < list.count; i++)
    rs_board_lift(search->board, list.pawns[i]);
  for (guint32 i = 0; i < list.count; i++)
    rs_board_put(search->board, list.pawns[i], rooms[list.pawns[i]]);
}

static void return_to_best(Search *search) {
  restore(search, search->strayed, search->best_rooms);
  keep_as_best(search);
}

/* The rise that is accepted this time: `heat` times about -log2 of a number from 0 to 1. */
static inline gint64 draw_allowance(guint32 bits, gint64 heat) {
  int zeros = __builtin_clz(bits | 1);
  return heat * ((zeros + 1) * 256 - (gint64)(bits << zeros >> 23 & 255)) / 256;
}

static inline guint32 draw_pawn(RsMover *mover, RsPawnList list) {
  return list.pawns[rs_mover_draw_below(mover, list.count)];
}

/* A room that is free when the pawn starts. */
static guint32 draw_opening(RsMover *mover, const RsPawn *pawn) {
  const RsBoard *board = mover->board;
  const guint32 start = rs_mover_draw_below(mover, board->n_rooms);
  for (guint32 i = 0; i < board->n_rooms; i++) {
    guint32 room = start + i < board->n_rooms ? start + i : start + i - board->n_rooms;
    mover->work += i % 4 == 0;
    if (rs_room_set_has(pawn->allowed, room) &&
        rs_board_is_open(board, room, rs_board_get_spans(board, pawn, room)->from))
      return room;
  }
  return RS_UNPLACED;
}

static gboolean try_unplaced(Search *search, guint kind, guint n_spare) {
  RsMover *mover = &search->mover;
  guint32 index = draw_pawn(mover, search->board->unplaced);
  const RsPawn *pawn = &search->board->pawns[index];
  gboolean squeezes = kind < SQUEEZES;
  guint32 room = kind % 4 == 0 ? pawn->home
                 : squeezes    ? draw_opening(mover, pawn)
                               : rs_mover_draw_room(mover, pawn, NULL);
  if (room == RS_UNPLACED)
    return FALSE;
  return squeezes ? rs_mover_squeeze_in(mover, index, room, RS_ANY_COST)
                  : rs_mover_push(mover, index, room, n_spare + 1);
}

/* One that is in the pawn's way in some room, or else the pawn. */
static guint32 draw_neighbour(RsMover *mover, guint32 index) {
  const RsBoard *board = mover->board;
  const RsPawn *pawn = &board->pawns[index];
  guint32 room = rs_mover_draw_room(mover, pawn, NULL);
  RsPoints span = pawn->spans[rs_mover_draw_below(mover, pawn->n_spans)];
  if (room == RS_UNPLACED || !rs_mover_draw_below(mover, 4))
    room = pawn->home;
  guint32 point = span.from + rs_mover_draw_below(mover, span.to - span.from);
  guint32 found = rs_board_get_cells(board, room,
                                     point)[rs_mover_draw_below(mover, board->rooms[room].n_lanes)];
  return found >= RS_FIRST_PAWN ? found : index;
}

static inline gboolean try_away(Search *search, guint kind, gint64 allowance, guint n_spare) {
  RsMover *mover = &search->mover;
  const RsBoard *board = search->board;
  guint32 index = draw_pawn(mover, board->away);
  const RsPawn *pawn = &board->pawns[index];
  if (kind < SQUEEZES_HOME)
    return rs_mover_squeeze_in(mover, index, pawn->home, allowance);
  if (kind < SQUEEZES_HOME + SWAPS_HOME)
    return rs_mover_swap(mover, index, pawn->home, allowance);
  if (kind < SQUEEZES_HOME + SWAPS_HOME + PUSHES_HOME)
    return rs_mover_push(mover, index, pawn->home, n_spare);
  gboolean may_rise = allowance >= RS_MOVE_COST;
  if (may_rise && kind >= 256 - NEIGHBOURS)
    pawn = &board->pawns[index = draw_neighbour(mover, index)];
  gboolean pushes = kind % 16 == 0;
  guint32 room =
      rs_mover_draw_room(mover, pawn, may_rise && pawn->room != pawn->home ? NULL : board->loose);
  if (room == RS_UNPLACED)
    return FALSE;
  return pushes ? rs_mover_push(mover, index, room, n_spare)
                : rs_mover_swap(mover, index, room, allowance);
}

static inline gint64 weigh_faults(const Search *search) {
  return search->board->score.n_unplaced * (gint64)UNPLACED_COST +
         search->board->n_trespasses * search->trespass_cost;
}

/* Nothing would bring home one that is not watched. */
static inline gboolean strays(const Search *search) {
  for (gsize i = 0; i < search->mover.n_undo; i++) {
    const RsPawn *pawn = &search->board->pawns[search->mover.undo[i].pawn];
    if (!pawn->watched && (search->mover.undo[i].room == pawn->home || pawn->room == RS_UNPLACED))
      return TRUE;
  }
  return FALSE;
}

static inline void try_change(Search *search) {
  RsMover *mover = &search->mover;
  const RsBoard *board = search->board;
  const guint64 bits = rs_mover_draw(mover);
  const gint64 allowance = draw_allowance((guint32)(bits >> 32), search->move_heat);
  const gint64 leave = search->unplaced_heat
                           ? draw_allowance((guint32)rs_mover_draw(mover), search->unplaced_heat)
                           : 0;
  const gint64 faults = weigh_faults(search), cost = board->score.cost;
  const guint kind = bits & 255, n_spare = (guint)(leave / UNPLACED_COST);
  const guint32 n_unplaced = board->unplaced.count;
  mover->work++;
  gboolean changed = FALSE;
  if (n_unplaced && (!board->away.count || (bits >> 8 & 255) < UNPLACED_TRIES))
    changed = try_unplaced(search, kind, n_spare);
  else if (board->n_trespasses && bits >> 16 & 1)
    changed = try_away(search, kind, allowance + 2 * (gint64)RS_MOVE_COST, n_spare + 1);
  else
    changed = try_away(search, kind, allowance, n_spare);
  if (!changed)
    return;
  gint64 rise = weigh_faults(search) - faults;
  if (rise < 0 || (rise <= leave && board->score.cost - cost <= allowance && !strays(search)))
    accept(search);
  else
    rs_mover_undo(mover, 0);
}

typedef struct {
  gint64 move_heat[2], unplaced_heat[2], trespass_cost[2]; /* at the start, and at the end */
  gboolean until_placed;
} Schedule;

static gint64 interpolate(const gint64 ends[2], guint step) {
  return ends[0] + (ends[1] - ends[0]) * step / (N_STEPS - 1);
}

static gboolean is_done(const Search *search, const Schedule *schedule) {
  const RsBoard *board = search->board;
  return !board->unplaced.count &&
         (!board->away.count || (schedule->until_placed && !board->n_trespasses));
}

static void try_to_prove(Search *search) {
  if (!search->work_for_bound || search->best.n_unplaced > search->others.n_unplaced)
    return;
  const guint32 n_moves = search->best.n_moves - search->others.n_moves;
  const guint64 work = MIN(search->mover.work - search->work_before, search->work_for_bound);
  search->is_proven = rs_bound_raise(search->bound, search->best_rooms, n_moves, work) >= n_moves;
}

static gboolean anneal(Search *search, const Schedule *schedule, guint64 work, GError **error) {
  RsMover *mover = &search->mover;
  const guint64 start = mover->work;
  for (guint step = 0; step < N_STEPS && !search->is_proven; step++) {
    search->move_heat = interpolate(schedule->move_heat, step);
    search->unplaced_heat = interpolate(schedule->unplaced_heat, step);
    search->trespass_cost = interpolate(schedule->trespass_cost, step);
    for (const guint64 end = start + work * (step + 1) / N_STEPS; mover->work < end;) {
      for (guint64 pause = MIN(end, mover->work + WORK_BETWEEN_CHECKS); mover->work < pause;) {
        if (is_done(search, schedule))
          return TRUE;
        try_change(search);
      }
      if (work > WORK_BETWEEN_CHECKS && !rs_progress_check(search->progress, error))
        return FALSE;
    }
    try_to_prove(search);
  }
  return TRUE;
}

static gboolean squeeze_all(Search *search, GError **error) {
  for (guint32 i = 0; i < search->board->watched.count; i++) {
    guint32 index = search->board->watched.pawns[i];
    const RsPawn *pawn = &search->board->pawns[index];
    for (guint n = 0; n < FIRST_SQUEEZES && pawn->room == RS_UNPLACED; n++) {
      guint32 room = rs_mover_draw_room(&search->mover, pawn, search->board->open);
      room = room == RS_UNPLACED ? draw_opening(&search->mover, pawn) : room;
      if (room != RS_UNPLACED && rs_mover_squeeze_in(&search->mover, index, room, RS_ANY_COST))
        accept(search);
      if (!rs_progress_check(search->progress, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* Leaves trespassers unplaced at home, where they may make others trespass in turn. */
static void end_trespasses(Search *search) {
  RsBoard *board = search->board;
  for (guint32 before = 0; board->n_trespasses && before != board->away.count;) {
    before = board->away.count;
    for (guint32 i = before; i-- > 0;)
      if (rs_board_trespasses(board, &board->pawns[board->away.pawns[i]]))
        rs_mover_move(&search->mover, board->away.pawns[i], RS_UNPLACED);
    accept(search);
  }
  if (board->n_trespasses || search->best.n_unplaced < board->score.n_unplaced)
    return_to_best(search);
}

/* Of two as near, the later. */
static gboolean try_nearer(Search *search, guint32 index) {
  RsBoard *board = search->board;
  const RsPawn *pawn = &board->pawns[index];
  const guint32 old = pawn->room, home = pawn->home;
  guint64 rooms = 0;
  for (guint32 turn = 0, word = G_MAXUINT32; turn < MIN(2 * board->n_rooms, 256); turn++) {
    guint32 room = turn % 2 ? home + turn / 2 + 1 : home - turn / 2;
    if (room == old)
      break;
    if (room >= board->n_rooms)
      continue;
    if (room / 64 != word)
      rooms = rs_board_intersect(board, board->open, pawn, word = room / 64);
    if (!(rooms >> room % 64 & 1))
      continue;
    rs_mover_move(&search->mover, index, room);
    if (!board->n_trespasses)
      return TRUE;
    rs_mover_undo(&search->mover, 0);
  }
  return FALSE;
}

static void tidy(Search *search) {
  for (guint n_changed = 1, round = 0; n_changed && round < 8; round++) {
    n_changed = 0;
    for (guint32 i = 0; i < search->board->watched.count; i++)
      if (try_nearer(search, search->board->watched.pawns[i])) {
        n_changed++;
        accept(search);
      }
  }
  keep_as_best(search);
}

static guint64 count_to_move(const RsBoard *board) {
  return (guint64)board->away.count + board->unplaced.count;
}

static gboolean clear(Search *search, guint64 work, GError **error) {
  static const Schedule CLEAR = {{64, 48}, {48, 16}, {32, 256}, TRUE};
  if (!anneal(search, &CLEAR, work, error))
    return FALSE;
  end_trespasses(search);
  return TRUE;
}

static gboolean thin_out(Search *search, guint64 work, GError **error) {
  static const Schedule THIN_OUT = {{72, 54}, {0, 0}, {FORBIDDEN, FORBIDDEN}};
  static const Schedule FREEZE = {{8, 0}, {0, 0}, {FORBIDDEN, FORBIDDEN}};
  if (!anneal(search, &THIN_OUT, work, error) || !anneal(search, &FREEZE, work / 16, error))
    return FALSE;
  return_to_best(search);
  return TRUE;
}

/* Pawns are in the order of their ends. A stretch has enough of them that have moved, and is
 * several times as long as they are. */
static guint32 measure_stretch(const RsBoard *board, RsPawnList rest) {
  guint64 n_moved = 0, lengths = 0;
  const RsPawn *first = &board->pawns[rest.pawns[0]];
  for (guint32 count = 1; count < rest.count; count++) {
    const RsPawn *pawn = &board->pawns[rest.pawns[count]];
    guint32 end = pawn->spans[pawn->n_spans - 1].to;
    n_moved += pawn->room != pawn->home;
    lengths += end - pawn->spans->from;
    if (n_moved >= MOVED_IN_STRETCH &&
        (guint64)(end - MIN(end, first->spans[first->n_spans - 1].to)) * count >=
            LENGTHS_IN_STRETCH * lengths)
      return count;
  }
  return rest.count;
}

static guint count_rounds(guint64 work_each) {
  return (guint)CLAMP(work_each / WORK_FOR_A_ROUND, 1, MAX_ROUNDS);
}

static gboolean advance(Search *search, guint64 n_steps, GError **error) {
  guint64 before = search->share * search->n_done / search->n_steps;
  search->n_done += n_steps;
  rs_progress_advance(search->progress, 0,
                      search->share * search->n_done / search->n_steps - before);
  return rs_progress_check(search->progress, error);
}

/* The bound counts moves, and so cannot tell when the most welcome ones have been found. */
static void begin_bound(Search *search, RsPawnList cluster, guint64 work) {
  const RsBoard *board = search->board;
  gboolean is_of_use = search->bound != NULL;
  for (guint32 i = 0; i < cluster.count; i++)
    is_of_use &= board->pawns[cluster.pawns[i]].cost >= RS_MOVE_COST - RS_SLIGHT_DISCOUNT;
  search->others = (RsScore){board->score.n_unplaced - board->unplaced.count,
                             board->score.n_moves - board->away.count};
  search->work_before = search->mover.work;
  search->work_for_bound =
      is_of_use && rs_bound_begin(search->bound, cluster) ? work / WORK_PER_BOUND_WORK : 0;
  search->is_proven = FALSE;
}

static gboolean solve_cluster(Search *search, RsPawnList cluster, guint64 work_each,
                              GError **error) {
  RsBoard *board = search->board;
  const RsScore given = search->best = board->score;
  const guint64 n_given = count_to_move(board), work = work_each * n_given;
  begin_bound(search, cluster, work);
  if (!squeeze_all(search, error) || !clear(search, work / 8, error) ||
      !thin_out(search, work / 3, error))
    return FALSE;
  const guint n_rounds = count_rounds(work_each);
  /* Making room has moved more, and they share the same work. */
  work_each = CLAMP(search->work_spared * n_given / MAX(count_to_move(board), 1), LEAST_WORK_EACH,
                    work_each);
  for (guint round = 0; round < n_rounds; round++) {
    for (RsPawnList rest = cluster; rest.count;) {
      RsPawnList stretch = {rest.pawns, measure_stretch(board, rest)};
      if (rest.count == cluster.count && stretch.count < rest.count)
        stretch.count = rs_mover_draw_below(&search->mover, stretch.count) + 1;
      rest = (RsPawnList){rest.pawns + stretch.count, rest.count - stretch.count};
      rs_board_watch(board, stretch);
      guint64 share = work_each * count_to_move(board) / n_rounds;
      if (!clear(search, share / 2, error) || !thin_out(search, share, error) ||
          !advance(search, stretch.count, error))
        return FALSE;
    }
  }
  rs_board_watch(board, cluster);
  if (is_better(search->best, given))
    tidy(search);
  else
    restore(search, cluster, search->given_rooms);
  return TRUE;
}

static guint32 find_root(guint32 *parents, guint32 point) {
  while (parents[point] != point)
    point = parents[point] = parents[parents[point]];
  return point;
}

/* Lists the pawns cluster by cluster. `ends` gets where the cluster that has each point as its
 * root ends in that list. */
static void list_clusters(const RsBoard *board, guint32 *pawns, guint32 *ends) {
  g_autofree guint32 *parents = g_new(guint32, board->n_points);
  for (guint32 point = 0; point < board->n_points; point++)
    parents[point] = point;
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++) {
    const RsPawn *pawn = &board->pawns[i];
    guint32 root = find_root(parents, pawn->spans->from);
    for (const RsPoints *span = pawn->spans;
         span < pawn->spans + (gsize)pawn->n_spans * board->n_variants; span++)
      for (guint32 point = span->from; point < span->to; point++)
        parents[find_root(parents, point)] = root;
  }
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++)
    ends[find_root(parents, board->pawns[i].spans->from)]++;
  for (guint32 point = 0, start = 0; point < board->n_points; point++) {
    guint32 count = ends[point];
    ends[point] = start;
    start += count;
  }
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++)
    pawns[ends[find_root(parents, board->pawns[i].spans->from)]++] = i;
}

/* With none unplaced and no stopgap, what was given is the best, unless a series or a cheaper
 * booking could move in place of others. */
static gboolean may_improve(const RsPuzzle *puzzle, const RsBoard *board, RsPawnList cluster) {
  guint32 dearest_away = 0, cheapest_at_home = RS_MOVE_COST;
  for (guint32 i = 0; i < cluster.count; i++) {
    const RsPawn *pawn = &board->pawns[cluster.pawns[i]];
    const RsPuzzleItem *item =
        &g_array_index(puzzle->items, RsPuzzleItem, board->items[cluster.pawns[i]]);
    if (item->is_stopgap)
      return TRUE;
    if (pawn->room != pawn->home)
      dearest_away = MAX(dearest_away, pawn->cost);
    else
      cheapest_at_home = MIN(cheapest_at_home, item->n_periods > 1 ? 0 : pawn->cost);
  }
  return board->unplaced.count || dearest_away > cheapest_at_home;
}

gboolean rs_puzzle_solve(RsPuzzle *puzzle, RsPuzzleEffort effort, gboolean *too_large,
                         RsProgress *progress, GError **error) {
  g_autoptr(RsBoard) board = rs_board_new(puzzle, &effort.memory);
  *too_large = !board;
  if (!board)
    return TRUE;
  g_autoptr(RsBound) bound = rs_bound_new(board, effort.memory);
  g_autofree guint32 *pawns = g_new(guint32, board->n_pawns);
  g_autofree guint32 *ends = g_new0(guint32, board->n_points);
  g_autofree guint32 *best_rooms = g_new0(guint32, board->n_pawns);
  g_autofree guint32 *strayed = g_new(guint32, board->n_pawns);
  g_autofree guint8 *has_strayed = g_new0(guint8, board->n_pawns);
  list_clusters(board, pawns, ends);
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++)
    best_rooms[i] = board->pawns[i].room;
  g_autofree guint32 *given_rooms = g_memdup2(best_rooms, board->n_pawns * sizeof *best_rooms);
  const guint64 n_to_move = MAX(board->score.n_moves + board->score.n_unplaced, 1);
  const guint64 work_each =
      CLAMP(effort.work_in_all / n_to_move, LEAST_WORK_EACH, effort.work_each);
  Search search = {rs_mover_new(board),
                   board,
                   progress,
                   effort.share,
                   (guint64)board->n_pawns * count_rounds(work_each),
                   0,
                   given_rooms,
                   .best_rooms = best_rooms,
                   {strayed},
                   has_strayed,
                   effort.work_in_all / n_to_move,
                   .bound = bound};
  gboolean solved = TRUE;
  for (guint32 point = 0, start = 0; solved && point < board->n_points; start = ends[point++]) {
    RsPawnList cluster = {pawns + start, ends[point] - start};
    if (!cluster.count)
      continue;
    rs_board_watch(board, cluster);
    solved = may_improve(puzzle, board, cluster)
                 ? solve_cluster(&search, cluster, work_each, error)
                 : advance(&search, (guint64)cluster.count * count_rounds(work_each), error);
  }
  rs_mover_clear(&search.mover);
  for (guint32 i = RS_FIRST_PAWN; solved && i < board->n_pawns; i++) {
    RsPuzzleItem *item = &g_array_index(puzzle->items, RsPuzzleItem, board->items[i]);
    item->unplaced = board->pawns[i].room == RS_UNPLACED;
    item->room = item->unplaced ? item->home : board->pawns[i].room;
  }
  return solved;
}

RsPuzzle *rs_puzzle_new(void) {
  RsPuzzle *puzzle = g_new(RsPuzzle, 1);
  *puzzle = (RsPuzzle){1,
                       g_array_new(FALSE, FALSE, sizeof(RsPuzzleRoom)),
                       g_array_new(FALSE, FALSE, sizeof(RsPuzzleItem)),
                       g_array_new(FALSE, FALSE, sizeof(RsPeriod)),
                       g_array_new(FALSE, TRUE, sizeof(guint64)),
                       g_array_new(FALSE, FALSE, sizeof(RsObstacle))};
  return puzzle;
}

void rs_puzzle_free(RsPuzzle *puzzle) {
  g_array_unref(puzzle->rooms);
  g_array_unref(puzzle->items);
  g_array_unref(puzzle->periods);
  g_array_unref(puzzle->room_sets);
  g_array_unref(puzzle->obstacles);
  g_free(puzzle);
}
