#include "repair/shuffle/board.h"

#include "base/bytes.h"

#include <xxhash.h>

/* As many unplaced bookings as leave no space in any room. */
#define DOUBT (RS_MAX_LANES + 1)
#define POINTS_PER_WORK 16

static gboolean is_arrival(const RsBoard *board, guint32 pawn, guint32 room) {
  return pawn >= RS_FIRST_PAWN ? board->pawns[pawn].home != room : pawn == RS_FIXED_ARRIVAL;
}

static gboolean is_trespass(const RsBoard *board, guint32 room, guint32 point) {
  guint32 unplaced = board->rooms[room].unplaced[point];
  if (!unplaced)
    return FALSE;
  const guint32 *cells = rs_board_get_cells(board, room, point);
  guint32 n_free = 0;
  gboolean has_arrival = FALSE;
  for (guint32 lane = 0; lane < board->rooms[room].n_lanes; lane++) {
    n_free += cells[lane] == RS_NO_PAWN;
    has_arrival |= is_arrival(board, cells[lane], room);
  }
  return has_arrival && unplaced > n_free;
}

static gint64 count_trespasses(const RsBoard *board, const RsPawn *pawn, guint32 room) {
  gint64 count = 0;
  if (board->rooms[room].n_unplaced)
    RS_FOR_EACH_SPAN (span, board, pawn, room)
      for (guint32 point = span->from; point < span->to; point++)
        count += is_trespass(board, room, point);
  return count;
}

gboolean rs_board_trespasses(const RsBoard *board, const RsPawn *pawn) {
  return count_trespasses(board, pawn, pawn->room) > 0;
}

static void update_sets(RsBoard *board, guint32 room, guint32 point) {
  const guint32 *cells = rs_board_get_cells(board, room, point);
  gboolean open = FALSE, loose = FALSE;
  for (guint32 lane = 0; lane < board->rooms[room].n_lanes; lane++) {
    open |= cells[lane] == RS_NO_PAWN;
    loose |= cells[lane] >= RS_FIRST_PAWN && is_arrival(board, cells[lane], room);
  }
  rs_room_set_put(board->open + (gsize)point * board->n_words, room, open);
  rs_room_set_put(board->loose + (gsize)point * board->n_words, room, open || loose);
}

static void replace_in_lanes(RsBoard *board, guint32 room, RsPoints span, guint32 old,
                             guint32 new) {
  for (guint32 point = span.from; point < span.to; point++) {
    guint32 *cell = rs_board_get_cells(board, room, point);
    while (*cell != old)
      cell++;
    *cell = new;
    update_sets(board, room, point);
  }
}

static inline void replace(RsBoard *board, const RsPawn *pawn, guint32 old, guint32 new) {
  const guint32 room = pawn->room;
  const gsize n_words = board->n_words;
  const guint64 bit = (guint64)1 << room % 64;
  const guint64 opens = new == RS_NO_PAWN ? bit : 0, loosens = room == pawn->home ? opens : bit;
  guint32 *cells = board->rooms[room].cells;
  guint64 *open = board->open + room / 64, *loose = board->loose + room / 64;
  RS_FOR_EACH_SPAN (span, board, pawn, room) {
    if (board->rooms[room].n_lanes > 1) {
      replace_in_lanes(board, room, *span, old, new);
      continue;
    }
    for (gsize point = span->from, end = span->to; point < end; point++) {
      cells[point] = new;
      open[point * n_words] = (open[point * n_words] & ~bit) | opens;
      loose[point * n_words] = (loose[point * n_words] & ~bit) | loosens;
    }
  }
}

static void add_unplaced(RsBoardRoom *room, RsPoints span, gint32 count) {
  for (guint32 point = span.from; point < span.to; point++)
    room->unplaced[point] += (guint32)count;
  room->n_unplaced += count > 0 ? 1 : G_MAXUINT32;
}

static inline RsPawnList *get_list(RsBoard *board, const RsPawn *pawn) {
  if (pawn->room == pawn->home || !pawn->watched)
    return NULL;
  return pawn->room == RS_UNPLACED ? &board->unplaced : &board->away;
}

