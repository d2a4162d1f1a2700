#include "repair/plan/tile.h"

#include "repair/shuffle/board.h"
#include "timetable/locate.h"
#include "timetable/series.h"

/* With what the board and the search make of each. */
#define BYTES_PER_MEMBER 240
#define BYTES_PER_VARIANT 56
#define BYTES_PER_OBSTACLE 80
#define MAX_ATTEMPTS 4
#define TENTATIVE_DISCOUNT 12
/* Of two plans that are as good, the one that was given stays. */
#define MOVED_DISCOUNT RS_SLIGHT_DISCOUNT

/* A booking that may move, unless the rest of its series may not. */
typedef struct {
  RsPeriod booked;
  guint64 position;
  RsRowId series; /* 0 for a single booking */
  guint32 home, room;
  guint flags; /* of its slot */
  guint is_decided : 1, is_tentative : 1;
} Member;

typedef struct {
  RsPlanDraft *draft;
  const RsOccupancy *occupancy;
  RsFinder *finder;
  RsTile tile;
  gsize memory;
  RsPuzzle *puzzle;
  GArray *ends;     /* of guint64: for each room, past its last position */
  GArray *starts;   /* of guint64: its first */
  GArray *variants; /* of guint64: a room that has each changeover */
  GArray *members;  /* by item, once those are made */
  GArray *firsts;   /* of guint: each item's first member */
  GHashTable *sets; /* from a wish's wants to where its set of rooms starts */
  gint64 lengths, longest_series;
  guint64 n_slots;
} Loader;

