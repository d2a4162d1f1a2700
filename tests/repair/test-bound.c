/* The bound on a reshuffle's moves, against an exhaustive search over the puzzle's own periods. */
#include "repair/shuffle/bound.h"

#define N_ROOMS 4
#define N_ITEMS 6
#define N_WEEKS 4
#define N_HOURS 8
#define N_VARIANTS 2
#define NO_ANSWER G_MAXUINT

static guint32 draw(guint32 limit) {
  return (guint32)g_test_rand_int_range(0, (gint32)limit);
}

static void add_item(RsPuzzle *puzzle) {
  const guint32 home = draw(N_ROOMS), weeks = 1 + draw((1 << N_WEEKS) - 1);
  const guint32 from = draw(4), to = from + 1 + draw(3);
  guint64 allowed = 0;
  for (guint32 room = 0; room < N_ROOMS; room++)
    rs_room_set_put(&allowed, room, room == home || draw(4));
  const RsPuzzleItem item = {
      puzzle->periods->len,  (guint32)__builtin_popcount(weeks), home, home, RS_MOVE_COST,
      puzzle->room_sets->len};
  for (guint32 variant = 0; variant < N_VARIANTS; variant++)
    for (gint64 week = 0; week < N_WEEKS; week++)
      if (weeks >> week & 1)
        g_array_append_vals(puzzle->periods,
                            &(RsPeriod){week * N_HOURS + from, week * N_HOURS + to + variant}, 1);
  g_array_append_val(puzzle->room_sets, allowed);
  g_array_append_val(puzzle->items, item);
}

static RsPuzzle *make_puzzle(void) {
  RsPuzzle *puzzle = rs_puzzle_new();
  puzzle->n_variants = N_VARIANTS;
  for (guint32 room = 0; room < N_ROOMS; room++) {
    const gint64 from = draw(N_WEEKS * N_HOURS);
    g_array_append_vals(puzzle->rooms, &(RsPuzzleRoom){1 + !draw(5), !draw(3)}, 1);
    g_array_append_vals(puzzle->obstacles, &(RsObstacle){{from, from + 1}, room}, draw(2));
  }
  for (guint i = 0; i < N_ITEMS; i++)
    add_item(puzzle);
  return puzzle;
}

static guint count_moves(const RsPuzzle *puzzle, const guint32 *rooms) {
  guint loads[N_ROOMS][N_WEEKS * N_HOURS] = {0}, n_moves = 0;
  for (guint i = 0; i < puzzle->obstacles->len; i++) {
    const RsObstacle *obstacle = &g_array_index(puzzle->obstacles, RsObstacle, i);
    loads[obstacle->room][obstacle->period.from]++;
  }
  for (guint i = 0; i < N_ITEMS; i++) {
    const RsPuzzleItem *item = &g_array_index(puzzle->items, RsPuzzleItem, i);
    const RsPuzzleRoom room = g_array_index(puzzle->rooms, RsPuzzleRoom, rooms[i]);
    if (!rs_room_set_has(&g_array_index(puzzle->room_sets, guint64, item->allowed), rooms[i]))
      return NO_ANSWER;
    n_moves += rooms[i] != item->home;
    for (guint32 k = 0; k < item->n_periods; k++) {
      const RsPeriod period = g_array_index(
          puzzle->periods, RsPeriod, item->first_period + room.variant * item->n_periods + k);
      for (gint64 hour = period.from; hour < period.to; hour++)
        if (++loads[rooms[i]][hour] > room.capacity)
          return NO_ANSWER;
    }
  }
  return n_moves;
}

static guint search_exhaustively(const RsPuzzle *puzzle, guint32 *best) {
  guint32 rooms[N_ITEMS] = {0};
  guint fewest = NO_ANSWER;
  for (guint carry = 0; carry < N_ITEMS;) {
    const guint n_moves = count_moves(puzzle, rooms);
    if (n_moves < fewest) {
      fewest = n_moves;
      memcpy(best, rooms, sizeof rooms);
    }
    for (carry = 0; carry < N_ITEMS && ++rooms[carry] == N_ROOMS; carry++)
      rooms[carry] = 0;
  }
  return fewest;
}

/* It is asked for more than is true, so that it does not stop at the truth. */
static guint32 prove(const RsPuzzle *puzzle, const guint32 *best, guint fewest) {
  g_autoptr(RsBoard) board = rs_board_new(puzzle, &(gsize){G_MAXSIZE});
  g_autoptr(RsBound) bound = rs_bound_new(board, G_MAXSIZE);
  guint32 pawns[N_ITEMS], rooms[RS_FIRST_PAWN + N_ITEMS] = {0};
  for (guint32 i = 0; i < N_ITEMS; i++) {
    pawns[i] = RS_FIRST_PAWN + i;
    rooms[pawns[i]] = best[board->items[pawns[i]]];
  }
  g_assert_true(rs_bound_begin(bound, (RsPawnList){pawns, N_ITEMS}));
  return rs_bound_raise(bound, rooms, fewest + 1, 100000);
}

static void test_against_exhaustive_search(void) {
  guint n_answers = 0, n_proven = 0;
  while (n_answers < 500) {
    g_autoptr(RsPuzzle) puzzle = make_puzzle();
    guint32 rooms[N_ITEMS] = {0};
    const guint fewest = search_exhaustively(puzzle, rooms);
    if (fewest == NO_ANSWER)
      continue;
    const guint32 proven = prove(puzzle, rooms, fewest);
    g_assert_cmpuint(proven, <=, fewest);
    n_answers++;
    n_proven += proven == fewest;
  }
  g_assert_cmpuint(n_proven, >, n_answers * 3 / 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bound/against-exhaustive-search", test_against_exhaustive_search);
  return g_test_run();
}
