/* From one timetable to the next. A room whose decisions are the same in both keeps what was found
 * in it; any other that a decision touches is swept again. */
#include "check/distinct.h"
#include "timetable/clashes.h"
#include "timetable/common.h"
#include "timetable/timetable-private.h"

/* So many members of old sweeps may lie in the lists, beyond as many as are in use. */
#define STALE_SLACK 65536

typedef struct {
  const RsTimetable *before;
  RsTimetable *after;
  RsSlots *slots;
  RsClashes *clashes;
  RsSweptRoom room;    /* the one being swept */
  gboolean has_leader; /* of the group being swept */
  RsRowSet rows;       /* likewise */
  RsResultReader *reader;
} Revision;

static RsItemKey key_arrival(gconstpointer item) {
  const RsDecision *decision = &((const RsArrival *)item)->decision;
  return (RsItemKey){{decision->room, rs_item_key_of_time(decision->time.from)}};
}

static RsItemKey key_by_row(gconstpointer decision) {
  return (RsItemKey){{((const RsDecision *)decision)->row}};
}

static void count_row(RsDecidedCounts *counts, const RsDecision *arrivals, guint n_arrivals) {
  gboolean moved = FALSE, retimed = FALSE;
  for (guint i = 0; i < n_arrivals; i++) {
    moved |= arrivals[i].moved;
    retimed |= arrivals[i].retimed;
  }
  counts->moved += (guint)moved;
  counts->retimed += (guint)retimed;
}

static void count_parts(RsTimetable *timetable) {
  for (guint first = 0, count = 0; first < timetable->parts->len; first += count) {
    const RsDecision *arrivals = rs_timetable_find_parts(
        timetable, RS_ARRAY_AT(timetable->parts, RsDecision, first)->row, &count);
    count_row(&timetable->decided, arrivals, count);
  }
}

static gboolean list_change(RsTimetable *timetable, const RsDecision *decision, GError **error) {
  guint kind = rs_counts_find_kind(&timetable->counts, decision->home);
  if (decision->removed) {
    timetable->counts.of_kind[kind].bookings--;
    timetable->decided.removed += !(decision->flags & (RS_BOOKING_EXTRA | RS_BOOKING_PERSON));
    return rs_array_append(timetable->gone, &decision->position, error);
  }
  if (!rs_decision_arrives(decision))
    return TRUE;
  const gboolean is_part = kind == RS_KIND_ROOMS && decision->flags & RS_BOOKING_PART;
  if (kind == RS_KIND_ROOMS && !is_part)
    count_row(&timetable->decided, decision, 1);
  return rs_array_append(timetable->gone, &decision->position, error) &&
         rs_array_append(timetable->arrivals, &(RsArrival){*decision}, error) &&
         (!is_part || rs_array_append(timetable->parts, decision, error));
}

static gboolean list_changes(RsTimetable *timetable, GError **error) {
  for (guint i = 0; i < timetable->decisions->len; i++)
    if (!list_change(timetable, RS_ARRAY_AT(timetable->decisions, RsDecision, i), error))
      return FALSE;
  timetable->counts.rows -= timetable->decided.removed;
  timetable->counts.checked -= timetable->decided.removed;
  /* The sort is stable, so those that start together stay by position. */
  if (!rs_resolve_array_sort(timetable->result, timetable->arrivals, key_arrival, error) ||
      !rs_resolve_array_sort(timetable->result, timetable->parts, key_by_row, error))
    return FALSE;
  count_parts(timetable);
  return TRUE;
}

static gboolean are_alike(const RsDecision *a, const RsDecision *b) {
  return a->room == b->room && a->time.from == b->time.from && a->time.to == b->time.to &&
         rs_decision_get_acceptance(a) == rs_decision_get_acceptance(b) && a->removed == b->removed;
}

/* Marks the rooms of the decisions that `others`, which may be NULL, do not have. */
static void mark_rooms(RsMarks *rooms, const RsArray *decisions, const RsArray *others) {
  for (guint i = 0, next = 0; i < decisions->len; i++) {
    const RsDecision *decision = RS_ARRAY_AT(decisions, RsDecision, i);
    const RsDecision *other = NULL;
    while (others && next < others->len &&
           (other = RS_ARRAY_AT(others, RsDecision, next))->position < decision->position)
      next++;
    if (other && other->position == decision->position && are_alike(decision, other))
      continue;
    rs_marks_set(rooms, decision->home);
    rs_marks_set(rooms, decision->room);
  }
}