static inline void enlist(RsBoard *board, guint32 index) {
  RsPawnList *list = get_list(board, &board->pawns[index]);
  if (list)
    list->pawns[board->pawns[index].listed = list->count++] = index;
}

static inline void unlist(RsBoard *board, const RsPawn *pawn) {
  RsPawnList *list = get_list(board, pawn);
  if (!list)
    return;
  guint32 last = list->pawns[pawn->listed] = list->pawns[--list->count];
  board->pawns[last].listed = pawn->listed;
}

static inline void stand(RsBoard *board, guint32 index, gboolean enters) {
  const RsPawn *pawn = &board->pawns[index];
  guint32 room = pawn->room == RS_UNPLACED ? pawn->home : pawn->room;
  const int sign = enters ? 1 : -1, moves = room == pawn->home ? 0 : sign;
  board->score.n_unplaced += pawn->room == RS_UNPLACED ? sign : 0;
  board->score.n_moves += moves;
  board->score.cost += moves * (gint64)pawn->cost;
  board->n_trespasses -= count_trespasses(board, pawn, room);
  if (pawn->room != RS_UNPLACED)
    replace(board, pawn, enters ? RS_NO_PAWN : index, enters ? index : RS_NO_PAWN);
  else
    RS_FOR_EACH_SPAN (span, board, pawn, room)
      add_unplaced(&board->rooms[room], *span, sign);
  board->n_trespasses += count_trespasses(board, pawn, room);
}

void rs_board_lift(RsBoard *board, guint32 pawn) {
  unlist(board, &board->pawns[pawn]);
  stand(board, pawn, FALSE);
}

void rs_board_put(RsBoard *board, guint32 pawn, guint32 room) {
  board->pawns[pawn].room = room;
  enlist(board, pawn);
  stand(board, pawn, TRUE);
}

void rs_board_watch(RsBoard *board, RsPawnList pawns) {
  board->away.count = board->unplaced.count = 0;
  for (guint32 i = 0; i < board->watched.count; i++)
    board->pawns[board->watched.pawns[i]].watched = FALSE;
  board->watched = pawns;
  for (guint32 i = 0; i < pawns.count; i++) {
    board->pawns[pawns.pawns[i]].watched = TRUE;
    enlist(board, pawns.pawns[i]);
  }
}

/* Setting up */

static int compare_times(const void *a, const void *b) {
  return RS_COMPARE(*(const gint64 *)a, *(const gint64 *)b);
}

