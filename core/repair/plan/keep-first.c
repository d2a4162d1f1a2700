/* Bookings that overlap in a chain are gathered, then let in by row. A room is fullest when some
 * booking starts, so a tree over the starts tells whether the next one fits. A chain that is too
 * long for memory is taken in pieces, and what an earlier piece kept is pinned in the next. */
#include "repair/plan/losers.h"

#define BYTES_PER_ENTRANT 160

typedef enum { CARRIED, PINNED, MOVABLE, LOST } Standing;

typedef struct {
  RsSlot slot;
  Standing standing;
  guint file;
  guint64 row;
} Entrant;

typedef struct {
  guint32 added; /* to all of its starts */
  guint32 most;  /* at any of them, without what the nodes above it add */
} Node;

typedef struct {
  const RsContest *contest;
  RsFinder *finder;
  GArray *entrants; /* by start */
  GPtrArray *turns;
  GArray *nodes;
  guint n_leaves;
} Chain;

static void add_load(Chain *chain, guint first, guint end) {
  Node *nodes = (gpointer)chain->nodes->data;
  guint low = first + chain->n_leaves;
  guint high = end + chain->n_leaves;
  for (guint left = low, right = high; left < right; left /= 2, right /= 2) {
    Node *covered[] = {left % 2 ? &nodes[left++] : NULL, right % 2 ? &nodes[--right] : NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(covered); i++)
      if (covered[i])
        *covered[i] = (Node){covered[i]->added + 1, covered[i]->most + 1};
  }
  for (gsize left = low / 2, right = (high - 1) / 2; left; left /= 2, right /= 2) {
    nodes[left].most = nodes[left].added + MAX(nodes[2 * left].most, nodes[2 * left + 1].most);
    nodes[right].most = nodes[right].added + MAX(nodes[2 * right].most, nodes[2 * right + 1].most);
  }
}

/* Climbs from both ends, and takes in each sibling that lies between them. */
static guint32 get_load(const Chain *chain, guint first, guint end) {
  const Node *nodes = (gpointer)chain->nodes->data;
  guint left = first + chain->n_leaves;
  guint right = end - 1 + chain->n_leaves;
  guint32 on_left = nodes[left].most;
  guint32 on_right = nodes[right].most;
  while (left > 1) {
    gboolean apart = left / 2 != right / 2;
    if (apart && left % 2 == 0)
      on_left = MAX(on_left, nodes[left + 1].most);
    if (apart && right % 2 == 1)
      on_right = MAX(on_right, nodes[right - 1].most);
    left /= 2;
    right /= 2;
    on_left += nodes[left].added;
    on_right += nodes[right].added;
  }
  return MAX(on_left, on_right);
}

static guint count_starting_before(const GArray *entrants, gint64 time) {
  guint low = 0;
  for (guint high = entrants->len; low < high;) {
    guint middle = low + (high - low) / 2;
    if (g_array_index(entrants, Entrant, middle).slot.from < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int compare_turns(gconstpointer a, gconstpointer b) {
  const Entrant *first = *(const Entrant *const *)a;
  const Entrant *second = *(const Entrant *const *)b;
  if (first->standing != second->standing)
    return RS_COMPARE(first->standing, second->standing);
  return first->file != second->file ? RS_COMPARE(first->file, second->file)
                                     : RS_COMPARE(first->row, second->row);
}

static void order_turns(Chain *chain) {
  g_ptr_array_set_size(chain->turns, 0);
  for (guint i = 0; i < chain->entrants->len; i++) {
    Entrant *entrant = &g_array_index(chain->entrants, Entrant, i);
    RsRow row = rs_finder_fetch(chain->finder, entrant->slot.position, NULL).row;
    entrant->file = row.file;
    entrant->row = row.number;
    g_ptr_array_add(chain->turns, entrant);
  }
  g_ptr_array_sort(chain->turns, compare_turns);
}

static gboolean let_in(Chain *chain, GError **error) {
  const RsContest *contest = chain->contest;
  if (chain->entrants->len <= contest->slots->capacity)
    return TRUE;
  order_turns(chain);
  chain->n_leaves = 1U << rs_bit_width(chain->entrants->len - 1);
  g_array_set_size(g_array_set_size(chain->nodes, 0), 2 * chain->n_leaves);
  for (guint i = 0; i < chain->turns->len; i++) {
    Entrant *entrant = chain->turns->pdata[i];
    guint first = count_starting_before(chain->entrants, entrant->slot.from);
    guint end = count_starting_before(chain->entrants, entrant->slot.to);
    if (entrant->standing != CARRIED && get_load(chain, first, end) >= contest->slots->capacity) {
      if (!contest->lose(contest->data, &entrant->slot, entrant->standing == PINNED, error))
        return FALSE;
      if (entrant->standing == MOVABLE)
        entrant->standing = LOST;
    }
    if (entrant->standing != LOST)
      add_load(chain, first, end);
  }
  return TRUE;
}

static int compare_ends_falling(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const Entrant *)b)->slot.to, ((const Entrant *)a)->slot.to);
}

/* Of those that stay and still run, the ones that end last are enough to fill the room. */
static void carry_over(Chain *chain, gint64 now) {
  g_array_sort(chain->entrants, compare_ends_falling);
  guint count = 0;
  for (guint i = 0; i < chain->entrants->len && count < chain->contest->slots->capacity; i++) {
    Entrant entrant = g_array_index(chain->entrants, Entrant, i);
    if (entrant.standing == LOST || entrant.slot.to <= now)
      continue;
    entrant.standing = CARRIED;
    entrant.slot.from = now;
    g_array_index(chain->entrants, Entrant, count++) = entrant;
  }
  g_array_set_size(chain->entrants, count);
}

static gboolean sweep_room(Chain *chain, guint64 room, GError **error) {
  const RsContest *contest = chain->contest;
  rs_slots_seek(contest->slots, room, RS_ALL_TIME);
  if (contest->slots->capacity == RS_SHARED_BY_ANY)
    return TRUE;
  const gsize piece = MAX(contest->memory / BYTES_PER_ENTRANT, 2 * (gsize)contest->slots->capacity);
  gint64 reach = -RS_FOREVER;
  g_array_set_size(chain->entrants, 0);
  for (const RsSlot *slot; (slot = rs_slots_next(contest->slots));) {
    if (!rs_contest_includes(contest, slot))
      continue;
    gboolean ended = slot->from >= reach;
    if (ended || chain->entrants->len >= piece) {
      if (!let_in(chain, error))
        return FALSE;
      if (ended)
        g_array_set_size(chain->entrants, 0);
      else
        carry_over(chain, slot->from);
    }
    Entrant entrant = {*slot, rs_contest_pins(contest, slot) ? PINNED : MOVABLE};
    g_array_append_val(chain->entrants, entrant);
    reach = MAX(reach, slot->to);
  }
  return let_in(chain, error);
}

gboolean rs_contest_keep_first(const RsContest *contest, RsFinder *finder, GError **error) {
  g_autoptr(GArray) entrants = g_array_new(FALSE, FALSE, sizeof(Entrant));
  g_autoptr(GPtrArray) turns = g_ptr_array_new();
  g_autoptr(GArray) nodes = g_array_new(FALSE, TRUE, sizeof(Node));
  Chain chain = {contest, finder, entrants, turns, nodes};
  for (guint64 room = 0; room < contest->n_rooms; room++)
    if (!rs_check_now_and_then(contest->progress, room, error) || !sweep_room(&chain, room, error))
      return FALSE;
  return rs_slots_check(contest->slots, error) && rs_finder_check(finder, error);
}