static gboolean add_row(Revision *revision, const RsSlot *slot, GError **error) {
  RsBooking booking;
  revision->rows.is_unique |= !(slot->flags & RS_SLOT_PART);
  if (revision->rows.is_unique)
    return TRUE;
  if (!rs_result_read_booking(revision->reader, slot->position, &booking, error))
    return FALSE;
  rs_row_set_add(&revision->rows, &booking.row);
  return TRUE;
}

static gboolean add_member(gpointer data, const RsSlot *slot, GError **error) {
  Revision *revision = data;
  const RsTimetable *timetable = revision->after;
  if (slot->flags & RS_SLOT_ARRIVED && !revision->has_leader) {
    guint index =
        rs_timetable_find_arrival(timetable, rs_timetable_find_decision(timetable, slot->position));
    rs_timetable_get_arrival(timetable, index)->leads_a_group = revision->has_leader = TRUE;
  }
  RsMember member = {slot->position, revision->room.splices[RS_SPLICE_GROUPS].count};
  return add_row(revision, slot, error) &&
         rs_store_append(timetable->lists->members, &member, sizeof member, error);
}

static gboolean add_overlaps(gpointer data, guint64 overlaps, GError **error) {
  const Revision *revision = data;
  return rs_store_append(revision->after->lists->overlaps, &overlaps, sizeof overlaps, error);
}

static gboolean add_group(gpointer data, const RsGroup *group, GError **error) {
  Revision *revision = data;
  RsSweptRoom *room = &revision->room;
  room->splices[RS_SPLICE_GROUPS].count++;
  room->splices[RS_SPLICE_CONFLICTS].count += group->n_conflicts;
  room->accepted += group->accepted;
  room->caused += group->caused;
  revision->has_leader = FALSE;
  RsGroup stored;
  memcpy(&stored, group, sizeof stored);
  stored.digest = rs_row_set_take_digest(&revision->rows,
                                         rs_counts_find_kind(&revision->after->counts, room->room));
  room->may_repeat |= stored.digest != RS_NEVER_REPEATS;
  return rs_store_append(revision->after->lists->groups, &stored, sizeof stored, error);
}

static gint64 get_start(const RsTimetable *timetable, guint arrival) {
  return rs_timetable_get_arrival(timetable, arrival)->decision.time.from;
}

static void lower_anchor(const RsTimetable *timetable, guint index, guint64 position) {
  RsArrival *arrival = rs_timetable_get_arrival(timetable, index);
  arrival->anchor = MIN(arrival->anchor, position);
}

/* An arrival stands before the first booking that has stayed and starts later. Slots are not quite
 * in that order, so each lowers the anchor of the last arrival before it, and that one the rest. */
static gboolean anchor_arrivals(Revision *revision, guint64 room, guint64 end, GError **error) {
  const RsTimetable *timetable = revision->after;
  guint first = rs_timetable_count_arrivals(timetable, room, G_MININT64);
  guint count = rs_timetable_count_arrivals(timetable, room + 1, G_MININT64) - first;
  if (!count)
    return TRUE;
  for (guint i = 0; i < count; i++)
    rs_timetable_get_arrival(timetable, first + i)->anchor = end;
  RsSlots *slots = revision->slots;
  rs_slots_seek(slots, room, (RsPeriod){get_start(timetable, first), RS_FOREVER});
  guint earlier = 0;
  gint64 enough = RS_FOREVER;
  for (const RsSlot *slot; (slot = rs_slots_next(slots)) && slot->from <= enough;) {
    gint64 start = slot->from - rs_occupancy_get_margins(slots->occupancy, room, slot->flags).from;
    while (earlier < count && get_start(timetable, first + earlier) < start)
      earlier++;
    while (earlier && get_start(timetable, first + earlier - 1) >= start)
      earlier--;
    if (!earlier || slot->flags & RS_SLOT_ARRIVED)
      continue;
    lower_anchor(timetable, first + earlier - 1, slot->position);
    if (earlier == count)
      enough = MIN(enough, start + rs_occupancy_get_gap(slots->occupancy, room));
  }
  for (guint i = count - 1; i > 0; i--)
    lower_anchor(timetable, first + i - 1, rs_timetable_get_arrival(timetable, first + i)->anchor);
  return rs_slots_check(slots, error);
}

