/* After a step, the rooms that it touched are swept as they were and as they are, and the counts
 * move by the difference. */
#include "timetable/locate.h"
#include "timetable/review/review-private.h"

typedef struct {
  guint64 group;
  RsGroupState state;
} Turn;

typedef struct {
  RsReview *review;
  guint64 accepted;
  GArray *caused;
  GArray *turns; /* the groups whose state changes */

  guint64 near;
  guint64 next_group; /* the room's first whose state is not settled */
  GArray *met;        /* of guint64, rising: the groups of the conflict at hand */
  Turn last;          /* not settled, since the next conflict may be of the same group */
} Recount;

typedef struct {
  RsViewReader *reader;
  gint64 end;
} Sought;

static gboolean group_ends_before(gpointer data, guint64 group) {
  const Sought *sought = data;
  return rs_view_group(sought->reader, group).end < sought->end;
}

/* Each of a room's groups ends after all bookings of the one before. */
guint64 rs_review_locate_group(RsReview *review, const RsSlot *member, guint64 *near) {
  if (member->flags & RS_SLOT_ARRIVED)
    return RS_NONE;
  RsPeriod time =
      rs_occupancy_narrow(review->occupancy, (RsPeriod){member->from, member->to}, member->flags);
  Sought sought = {rs_finder_get_reader(review->finder), time.to};
  RsRoom room = rs_view_room(sought.reader, member->room);
  guint64 end = room.first_group + room.n_groups;
  *near = rs_locate(room.first_group, end, *near, group_ends_before, &sought);
  return *near < end && rs_view_group(sought.reader, *near).start <= time.from ? *near : RS_NONE;
}

static void settle(Recount *recount, Turn turn) {
  if (recount->review->group_states[turn.group] != turn.state)
    g_array_append_val(recount->turns, turn);
  recount->next_group = turn.group + 1;
}

/* Groups that no conflict has met are solved. */
static void settle_before(Recount *recount, guint64 group) {
  if (recount->last.group != RS_NONE)
    settle(recount, recount->last);
  recount->last.group = RS_NONE;
  while (recount->next_group < group)
    settle(recount, (Turn){recount->next_group, RS_GROUP_SOLVED});
}

static gboolean meet_member(gpointer data, const RsSlot *slot, GError **error) {
  Recount *recount = data;
  GArray *met = recount->met;
  guint64 group = rs_review_locate_group(recount->review, slot, &recount->near);
  guint index = met->len;
  while (index && g_array_index(met, guint64, index - 1) > group)
    index--;
  if (group != RS_NONE && (!index || g_array_index(met, guint64, index - 1) != group))
    g_array_insert_val(met, index, group);
  return TRUE;
}

static gboolean count_clash(gpointer data, const RsCaused *clash, gboolean caused, GError **error) {
  ((Recount *)data)->accepted += clash->accepted;
  return TRUE;
}

static gboolean meet_clash(gpointer data, const RsCaused *clash, gboolean caused, GError **error) {
  Recount *recount = data;
  recount->accepted += clash->accepted;
  if (caused)
    g_array_append_vals(recount->caused, clash, 1);
  for (guint i = 0; i < recount->met->len; i++) {
    guint64 group = g_array_index(recount->met, guint64, i);
    if (recount->last.group == RS_NONE || group > recount->last.group) {
      settle_before(recount, group);
      recount->last = (Turn){group, RS_GROUP_ACCEPTED};
    }
    if (!clash->accepted && group == recount->last.group)
      recount->last.state = RS_GROUP_OPEN;
  }
  g_array_set_size(recount->met, 0);
  return TRUE;
}

/* Copies the caused conflicts of the rooms before `room`, and passes over its own. */
static void keep_caused(Recount *recount, guint *next, guint64 room) {
  const GArray *old = recount->review->caused;
  for (; *next < old->len && g_array_index(old, RsCaused, *next).room <= room; ++*next)
    if (g_array_index(old, RsCaused, *next).room < room)
      g_array_append_vals(recount->caused, &g_array_index(old, RsCaused, *next), 1);
}

static gboolean sweep_rooms(Recount *recount, const GArray *rooms, RsClashes *before,
                            RsClashes *after, GError **error) {
  guint next_caused = 0;
  for (guint i = 0; i < rooms->len; i++) {
    guint64 index = g_array_index(rooms, guint64, i);
    RsRoom room = rs_finder_get_room(recount->review->finder, index);
    keep_caused(recount, &next_caused, index);
    recount->next_group = recount->near = room.first_group;
    if (!rs_clashes_visit(before, index, RS_ALL_TIME, error) ||
        !rs_clashes_visit(after, index, RS_ALL_TIME, error))
      return FALSE;
    settle_before(recount, room.first_group + room.n_groups);
  }
  keep_caused(recount, &next_caused, RS_NONE);
  return rs_finder_check(recount->review->finder, error);
}

static void count_decisions(const RsLedger *ledger, RsReviewCounts *counts) {
  counts->decisions = counts->out_of_date = 0;
  for (guint i = 0; i < ledger->steps->len; i++) {
    const RsStep *step = rs_ledger_get_step(ledger, i);
    counts->decisions += step->active ? step->n_decisions : 0;
    counts->out_of_date += step->active ? step->listed[1]->len : 0;
  }
}

gboolean rs_review_adopt(RsReview *review, RsDecisionTable *decided, GError **error) {
  g_autoptr(GArray) rooms = rs_decision_table_list_changed_rooms(review->decided, decided);
  g_autoptr(GArray) caused = g_array_new(FALSE, FALSE, sizeof(RsCaused));
  g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
  g_autoptr(GArray) met = g_array_new(FALSE, FALSE, sizeof(guint64));
  Recount old = {review};
  Recount new = {review, 0, caused, turns, .met = met, .last.group = RS_NONE};
  g_autoptr(RsClashes) before =
      rs_clashes_new(review->result, review->occupancy, &review->decided->overlay, review->decided,
                     &(RsClashListener){NULL, count_clash, &old});
  g_autoptr(RsClashes) after =
      rs_clashes_new(review->result, review->occupancy, &decided->overlay, decided,
                     &(RsClashListener){meet_member, meet_clash, &new});
  if (!sweep_rooms(&new, rooms, before, after, error)) {
    rs_decision_table_free(decided);
    return FALSE;
  }

  RS_LOCKED(&review->shown_lock);
  RsReviewCounts *counts = &review->counts;
  const RsSweepTotals *lost = rs_clashes_get_totals(before);
  const RsSweepTotals *gained = rs_clashes_get_totals(after);
  counts->revision++;
  counts->groups += gained->groups - lost->groups;
  counts->bookings_in_conflict += gained->bookings - lost->bookings;
  counts->pairs += gained->pairs - lost->pairs;
  counts->accepted += new.accepted - old.accepted;
  counts->caused = caused->len;
  counts->moved = decided->moved;
  counts->retimed = decided->retimed;
  counts->removed = decided->removed;
  count_decisions(review->ledger, counts);
  for (guint i = 0; i < turns->len; i++) {
    const Turn *turn = &g_array_index(turns, Turn, i);
    counts->solved += turn->state == RS_GROUP_SOLVED;
    counts->solved -= review->group_states[turn->group] == RS_GROUP_SOLVED;
    review->group_states[turn->group] = (guint8)turn->state;
  }
  g_array_unref(review->caused);
  review->caused = g_steal_pointer(&caused);
  rs_decision_table_free(review->decided);
  review->decided = decided;
  return TRUE;
}
