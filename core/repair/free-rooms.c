/* The rooms that are free for a booking. If none is, chains: it takes a room in which one other is
 * in its way, and that one goes on in the same way. */
#include "base/line.h"
#include "repair/scout.h"

#include <glib/gi18n-lib.h>

#define MAX_CHAINS 3
/* The search for chains of one length ends after so many rooms and bookings. */
#define MAX_LOOKS 2000
#define MAX_FETCHES 24

/* A booking or a series that is to move. */
typedef struct {
  GArray *meetings; /* of RsDecision */
  RsWish wish;
  guint64 from, to; /* rooms */
} Link;

static void link_clear(Link *link) {
  g_clear_pointer(&link->meetings, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Link, link_clear)

static gboolean link_init(Link *link, const RsScout *scout, const RsDecision *own, gboolean alone,
                          GError **error) {
  *link = (Link){rs_scout_list_party(scout, own, RS_ACTION_MOVE, alone, error),
                 rs_permit_read_wish(scout->permit, own->position), own->room};
  /* The review tests a suggestion with the rest of its row. */
  link->wish.wants.has_other_rooms = FALSE;
  return link->meetings != NULL;
}

static guint64 count_turns(const RsScout *scout, guint64 from) {
  return 2 * MAX(from, scout->review->occupancy->n_rooms - 1 - from);
}

/* Sets `to` to the next nearest room, and says whether there is one and it fits. */
static gboolean turn_to(const RsScout *scout, Link *link, guint64 turn) {
  link->to = turn % 2 ? link->from - turn / 2 - 1 : link->from + turn / 2 + 1;
  return link->to < scout->review->occupancy->n_rooms &&
         rs_permit_admits(scout->permit, &link->wish, link->to);
}

static RsPeriod get_slot(const RsScout *scout, const Link *link, guint index) {
  RsDecision meeting = g_array_index(link->meetings, RsDecision, index);
  meeting.room = link->to;
  return rs_decision_get_slot(&meeting, scout->review->occupancy);
}

static gboolean test_room(const RsScout *scout, const Link *link, gboolean *is_free,
                          GError **error) {
  RsGaps *gaps = scout->gaps[link->to < link->from];
  *is_free = TRUE;
  for (guint i = 0; *is_free && i < link->meetings->len; i++)
    if (!rs_gaps_test(gaps, link->to, get_slot(scout, link, i), is_free, error))
      return FALSE;
  return TRUE;
}

static char *name_room(const RsScout *scout, guint64 room) {
  return rs_line_of(rs_finder_get_room(scout->review->finder, room).name, RS_MAX_NAME_CHARACTERS);
}

static gboolean add_room(const RsScout *scout, RsRoomReader *reader, guint64 room, GArray *rooms,
                         GError **error) {
  RsRoomFacts facts;
  if (!rs_room_reader_read(reader, room, &facts, error))
    return FALSE;
  RsFreeRoom found = {
      room, name_room(scout, room), facts.fit.seats,
      facts.fit.type ? rs_line_of(facts.details[RS_ROOM_TYPE], RS_MAX_NAME_CHARACTERS) : NULL};
  g_array_append_val(rooms, found);
  return TRUE;
}

typedef struct {
  const RsScout *scout;
  Link links[RS_MAX_CHAIN];
  guint length; /* that is sought */
  guint n_looks, n_fetches;
  GArray *chains;
} ChainSearch;

static int compare_positions(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsDecision *)a)->position, ((const RsDecision *)b)->position);
}

static gboolean link_has(const Link *link, guint64 position) {
  return g_array_binary_search(link->meetings, &(RsDecision){.position = position},
                               compare_positions, NULL);
}

/* A booking that would be in the way of the link at `depth`, other than those of the links up to
 * `n_leaving`. RS_NONE if there is none, and `is_barred` if no move would help. */
static gboolean find_in_way(const ChainSearch *search, guint depth, guint n_leaving,
                            guint64 *position, gboolean *is_barred, GError **error) {
  const Link *link = &search->links[depth];
  RsSlots *slots = search->scout->gaps[link->to < link->from]->slots;
  *position = RS_NONE;
  *is_barred = FALSE;
  g_assert(link->meetings);
  for (guint i = 0; i < link->meetings->len && !*is_barred; i++) {
    guint load = 0;
    guint64 last = RS_NONE;
    rs_slots_seek(slots, link->to, get_slot(search->scout, link, i));
    for (const RsSlot *slot; !*is_barred && (slot = rs_slots_next(slots));) {
      gboolean leaves = FALSE;
      for (guint k = 0; k < n_leaving; k++)
        leaves |= link_has(&search->links[k], slot->position);
      load += !leaves;
      last = leaves ? last : slot->position;
      *is_barred = slot->flags & RS_SLOT_UNCHECKED ||
                   (load > slots->capacity && !(slot->flags & RS_SLOT_PART));
    }
    *position = load >= slots->capacity ? last : *position;
  }
  return rs_slots_check(slots, error);
}

static char *word_chain(const ChainSearch *search) {
  g_autofree char *first = name_room(search->scout, search->links[0].to);
  g_autofree char *second = name_room(search->scout, search->links[1].to);
  if (search->length == 2)
    /* Translators: two rooms. */
    return g_strdup_printf(_("Move to %1$s, and the %1$s booking to %2$s"), first, second);
  g_autofree char *third = name_room(search->scout, search->links[2].to);
  /* Translators: three rooms. */
  return g_strdup_printf(_("Move to %1$s, the %1$s booking to %2$s, and the %2$s booking to %3$s"),
                         first, second, third);
}