static void loader_clear(Loader *loader) {
  rs_puzzle_free(loader->puzzle);
  g_array_unref(loader->ends);
  g_array_unref(loader->starts);
  g_array_unref(loader->variants);
  g_array_unref(loader->members);
  g_array_unref(loader->firsts);
  g_hash_table_unref(loader->sets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

static gsize measure(const Loader *loader) {
  const RsPuzzle *puzzle = loader->puzzle;
  return loader->members->len * (BYTES_PER_MEMBER + (gsize)puzzle->n_variants * BYTES_PER_VARIANT) +
         (gsize)puzzle->obstacles->len * BYTES_PER_OBSTACLE +
         2 * sizeof(guint64) * puzzle->room_sets->len +
         g_hash_table_size(loader->sets) * 2 * sizeof(RsWish);
}

static gboolean is_too_large(const Loader *loader) {
  return measure(loader) > loader->memory / 4 * 3;
}

static guint32 find_variant(Loader *loader, guint64 room) {
  gint64 gap = rs_occupancy_get_gap(loader->occupancy, room);
  for (guint32 i = 0; i < loader->variants->len; i++)
    if (rs_occupancy_get_gap(loader->occupancy, g_array_index(loader->variants, guint64, i)) == gap)
      return i;
  return g_array_append_val(loader->variants, room)->len - 1;
}

static void list_rooms(Loader *loader) {
  for (guint i = 0; i < loader->tile.n_rooms; i++) {
    const RsRoom room = rs_finder_get_room(loader->finder, loader->tile.rooms[i]);
    const guint64 end = room.first_position + room.n_bookings;
    RsPuzzleRoom added = {1, find_variant(loader, loader->tile.rooms[i])};
    g_array_append_val(loader->puzzle->rooms, added);
    g_array_append_val(loader->starts, room.first_position);
    g_array_append_val(loader->ends, end);
  }
  loader->puzzle->n_variants = loader->variants->len;
}

typedef struct {
  const GArray *ends;
  guint64 position;
} Sought;

static gboolean room_is_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  return g_array_index(sought->ends, guint64, index) <= sought->position;
}

/* RS_UNPLACED if it is none of the tile's. */
static guint32 find_home(const Loader *loader, guint64 position, guint32 near) {
  guint64 index =
      rs_locate(0, loader->ends->len, near, room_is_before, &(Sought){loader->ends, position});
  return index < loader->ends->len && g_array_index(loader->starts, guint64, index) <= position
             ? (guint32)index
             : RS_UNPLACED;
}

static RsPeriod get_slot(const Loader *loader, const Member *member, guint64 room) {
  return rs_occupancy_widen(loader->occupancy, room, member->booked, member->flags);
}

static void add_obstacle(Loader *loader, RsPeriod period, guint32 room, RsObstacleKind kind) {
  g_array_append_vals(loader->puzzle->obstacles, &(RsObstacle){period, room, kind}, 1);
}

static void fix_member(Loader *loader, const Member *member) {
  gboolean was_moved = member->room != member->home && !member->is_decided;
  add_obstacle(loader, get_slot(loader, member, loader->tile.rooms[member->room]), member->room,
               was_moved ? RS_OBSTACLE_ARRIVAL : RS_OBSTACLE_BOOKING);
}

static gboolean is_within(const Loader *loader, const Member *member) {
  for (guint i = 0; i < loader->variants->len; i++) {
    RsPeriod slot = get_slot(loader, member, g_array_index(loader->variants, guint64, i));
    if (slot.from < loader->tile.period.from || slot.to > loader->tile.period.to)
      return FALSE;
  }
  return TRUE;
}

/* A board has too few places for all that are in a very large room. */
static gboolean is_wanted(const Loader *loader, const Member *member) {
  const RsPlanDraft *draft = loader->draft;
  gboolean is_large =
      g_array_index(loader->puzzle->rooms, RsPuzzleRoom, member->room).capacity > RS_MAX_LANES;
  if (is_large)
    return member->room == member->home && rs_marks_get(&draft->unplaced, member->position);
  return draft->options->reshuffle || rs_marks_get(&draft->movable, member->position);
}

/* Returns whether it is free to move. */
static gboolean read_row(Loader *loader, Member *member) {
  const RsBooking booking = rs_finder_fetch(loader->finder, member->position, NULL);
  const RsStanding standing =
      rs_permit_judge(loader->draft->permit, &booking, loader->tile.rooms[member->home]);
  member->series = booking.flags & RS_BOOKING_MEETING ? rs_row_get_id(&booking.row) : 0;
  member->is_tentative = standing.is_tentative;
  return !standing.is_locked;
}

static void add_slot(Loader *loader, const RsSlot *slot, guint32 room) {
  const RsPeriod period = {slot->from, slot->to};
  if (slot->flags & RS_SLOT_UNCHECKED) {
    add_obstacle(loader, period, room, RS_OBSTACLE_DOUBT);
    return;
  }
  Member member = {rs_occupancy_narrow(loader->occupancy, slot->room, period, slot->flags),
                   slot->position,
                   0,
                   slot->flags & RS_SLOT_ARRIVED ? find_home(loader, slot->position, room) : room,
                   room,
                   slot->flags & ~RS_SLOT_ARRIVED,
                   rs_plan_draft_is_decided(loader->draft, slot->position)};
  loader->n_slots++;
  loader->lengths += slot->to - slot->from;
  gboolean may_move = member.home != RS_UNPLACED && is_within(loader, &member) &&
                      (slot->flags & RS_SLOT_PART || is_wanted(loader, &member));
  if (may_move && member.home == room)
    may_move = read_row(loader, &member);
  if (may_move)
    g_array_append_val(loader->members, member);
  else
    fix_member(loader, &member);
}

static gboolean add_slots(Loader *loader, GError **error) {
  RsPlanDraft *draft = loader->draft;
  g_autoptr(RsSlots) slots = rs_slots_new(loader->occupancy, &draft->overlay);
  for (guint32 room = 0; room < loader->tile.n_rooms && !is_too_large(loader); room++) {
    rs_slots_seek(slots, loader->tile.rooms[room], loader->tile.period);
    g_array_index(loader->puzzle->rooms, RsPuzzleRoom, room).capacity = slots->capacity;
    for (const RsSlot *slot; !is_too_large(loader) && (slot = rs_slots_next(slots));) {
      add_slot(loader, slot, room);
      if (!rs_check_now_and_then(draft->progress, loader->n_slots, error))
        return FALSE;
    }
  }
  return rs_slots_check(slots, error);
}

static int compare_members(gconstpointer a, gconstpointer b) {
  const Member *first = a, *second = b;
  if (first->home != second->home)
    return RS_COMPARE(first->home, second->home);
  return first->series != second->series ? RS_COMPARE(first->series, second->series)
                                         : RS_COMPARE(first->position, second->position);
}

static guint count_meetings(const GArray *members, guint first) {
  const Member *member = &g_array_index(members, Member, first);
  guint count = 1;
  while (member->series && first + count < members->len && member[count].home == member->home &&
         member[count].series == member->series)
    count++;
  return count;
}

/* Whether they are all of its meetings that are not locked. */
static gboolean is_whole(Loader *loader, const Member *members, guint count, gboolean *whole,
                         GError **error) {
  RsPlanDraft *draft = loader->draft;
  const GArray *meetings =
      rs_siblings_list_series(draft->review->ledger->siblings, members->position, error);
  if (!meetings)
    return FALSE;
  /* Those that have begun are the first. */
  guint n_others = meetings->len - MIN(meetings->len, count);
  *whole = TRUE;
  for (guint i = 0; *whole && i < meetings->len; i++) {
    const RsDecision *meeting = &g_array_index(meetings, RsDecision, i);
    *whole = !rs_plan_draft_is_decided(draft, meeting->position) &&
             (i < n_others || meeting->position == members[i - n_others].position);
  }
  if (*whole && n_others) {
    const RsDecision last = g_array_index(meetings, RsDecision, n_others - 1);
    const RsBooking booking = rs_finder_fetch(loader->finder, last.position, NULL);
    *whole = rs_permit_judge(draft->permit, &booking, last.home).is_locked;
  }
  return TRUE;
}

static gboolean overlaps_itself(const Loader *loader, const Member *members, guint count) {
  for (guint variant = 0; variant < loader->variants->len; variant++) {
    guint64 room = g_array_index(loader->variants, guint64, variant);
    for (guint i = 1; i < count; i++)
      if (get_slot(loader, &members[i - 1], room).to > get_slot(loader, &members[i], room).from)
        return TRUE;
  }
  return FALSE;
}

static gboolean may_move(Loader *loader, const Member *members, guint count, gboolean *may,
                         GError **error) {
  gboolean any_wanted = FALSE, any_stuck = FALSE;
  for (guint i = 0; i < count; i++) {
    any_wanted |= is_wanted(loader, &members[i]);
    any_stuck |= members[i].is_decided || members[i].room != members->room;
  }
  *may = any_wanted && !any_stuck && !overlaps_itself(loader, members, count);
  if (*may && members->series && !is_whole(loader, members, count, may, error))
    return FALSE;
  if (*may && members->flags & RS_SLOT_PART)
    *may = rs_permit_can_rewrite(loader->draft->permit, members->position);
  return TRUE;
}

static guint64 *get_set(const RsPuzzle *puzzle, guint32 start) {
  return &g_array_index(puzzle->room_sets, guint64, start);
}

static guint32 add_set(RsPuzzle *puzzle) {
  guint32 start = puzzle->room_sets->len;
  g_array_set_size(puzzle->room_sets, start + rs_puzzle_count_words(puzzle));
  return start;
}

/* Other items may share the old set. */
static void allow(RsPuzzle *puzzle, RsPuzzleItem *item, guint32 room, gboolean is_allowed) {
  if (rs_room_set_has(get_set(puzzle, item->allowed), room) == is_allowed)
    return;
  guint32 start = add_set(puzzle);
  memcpy(get_set(puzzle, start), get_set(puzzle, item->allowed),
         rs_puzzle_count_words(puzzle) * sizeof(guint64));
  rs_room_set_put(get_set(puzzle, item->allowed = start), room, is_allowed);
}

static guint32 find_set(Loader *loader, const Member *member) {
  RsPermit *permit = loader->draft->permit;
  const gboolean is_choosy = rs_permit_is_choosy(permit) || member->flags & RS_SLOT_PART;
  const RsWish wish = is_choosy ? rs_permit_read_wish(permit, member->position) : (RsWish){0};
  g_autoptr(GBytes) key = g_bytes_new(&wish.wants, is_choosy ? sizeof wish.wants : 0);
  gpointer known = NULL;
  if (!wish.has_refusals && g_hash_table_lookup_extended(loader->sets, key, NULL, &known))
    return GPOINTER_TO_UINT(known);
  guint32 start = add_set(loader->puzzle);
  for (guint32 room = 0; room < loader->tile.n_rooms; room++)
    rs_room_set_put(get_set(loader->puzzle, start), room,
                    !is_choosy || rs_permit_admits(permit, &wish, loader->tile.rooms[room]));
  if (!wish.has_refusals)
    g_hash_table_insert(loader->sets, g_steal_pointer(&key), GUINT_TO_POINTER(start));
  return start;
}

static void add_item(Loader *loader, guint first, guint count) {
  RsPuzzle *puzzle = loader->puzzle;
  const Member *members = &g_array_index(loader->members, Member, first);
  guint32 cost = RS_MOVE_COST - (members->is_tentative ? TENTATIVE_DISCOUNT : 0) -
                 (members->room != members->home ? MOVED_DISCOUNT : 0);
  RsPuzzleItem item = {puzzle->periods->len, count, members->home,
                       members->room,        cost,  find_set(loader, members)};
  item.is_stopgap =
      item.room != item.home && rs_marks_get(&loader->draft->stopgaps, members->position);
  allow(puzzle, &item, item.home, TRUE);
  for (guint i = 0; i < count * puzzle->n_variants; i++) {
    RsPeriod period =
        get_slot(loader, &members[i % count], g_array_index(loader->variants, guint64, i / count));
    g_array_append_val(puzzle->periods, period);
  }
  g_array_append_val(puzzle->items, item);
  g_array_append_val(loader->firsts, first);
}

/* The rows of those that have moved are read last, since the result is slow to read out of order.
 */
static gboolean add_items(Loader *loader, GError **error) {
  g_array_sort(loader->members, compare_members);
  for (guint i = 0; i < loader->members->len && !is_too_large(loader); i++) {
    Member *member = &g_array_index(loader->members, Member, i);
    if (!rs_check_now_and_then(loader->draft->progress, i, error))
      return FALSE;
    if (member->home != member->room)
      read_row(loader, member);
  }
  g_array_sort(loader->members, compare_members);
  gboolean has_space = !is_too_large(loader);
  for (guint first = 0, count = 0, turn = 0; first < loader->members->len; first += count) {
    const Member *members = &g_array_index(loader->members, Member, first);
    count = count_meetings(loader->members, first);
    loader->longest_series =
        MAX(loader->longest_series, members[count - 1].booked.from - members->booked.from);
    gboolean may = FALSE;
    if (!rs_check_now_and_then(loader->draft->progress, turn++, error) ||
        (has_space && !may_move(loader, members, count, &may, error)))
      return FALSE;
    if (may)
      add_item(loader, first, count);
    for (guint i = 0; has_space && !may && i < count; i++)
      fix_member(loader, &members[i]);
    has_space &= !is_too_large(loader);
  }
  return TRUE;
}

static RsPuzzleItem *get_item(const Loader *loader, guint index, const Member **members) {
  *members = &g_array_index(loader->members, Member, g_array_index(loader->firsts, guint, index));
  return &g_array_index(loader->puzzle->items, RsPuzzleItem, index);
}

static gboolean can_write(const Loader *loader, guint index, guint32 room) {
  const Member *members = NULL;
  const RsPuzzleItem *item = get_item(loader, index, &members);
  if (room == item->home || room == members->room)
    return TRUE;
  g_autofree RsDecision *moves = g_new(RsDecision, item->n_periods);
  for (guint i = 0; i < item->n_periods; i++)
    moves[i] = (RsDecision){RS_ACTION_MOVE,
                            members[i].position,
                            loader->tile.rooms[room],
                            members[i].booked,
                            .home = loader->tile.rooms[item->home],
                            members[i].booked};
  return rs_finder_check_changes(loader->finder, moves, item->n_periods, NULL);
}

/* It is rare that a row cannot name a room, so that is found out afterwards. The room is then tried
 * with all items, since the reason is often that of their file. */
static gboolean forbid_unwritable(Loader *loader, gboolean *any, GError **error) {
  RsPuzzle *puzzle = loader->puzzle;
  g_auto(RsMarks) tried = rs_marks_new(loader->tile.n_rooms);
  *any = FALSE;
  for (guint i = 0; i < puzzle->items->len; i++) {
    const guint32 room = g_array_index(puzzle->items, RsPuzzleItem, i).room;
    if (!rs_check_now_and_then(loader->draft->progress, i, error))
      return FALSE;
    if (rs_marks_get(&tried, room) || can_write(loader, i, room))
      continue;
    *any = TRUE;
    rs_marks_set(&tried, room);
    for (guint other = 0; other < puzzle->items->len; other++) {
      if (!rs_check_now_and_then(loader->draft->progress, other, error))
        return FALSE;
      if (!is_too_large(loader) && !can_write(loader, other, room))
        allow(puzzle, &g_array_index(puzzle->items, RsPuzzleItem, other), room, FALSE);
    }
  }
  for (guint i = 0; *any && i < puzzle->items->len; i++) {
    const Member *members = NULL;
    RsPuzzleItem *item = get_item(loader, i, &members);
    item->room = members->room;
  }
  return TRUE;
}

static gboolean take_answer(const Loader *loader, RsTileChanges *changes, GError **error) {
  RsPlanDraft *draft = loader->draft;
  for (guint index = 0; index < loader->puzzle->items->len; index++) {
    const Member *members = NULL;
    const RsPuzzleItem *item = get_item(loader, index, &members);
    const guint64 room = loader->tile.rooms[item->room];
    for (const Member *member = members; member < members + item->n_periods; member++) {
      rs_marks_put(&draft->unplaced, member->position, item->unplaced);
      if (item->room == member->room)
        continue;
      rs_marks_set(&changes->replaced, member->position);
      rs_marks_put(&draft->overlay.gone, member->position, item->room != item->home);
      const RsPeriod period = get_slot(loader, member, room);
      const RsSlot slot = {period.from, period.to, member->position, room,
                           member->flags | RS_SLOT_ARRIVED};
      if (item->room != item->home &&
          !rs_store_append(changes->arrivals, &slot, sizeof slot, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean rs_tile_solve(RsPlanDraft *draft, RsTile tile, RsPuzzleEffort effort,
                       RsTileChanges *changes, RsTileOutcome *outcome, GError **error) {
  g_auto(Loader) loader = {
      draft,
      draft->review->occupancy,
      draft->review->finder,
      tile,
      effort.memory,
      rs_puzzle_new(),
      g_array_new(FALSE, FALSE, sizeof(guint64)),
      g_array_new(FALSE, FALSE, sizeof(guint64)),
      g_array_new(FALSE, FALSE, sizeof(guint64)),
      g_array_new(FALSE, FALSE, sizeof(Member)),
      g_array_new(FALSE, FALSE, sizeof(guint)),
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
  list_rooms(&loader);
  if (!add_slots(&loader, error) || !add_items(&loader, error) ||
      !rs_permit_check(draft->permit, error))
    return FALSE;
  *outcome = (RsTileOutcome){
      is_too_large(&loader),
      MAX(loader.longest_series, 2 * loader.lengths / (gint64)MAX(loader.n_slots, 1))};
  effort.memory -= MIN(effort.memory, measure(&loader));
  gboolean must_repeat = TRUE;
  for (guint i = 0; i < MAX_ATTEMPTS && must_repeat && !outcome->too_large; i++, effort.share = 0)
    if (!rs_puzzle_solve(loader.puzzle, effort, &outcome->too_large, draft->progress, error) ||
        !forbid_unwritable(&loader, &must_repeat, error))
      return FALSE;
  return (must_repeat || outcome->too_large || take_answer(&loader, changes, error)) &&
         rs_permit_check(draft->permit, error);
}