static guint32 count_before(const GArray *times, gint64 time) {
  guint32 low = 0;
  for (guint32 high = times->len; low < high;) {
    guint32 middle = low + (high - low) / 2;
    if (g_array_index(times, gint64, middle) < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static RsPoints find_span(const GArray *points, RsPeriod period) {
  return (RsPoints){count_before(points, period.from), count_before(points, period.to)};
}

/* Drops the points at which no item runs. */
static void keep_used(GArray *points, const GArray *periods) {
  g_autofree gint32 *steps = g_new0(gint32, points->len + 1);
  for (guint i = 0; i < periods->len; i++) {
    RsPoints span = find_span(points, g_array_index(periods, RsPeriod, i));
    steps[span.from]++;
    steps[span.to]--;
  }
  guint count = 0;
  gint32 running = 0;
  for (guint i = 0; i < points->len; i++)
    if ((running += steps[i]))
      g_array_index(points, gint64, count++) = g_array_index(points, gint64, i);
  g_array_set_size(points, count);
}

/* The sum of the digests of all that runs at a point. */
typedef struct {
  guint64 sums[2];
  guint32 point;
} Company;

static void add_to_companies(Company *steps, RsPoints span, guint64 who, guint64 how) {
  const guint64 name[] = {who, how};
  const XXH128_hash_t digest = XXH3_128bits(name, sizeof name);
  const guint64 halves[] = {digest.low64, digest.high64};
  for (gsize i = 0; i < G_N_ELEMENTS(halves); i++) {
    steps[span.from].sums[i] += halves[i];
    steps[span.to].sums[i] -= halves[i];
  }
}

static int compare_companies(const void *a, const void *b) {
  const Company *first = a, *second = b;
  int order = memcmp(first->sums, second->sums, sizeof first->sums);
  return order ? order : RS_COMPARE(first->point, second->point);
}

/* The same series meet week after week. What holds at the first of such points holds at all. */
static void drop_repeated(GArray *points, const RsPuzzle *puzzle) {
  g_autofree Company *companies = g_new0(Company, points->len + 1);
  for (guint i = 0; i < puzzle->items->len; i++) {
    const RsPuzzleItem *item = &g_array_index(puzzle->items, RsPuzzleItem, i);
    const RsPeriod *periods = &g_array_index(puzzle->periods, RsPeriod, item->first_period);
    for (guint32 k = 0; k < item->n_periods * puzzle->n_variants; k++)
      add_to_companies(companies, find_span(points, periods[k]), i, k / item->n_periods);
  }
  for (guint i = 0; i < puzzle->obstacles->len; i++) {
    const RsObstacle *obstacle = &g_array_index(puzzle->obstacles, RsObstacle, i);
    add_to_companies(companies, find_span(points, obstacle->period), obstacle->room,
                     (guint64)puzzle->n_variants + obstacle->kind);
  }
  for (guint32 i = 1; i < points->len; i++)
    companies[i] = (Company){{companies[i - 1].sums[0] + companies[i].sums[0],
                              companies[i - 1].sums[1] + companies[i].sums[1]},
                             i};
  qsort(companies, points->len, sizeof *companies, compare_companies);
  gint64 *times = (gint64 *)points->data;
  for (guint i = 1; i < points->len; i++)
    if (memcmp(companies[i - 1].sums, companies[i].sums, sizeof companies->sums) == 0)
      times[companies[i].point] = G_MAXINT64;
  guint count = 0;
  for (guint i = 0; i < points->len; i++)
    if (times[i] != G_MAXINT64)
      times[count++] = times[i];
  g_array_set_size(points, count);
}

/* The starts after which something ends before anything else starts. */
static GArray *list_points(const RsPuzzle *puzzle) {
  const guint n_own = puzzle->periods->len, count = n_own + puzzle->obstacles->len;
  g_autofree gint64 *events = g_new(gint64, 2 * (gsize)count + 1);
  for (gsize i = 0; i < count; i++) {
    RsPeriod period = i < n_own ? g_array_index(puzzle->periods, RsPeriod, i)
                                : g_array_index(puzzle->obstacles, RsObstacle, i - n_own).period;
    events[2 * i] = period.from * 2 + 1;
    events[2 * i + 1] = period.to * 2;
  }
  qsort(events, 2 * (gsize)count, sizeof *events, compare_times);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (gsize i = 0; i + 1 < 2 * (gsize)count; i++)
    if (events[i] % 2 && !(events[i + 1] % 2))
      g_array_append_vals(points, &(gint64){(events[i] - 1) / 2}, 1);
  keep_used(points, puzzle->periods);
  if (n_own > puzzle->items->len * puzzle->n_variants)
    drop_repeated(points, puzzle);
  return points;
}

static guint32 get_capacity(const RsPuzzle *puzzle, guint32 room) {
  return g_array_index(puzzle->rooms, RsPuzzleRoom, room).capacity;
}

/* Until the cells are filled, a room's `unplaced` and its first lane hold by how much the numbers
 * of its obstacles, and of the arrivals among them, change at each point. */
static void add_obstacle(RsBoard *board, guint32 index, RsPoints span, gboolean arrived) {
  const RsBoardRoom *room = &board->rooms[index];
  g_assert(index < board->n_rooms);
  if (span.from == span.to)
    return;
  room->unplaced[span.from]++;
  *rs_board_get_cells(board, index, span.from) += arrived != 0;
  if (span.to == board->n_points)
    return;
  room->unplaced[span.to]--;
  *rs_board_get_cells(board, index, span.to) -= arrived != 0;
}

static void fill_cells(RsBoard *board, guint32 index, guint32 capacity) {
  const RsBoardRoom *room = &board->rooms[index];
  guint32 load = 0, n_arrivals = 0;
  for (guint32 point = 0; point < board->n_points; point++) {
    guint32 *cells = rs_board_get_cells(board, index, point);
    load += room->unplaced[point];
    n_arrivals += cells[0];
    room->unplaced[point] = 0;
    guint32 n_free = MIN(capacity - MIN(load, capacity), room->n_lanes - (n_arrivals > 0));
    for (guint32 lane = 0; lane < room->n_lanes; lane++)
      cells[lane] = lane < n_free ? RS_NO_PAWN : n_arrivals ? RS_FIXED_ARRIVAL : RS_FIXED_BOOKING;
    update_sets(board, index, point);
  }
}

static void place_obstacles(RsBoard *board, const RsPuzzle *puzzle, const GArray *points) {
  const RsObstacle *obstacles = (gpointer)puzzle->obstacles->data;
  for (guint i = 0; i < puzzle->obstacles->len; i++)
    if (obstacles[i].kind != RS_OBSTACLE_DOUBT)
      add_obstacle(board, obstacles[i].room, find_span(points, obstacles[i].period),
                   obstacles[i].kind == RS_OBSTACLE_ARRIVAL);
  for (guint32 room = 0; room < board->n_rooms; room++)
    fill_cells(board, room, get_capacity(puzzle, room));
  for (guint i = 0; i < puzzle->obstacles->len; i++)
    if (obstacles[i].kind == RS_OBSTACLE_DOUBT)
      add_unplaced(&board->rooms[obstacles[i].room], find_span(points, obstacles[i].period), DOUBT);
}

/* A room keeps the most if it takes first those that end first. */
static int compare_turns(gconstpointer a, gconstpointer b, gpointer data) {
  const RsPuzzle *puzzle = data;
  guint32 indexes[] = {*(const guint32 *)a, *(const guint32 *)b};
  gint64 ends[2];
  for (gsize i = 0; i < 2; i++) {
    const RsPuzzleItem *item = &g_array_index(puzzle->items, RsPuzzleItem, indexes[i]);
    ends[i] = g_array_index(puzzle->periods, RsPeriod, item->first_period + item->n_periods - 1).to;
  }
  return ends[0] != ends[1] ? RS_COMPARE(ends[0], ends[1]) : RS_COMPARE(indexes[0], indexes[1]);
}

/* Only those of the periods that have kept a point. */
static guint32 list_spans(const GArray *points, const RsPeriod *periods, guint32 n_periods,
                          RsPoints *spans) {
  guint32 count = 0;
  for (guint32 i = 0; i < n_periods; i++) {
    spans[count] = find_span(points, periods[i]);
    count += spans[count].from < spans[count].to;
  }
  return count;
}

/* Returns how many each variant has. One that needs fewer than another ends in empty ones. */
static guint32 put_spans(const RsPuzzle *puzzle, const RsPuzzleItem *item, const GArray *points,
                         RsPoints *spans) {
  const RsPeriod *periods = &g_array_index(puzzle->periods, RsPeriod, item->first_period);
  guint32 most = 0;
  for (gsize variant = 0; variant < puzzle->n_variants; variant++) {
    RsPoints *own = spans + variant * item->n_periods;
    guint32 count = list_spans(points, periods + variant * item->n_periods, item->n_periods, own);
    g_assert(count > 0);
    for (guint32 i = count; i < item->n_periods; i++)
      own[i] = (RsPoints){own[count - 1].to - 1, own[count - 1].to - 1};
    most = MAX(most, count);
  }
  for (gsize variant = 1; variant < puzzle->n_variants; variant++)
    memmove(spans + variant * most, spans + variant * item->n_periods, most * sizeof *spans);
  return most;
}

static void place_items(RsBoard *board, const RsPuzzle *puzzle, const GArray *points) {
  for (guint32 i = 0; i < RS_FIRST_PAWN; i++)
    board->pawns[i] =
        (RsPawn){.allowed = board->variants + (gsize)board->n_variants * board->n_words};
  for (guint32 i = 0; i < puzzle->items->len; i++)
    board->items[RS_FIRST_PAWN + i] = i;
  g_qsort_with_data(board->items + RS_FIRST_PAWN, (int)puzzle->items->len, sizeof(guint32),
                    compare_turns, (gpointer)puzzle);
  RsPoints *spans = board->spans;
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++) {
    const RsPuzzleItem *item = &g_array_index(puzzle->items, RsPuzzleItem, board->items[i]);
    const guint32 n_spans = put_spans(puzzle, item, points, spans);
    board->pawns[i] =
        (RsPawn){item->room,     item->home,
                 item->cost,     .n_spans = n_spans,
                 .spans = spans, &g_array_index(puzzle->room_sets, guint64, item->allowed)};
    for (guint32 k = 0; k < n_spans; k++)
      board->pawns[i].work += 1 + (spans[k].to - spans[k].from) / POINTS_PER_WORK;
    spans += (gsize)n_spans * puzzle->n_variants;
  }
  /* Arrivals are in no conflict, so each of those finds its space. */
  for (guint32 i = RS_FIRST_PAWN; i < board->n_pawns; i++) {
    const RsPawn *pawn = &board->pawns[i];
    rs_board_put(board, i, rs_board_has_space(board, pawn, pawn->room) ? pawn->room : RS_UNPLACED);
  }
}

RsBoard *rs_board_new(const RsPuzzle *puzzle, gsize *memory) {
  g_autoptr(GArray) points = list_points(puzzle);
  const guint32 n_rooms = puzzle->rooms->len, n_words = rs_puzzle_count_words(puzzle);
  const guint32 n_pawns = puzzle->items->len + RS_FIRST_PAWN;
  g_assert(n_rooms > 0);
  guint64 n_columns = n_rooms;
  for (guint32 room = 0; room < n_rooms; room++)
    n_columns += MIN(get_capacity(puzzle, room), RS_MAX_LANES);
  const guint64 bytes = points->len * (n_columns * sizeof(guint32) + 2 * sizeof(guint64) * n_words);
  if (bytes > *memory)
    return NULL;
  *memory -= bytes;
  RsBoard *board = g_new(RsBoard, 1);
  *board = (RsBoard){n_rooms,
                     points->len,
                     n_words,
                     n_pawns,
                     puzzle->n_variants,
                     g_new0(RsBoardRoom, n_rooms),
                     g_new(RsPawn, n_pawns),
                     g_new(guint32, n_pawns),
                     g_new0(guint64, (gsize)points->len * n_words),
                     g_new0(guint64, (gsize)points->len * n_words),
                     .away = {g_new(guint32, n_pawns)},
                     {g_new(guint32, n_pawns)},
                     .spans = g_new(RsPoints, puzzle->periods->len),
                     g_new0(guint32, points->len * n_columns + 1),
                     g_new0(guint64, (gsize)n_words * (puzzle->n_variants + 1))};
  guint32 *cells = board->cells;
  for (guint32 room = 0; room < n_rooms; room++) {
    guint32 n_lanes = MIN(get_capacity(puzzle, room), RS_MAX_LANES);
    guint32 variant = g_array_index(puzzle->rooms, RsPuzzleRoom, room).variant;
    board->rooms[room] = (RsBoardRoom){cells + points->len, cells, n_lanes, variant};
    rs_room_set_put(board->variants + (gsize)variant * n_words, room, TRUE);
    cells += (gsize)points->len * (n_lanes + 1);
  }
  place_obstacles(board, puzzle, points);
  place_items(board, puzzle, points);
  return board;
}

void rs_board_free(RsBoard *board) {
  gpointer parts[] = {board->rooms,          board->pawns,   board->items, board->open,
                      board->loose,          board->spans,   board->cells, board->away.pawns,
                      board->unplaced.pawns, board->variants};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    g_free(parts[i]);
  g_free(board);
}