static gboolean add_chain(ChainSearch *search) {
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  for (const Link *link = search->links; link < search->links + search->length; link++)
    for (guint i = 0; i < link->meetings->len; i++) {
      RsDecision move = {RS_ACTION_MOVE, g_array_index(link->meetings, RsDecision, i).position,
                         link->to, .is_alone = TRUE};
      g_array_append_val(moves, move);
    }
  g_autoptr(RsArray) step =
      rs_review_prepare(search->scout->review, (const RsDecision *)moves->data, moves->len, NULL);
  search->n_fetches++;
  if (step)
    g_array_append_vals(search->chains, &(RsChain){g_steal_pointer(&moves), word_chain(search)}, 1);
  return step != NULL;
}

/* Makes that booking the link at `depth`, if it may move. */
static gboolean take_up(ChainSearch *search, guint depth, guint64 position, gboolean *may_move,
                        GError **error) {
  const RsScout *scout = search->scout;
  *may_move = !rs_decision_table_find(scout->review->decided, position);
  if (!*may_move)
    return TRUE;
  search->n_fetches++;
  guint64 home = 0;
  const RsBooking booking = rs_finder_fetch(scout->review->finder, position, &home);
  const RsDecision other = rs_decision_none(position, home, &booking);
  *may_move = !rs_permit_judge(scout->permit, &booking, home).is_locked;
  link_clear(&search->links[depth]);
  return !*may_move || link_init(&search->links[depth], scout, &other, FALSE, error);
}

static gboolean has_been_entered(const ChainSearch *search, guint depth) {
  for (guint i = 0; i < depth; i++)
    if (search->links[i].to == search->links[depth].to)
      return TRUE;
  return FALSE;
}

/* Says whether the link at `depth` can have its room: as the last, or once the next has left. */
static gboolean try_link(ChainSearch *search, guint depth, gboolean *works, GError **error) {
  guint64 position = RS_NONE;
  gboolean is_barred = FALSE;
  *works = FALSE;
  search->n_looks++;
  if (has_been_entered(search, depth))
    return TRUE;
  if (!find_in_way(search, depth, depth, &position, &is_barred, error))
    return FALSE;
  if (is_barred || (position == RS_NONE) != (depth + 1 == search->length))
    return TRUE;
  *works = TRUE;
  if (position == RS_NONE)
    return TRUE;
  if (!take_up(search, depth + 1, position, works, error) ||
      (*works && !find_in_way(search, depth, depth + 2, &position, &is_barred, error)))
    return FALSE;
  *works &= position == RS_NONE;
  return TRUE;
}

/* Depth first; each room for the first link gives at most one chain. */
static gboolean find_chains(ChainSearch *search, GError **error) {
  guint64 turns[RS_MAX_CHAIN] = {0};
  search->n_looks = search->n_fetches = 0;
  for (guint depth = 0; search->chains->len < MAX_CHAINS && search->n_looks < MAX_LOOKS &&
                        search->n_fetches < MAX_FETCHES * search->length;) {
    Link *link = &search->links[depth];
    gboolean works = FALSE;
    if (turns[depth] == count_turns(search->scout, link->from)) {
      if (!depth--)
        break;
      continue;
    }
    if (turn_to(search->scout, link, turns[depth]++) && !try_link(search, depth, &works, error))
      return FALSE;
    if (works && depth + 1 < search->length)
      turns[++depth] = 0;
    else if (works && add_chain(search))
      depth = 0;
  }
  return TRUE;
}

static gboolean suggest_chains(const RsScout *scout, const Link *first, GArray *chains,
                               GError **error) {
  ChainSearch search = {scout, {*first}, .chains = chains};
  gboolean searched = TRUE;
  for (search.length = 2; searched && !chains->len && search.length <= RS_MAX_CHAIN;
       search.length++)
    searched = find_chains(&search, error);
  for (guint i = 1; i < RS_MAX_CHAIN; i++)
    link_clear(&search.links[i]);
  return searched;
}

gboolean rs_scout_find_rooms(const RsScout *scout, const RsDecision *own,
                             RsSuggestions *suggestions, GError **error) {
  if (own->flags & RS_BOOKING_PART && !rs_permit_can_rewrite(scout->permit, own->position))
    return TRUE;
  g_auto(Link) link = {0};
  if (!link_init(&link, scout, own, scout->query->alone, error))
    return FALSE;
  g_autoptr(RsRoomReader) reader = rs_room_reader_new(scout->review->result);
  for (guint64 turn = 0; turn < count_turns(scout, own->room); turn++) {
    gboolean is_free = FALSE;
    if (turn_to(scout, &link, turn) && !test_room(scout, &link, &is_free, error))
      return FALSE;
    if (!is_free ||
        !rs_scout_can_decide(scout, (RsDecision){RS_ACTION_MOVE, own->position, link.to}))
      continue;
    suggestions->more_rooms = suggestions->rooms->len == scout->query->max_rooms;
    if (suggestions->more_rooms)
      return TRUE;
    if (!add_room(scout, reader, link.to, suggestions->rooms, error))
      return FALSE;
  }
  return suggestions->rooms->len || suggest_chains(scout, &link, suggestions->chains, error);
}
