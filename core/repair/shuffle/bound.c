/* A Lagrangian relaxation. Each room has a price at each point, and each pawn takes the room that
 * is cheapest for it, as if it were alone. Whatever the prices, what the pawns pay less what all
 * places are worth is no more than the moves of any answer. Prices rise where a room is overfull
 * and fall where it has space, by Polyak's step, and in whole numbers. */
#include "repair/shuffle/bound.h"

#define MOVE_PRICE ((gint64)1 << 16)
#define MAX_PRICE (64 * MOVE_PRICE)
#define ONE 256 /* of a trend or a stride */
#define MAX_TREND (1024 * ONE)
#define KEPT_TREND 224
#define PATIENCE 20 /* turns with no gain, before the stride is halved */
#define LEAST_STRIDE 4
#define PLACES_PER_WORK 4
/* A turn cannot be cancelled, and a cluster with more could not afford enough turns anyway. */
#define MAX_PRICES_READ (1 << 24)

/* A room at a point. */
typedef struct {
  gint32 price;
  gint32 trend; /* the excess, with some of that of the turns before */
  gint32 capacity, load;
} Place;

struct RsBound {
  const RsBoard *board;
  Place *places; /* for each point, those of all rooms */
  guint8 *is_listed;
  guint32 *points; /* of the cluster */
  guint32 n_points;
  RsPawnList cluster;
  gint64 proven, stride;
  guint n_idle; /* turns since more was proven */
  guint64 work;
};

RsBound *rs_bound_new(const RsBoard *board, gsize memory) {
  if (board->n_points * ((guint64)board->n_rooms + 1) * sizeof(Place) > memory)
    return NULL;
  RsBound *bound = g_new(RsBound, 1);
  *bound = (RsBound){board, g_new(Place, (gsize)board->n_points * board->n_rooms),
                     g_new0(guint8, board->n_points), g_new(guint32, board->n_points)};
  return bound;
}

void rs_bound_free(RsBound *bound) {
  g_free(bound->places);
  g_free(bound->is_listed);
  g_free(bound->points);
  g_free(bound);
}

static inline Place *get_place(const RsBound *bound, guint32 room, guint32 point) {
  return &bound->places[(gsize)point * bound->board->n_rooms + room];
}

static void add_point(RsBound *bound, guint32 point) {
  const RsBoard *board = bound->board;
  bound->is_listed[point] = TRUE;
  bound->points[bound->n_points++] = point;
  for (guint32 room = 0; room < board->n_rooms; room++) {
    const guint32 *cells = rs_board_get_cells(board, room, point);
    gint32 capacity = 0;
    for (guint32 lane = 0; lane < board->rooms[room].n_lanes; lane++)
      capacity += cells[lane] == RS_NO_PAWN || cells[lane] >= RS_FIRST_PAWN;
    *get_place(bound, room, point) = (Place){capacity ? 0 : MAX_PRICE, .capacity = capacity};
  }
}

gboolean rs_bound_begin(RsBound *bound, RsPawnList cluster) {
  const RsBoard *board = bound->board;
  *bound =
      (RsBound){board, bound->places, bound->is_listed, bound->points, 0, cluster, .stride = ONE};
  guint64 n_read = 0;
  for (guint32 i = 0; i < cluster.count; i++) {
    const RsPawn *pawn = &board->pawns[cluster.pawns[i]];
    for (gsize k = 0; k < (gsize)pawn->n_spans * board->n_variants; k++) {
      n_read += (guint64)(pawn->spans[k].to - pawn->spans[k].from) * board->n_rooms;
      if (n_read > MAX_PRICES_READ)
        return FALSE;
      for (guint32 point = pawn->spans[k].from; point < pawn->spans[k].to; point++)
        if (!bound->is_listed[point])
          add_point(bound, point);
    }
  }
  return TRUE;
}