static gboolean sweep_room(Revision *revision, guint64 index, const RsRoom *in_file,
                           GError **error) {
  const RsSweptLists *lists = revision->after->lists;
  RsSweptRoom *room = &revision->room;
  *room = (RsSweptRoom){index, .overlaps_at = rs_store_get_count(lists->overlaps)};
  room->splices[RS_SPLICE_CONFLICTS].stored_at = rs_store_get_count(lists->members);
  room->splices[RS_SPLICE_GROUPS].stored_at = rs_store_get_count(lists->groups);
  guint64 pairs = rs_clashes_get_totals(revision->clashes)->pairs;
  if (!rs_clashes_visit(revision->clashes, index, RS_ALL_TIME, error))
    return FALSE;
  room->pairs = rs_clashes_get_totals(revision->clashes)->pairs - pairs;
  return anchor_arrivals(revision, index, in_file->first_position + in_file->n_bookings, error);
}

static void keep_room(Revision *revision, guint64 index) {
  const RsTimetable *before = revision->before;
  revision->room = *rs_timetable_find_swept(before, index);
  guint to = rs_timetable_count_arrivals(revision->after, index, G_MININT64);
  guint end = rs_timetable_count_arrivals(before, index + 1, G_MININT64);
  for (guint from = rs_timetable_count_arrivals(before, index, G_MININT64); from < end; from++) {
    const RsArrival *old = rs_timetable_get_arrival(before, from);
    RsArrival *arrival = rs_timetable_get_arrival(revision->after, to++);
    arrival->anchor = old->anchor;
    arrival->leads_a_group = old->leads_a_group;
  }
}

/* `total` is the length of the list. */
static void splice(RsSweptRoom *room, const RsSweptRoom *previous, RsSpliceKind kind, guint64 first,
                   guint64 count, guint64 *total) {
  room->splices[kind].first = first + rs_swept_room_get_shift(previous, kind);
  room->splices[kind].end_in_file = first + count;
  *total += room->splices[kind].count - count;
}

static gboolean add_room(RsTimetable *timetable, RsSweptRoom room, const RsRoom *in_file,
                         GError **error) {
  const RsSweptRoom *previous = rs_timetable_find_swept(timetable, room.room);
  RsKindCounts *own = &timetable->counts.of_kind[rs_key_get_kind(in_file->key)];
  splice(&room, previous, RS_SPLICE_CONFLICTS, in_file->first_conflict, in_file->n_conflicts,
         &own->bookings_in_conflict);
  splice(&room, previous, RS_SPLICE_GROUPS, in_file->first_group, in_file->n_groups, &own->groups);
  own->pairs += room.pairs - in_file->n_pairs;
  timetable->decided.accepted += room.accepted;
  timetable->decided.caused += room.caused;
  return rs_array_append(timetable->rooms, &room, error);
}

/* Lists only grow, so once they are mostly stale, new ones begin. */
static gboolean can_share_lists(const RsTimetable *before) {
  guint64 in_use = 0;
  for (guint i = 0; i < before->rooms->len; i++)
    in_use += RS_ARRAY_AT(before->rooms, RsSweptRoom, i)->splices[RS_SPLICE_CONFLICTS].count;
  return before->lists && rs_store_get_count(before->lists->members) <= 2 * in_use + STALE_SLACK;
}

static gboolean add_rooms(Revision *revision, GError **error) {
  RsTimetable *after = revision->after;
  const RsTimetable *before = revision->before;
  gboolean shares = can_share_lists(before);
  after->lists =
      shares ? g_atomic_rc_box_acquire(before->lists) : rs_swept_lists_new(after->result);
  const guint64 n_resources = rs_result_get_occupancy(after->result)->n_resources;
  g_auto(RsMarks) touched = rs_marks_new(n_resources);
  g_auto(RsMarks) changed = rs_marks_new(n_resources);
  mark_rooms(&touched, after->decisions, NULL);
  mark_rooms(&changed, after->decisions, shares ? before->decisions : NULL);
  mark_rooms(&changed, before->decisions, after->decisions);

  for (guint64 index = 0; (index = rs_marks_find(&touched, index)) != RS_NONE; index++) {
    RsRoom in_file;
    if (!rs_result_read_room(revision->reader, index, &in_file, error))
      return FALSE;
    if (!rs_marks_get(&changed, index))
      keep_room(revision, index);
    else if (!sweep_room(revision, index, &in_file, error))
      return FALSE;
    if (!add_room(after, revision->room, &in_file, error))
      return FALSE;
  }
  rs_counts_sum_kinds(&after->counts);
  return TRUE;
}

static gboolean may_repeat(const RsTimetable *timetable) {
  RsCounts in_file = rs_result_get_counts(timetable->result);
  gboolean any = in_file.distinct < in_file.groups;
  for (guint i = 0; i < timetable->rooms->len; i++)
    any |= RS_ARRAY_AT(timetable->rooms, RsSweptRoom, i)->may_repeat;
  return any;
}

/* The same rows may clash in rooms that no decision touches, so this takes all groups. */
static gboolean count_distinct(RsTimetable *timetable, GError **error) {
  RsCounts *counts = &timetable->counts;
  for (guint kind = 0; kind < RS_MAX_KINDS; kind++)
    counts->of_kind[kind].distinct = counts->of_kind[kind].groups;
  counts->distinct = counts->groups;
  timetable->decided.distinct_accepted = timetable->decided.accepted;
  if (!may_repeat(timetable))
    return TRUE;
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autoptr(RsDistinct) distinct = rs_distinct_new(rs_result_get_scratch(timetable->result));
  for (guint64 i = 0; i < timetable->counts.groups; i++) {
    RsGroup group = rs_view_group(reader, i);
    guint tag = 2 * rs_counts_find_kind(counts, group.room) + group.accepted;
    if (!rs_distinct_add(distinct, group.digest, (guint8)tag, error))
      return FALSE;
  }
  RsTuning tuning = rs_resolve_get_sort_tuning(timetable->result);
  if (!rs_view_reader_check(reader, error) || !rs_distinct_finish(distinct, &tuning, error))
    return FALSE;
  timetable->decided.distinct_accepted = 0;
  for (guint kind = 0; kind < RS_MAX_KINDS; kind++) {
    guint64 accepted = rs_distinct_count(distinct, (guint8)(2 * kind + 1));
    timetable->decided.distinct_accepted += accepted;
    counts->of_kind[kind].distinct = rs_distinct_count(distinct, (guint8)(2 * kind)) + accepted;
  }
  rs_counts_sum_kinds(counts);
  return TRUE;
}

RsTimetable *rs_timetable_revise(const RsTimetable *before, RsArray *decisions,
                                 const RsOverlay *overlay, GError **error) {
  RsResult *result = before->result;
  g_autoptr(RsTimetable) after = rs_timetable_new(result);
  if (!decisions->len)
    return g_steal_pointer(&after);
  rs_array_unref(after->decisions);
  after->decisions = rs_array_ref(decisions);
  after->counts = rs_result_get_counts(result);
  after->first_person = after->counts.bookings;
  if (!list_changes(after, error))
    return NULL;

  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  Revision revision = {before, after, .reader = reader};
  const RsOccupancy *occupancy = rs_result_get_occupancy(result);
  g_autoptr(RsSlots) slots = rs_slots_new(occupancy, overlay);
  g_autoptr(RsClashes) clashes =
      rs_clashes_new(result, occupancy, overlay, decisions,
                     &(RsClashListener){add_member, add_group, &revision, add_overlaps});
  revision.slots = slots;
  revision.clashes = clashes;
  gboolean revised = add_rooms(&revision, error) && count_distinct(after, error);
  rs_row_set_clear(&revision.rows);
  return revised ? g_steal_pointer(&after) : NULL;
}