/* Or some price from `enough` on. */
static inline gint64 get_price(RsBound *bound, const RsPawn *pawn, guint32 room, gint64 enough) {
  gint64 price = room == pawn->home ? 0 : MOVE_PRICE;
  bound->work += 1 + pawn->work / 16;
  RS_FOR_EACH_SPAN (span, bound->board, pawn, room) {
    for (guint32 point = span->from; point < span->to; point++)
      price += get_place(bound, room, point)->price;
    if (price >= enough)
      break;
  }
  return price;
}

/* Returns its price. Of rooms that are as cheap, `known` is the least likely to be overfull. */
static gint64 take_cheapest(RsBound *bound, const RsPawn *pawn, guint32 known) {
  const RsBoard *board = bound->board;
  guint32 cheapest = known;
  gint64 least = get_price(bound, pawn, known, G_MAXINT64);
  const gint64 at_home = known == pawn->home ? least : get_price(bound, pawn, pawn->home, least);
  if (at_home < least) {
    cheapest = pawn->home;
    least = at_home;
  }
  for (guint32 word = 0; word < board->n_words; word++) {
    for (guint64 rooms = pawn->allowed[word]; rooms && least > MOVE_PRICE; rooms &= rooms - 1) {
      const guint32 room = word * 64 + (guint32)__builtin_ctzll(rooms);
      const gint64 price = get_price(bound, pawn, room, least);
      cheapest = price < least ? room : cheapest;
      least = MIN(least, price);
    }
  }
  RS_FOR_EACH_SPAN (span, board, pawn, cheapest)
    for (guint32 point = span->from; point < span->to; point++)
      get_place(bound, cheapest, point)->load++;
  return least;
}

#define FOR_EACH_PLACE(place, bound)                                                               \
  for (const guint32 *point = (bound)->points; point < (bound)->points + (bound)->n_points;        \
       point++)                                                                                    \
    for (Place *place = get_place(bound, 0, *point),                                               \
               *place##_end = (place) + (bound)->board->n_rooms;                                   \
         (place) < place##_end; (place)++)

static void take_turn(RsBound *bound, const guint32 *rooms, gint64 goal) {
  const RsPawnList cluster = bound->cluster;
  gint64 value = 0, squares = 0;
  for (guint32 i = 0; i < cluster.count; i++)
    value += take_cheapest(bound, &bound->board->pawns[cluster.pawns[i]], rooms[cluster.pawns[i]]);
  FOR_EACH_PLACE(place, bound) {
    value -= (gint64)place->price * place->capacity;
    gint64 trend = (gint64)(place->load - place->capacity) * ONE + place->trend * KEPT_TREND / ONE;
    trend = CLAMP(trend, place->price ? -MAX_TREND : 0, MAX_TREND);
    squares += trend * trend;
    place->trend = (gint32)trend;
    place->load = 0;
  }
  bound->n_idle = value > bound->proven ? 0 : bound->n_idle + 1;
  bound->proven = MAX(bound->proven, value);
  if (bound->n_idle && bound->n_idle % PATIENCE == 0)
    bound->stride /= 2;
  const gint64 gap = MIN(goal - value, goal);
  const gint64 step = MIN(gap * bound->stride * ONE / MAX(squares, 1), MAX_PRICE);
  FOR_EACH_PLACE(place, bound)
  place->price = (gint32)CLAMP(place->price + step * place->trend / ONE, 0, MAX_PRICE);
  bound->work += (guint64)bound->n_points * bound->board->n_rooms / PLACES_PER_WORK;
}

static guint32 count_proven(const RsBound *bound) {
  return (guint32)((bound->proven + MOVE_PRICE - 1) / MOVE_PRICE);
}

guint32 rs_bound_raise(RsBound *bound, const guint32 *rooms, guint32 n_moves, guint64 work) {
  while (bound->work < work && bound->stride >= LEAST_STRIDE && count_proven(bound) < n_moves)
    take_turn(bound, rooms, n_moves * MOVE_PRICE);
  return count_proven(bound);
}
