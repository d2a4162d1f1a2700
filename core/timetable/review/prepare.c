/* How one booking stands, and from what a user asks for it to the decisions that are saved, or the
 * reason why there are none. */
#include "base/error.h"
#include "check/distinct.h"
#include "table/values/undated.h"
#include "timetable/locate.h"
#include "timetable/review/review-private.h"

#include <glib/gi18n-lib.h>

RsDecision rs_review_look_up(RsReview *review, guint64 position) {
  const RsDecision *found = rs_decision_table_find(review->decided, position);
  if (found)
    return *found;
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(review->finder, position, &room);
  return rs_decision_none(position, room, &booking);
}

static gboolean is_removed(const RsReview *review, guint64 position) {
  const RsDecision *found = rs_decision_table_find(review->decided, position);
  return found && found->removed;
}

guint64 rs_review_choose_copy(RsReview *review, guint64 position) {
  if (is_removed(review, position))
    return RS_NONE;
  RsIdentity identity = rs_finder_identify_copy(review->finder, position);
  if (identity.copy > 1)
    return position;
  guint64 room = 0;
  gint64 start = rs_finder_fetch(review->finder, position, &room).start;
  for (identity.copy = identity.copies; identity.copy > 1; identity.copy--) {
    guint64 other = rs_finder_find_copy(review->finder, room, start, &identity);
    if (!is_removed(review, other))
      return other;
  }
  return RS_NONE;
}

gboolean rs_review_get_decision(RsReview *review, guint64 position, RsDecision *decision,
                                GError **error) {
  RS_LOCKED(&review->lock);
  *decision = rs_review_look_up(review, position);
  return rs_finder_check(review->finder, error);
}

static gboolean accept_group(RsViewReader *reader, const RsGroup *group, RsArray *decisions,
                             GError **error) {
  for (guint64 i = 0; i < group->n_conflicts; i++) {
    RsDecision member = {RS_ACTION_ACCEPT,
                         rs_view_conflict_position(reader, group->first_conflict + i)};
    if (!rs_array_append(decisions, &member, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_acceptance(RsReview *review, const RsDecision *decision, RsArray *decisions,
                               GError **error) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(review->timetable);
  RsDecision now = rs_review_look_up(review, decision->position);
  RsRoom room = rs_view_room(reader, now.room);
  guint64 near = rs_locate_guess_conflict(&room, now.position);
  guint64 conflict =
      now.removed ? RS_NONE : rs_locate_conflict_at(reader, &room, now.position, &near);
  if (conflict == RS_NONE)
    return rs_view_reader_check(reader, error) &&
           rs_fail(error, RS_ERROR_OPTION, _("There is no overlap left to accept here."));
  guint64 index = rs_view_conflict(reader, conflict).group;
  RsGroup meant = rs_view_group(reader, index);
  gboolean repeats = meant.digest != RS_NEVER_REPEATS;
  guint64 end = repeats ? rs_view_get_counts(reader).groups : index + 1;
  for (guint64 i = repeats ? 0 : index; i < end; i++) {
    RsGroup group = rs_view_group(reader, i);
    if (group.digest == meant.digest && !accept_group(reader, &group, decisions, error))
      return FALSE;
  }
  return rs_view_reader_check(reader, error);
}

static gboolean add_removal(RsReview *review, const RsDecision *decision, RsArray *decisions,
                            GError **error) {
  RsDecision removal = {RS_ACTION_REMOVE, rs_review_choose_copy(review, decision->position)};
  if (removal.position == RS_NONE)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Only a duplicate can be removed, and no other row is the same as this one."));
  return rs_array_append(decisions, &removal, error);
}

static gboolean are_equal(RsPeriod a, RsPeriod b) {
  return a.from == b.from && a.to == b.to;
}

static RsPeriod subtract(RsPeriod a, RsPeriod b) {
  return (RsPeriod){a.from - b.from, a.to - b.to};
}

/* Of RsDecision, as they stand: all bookings of its row. */
static GArray *list_row(RsReview *review, const RsDecision *booking, GError **error) {
  const GArray *siblings =
      booking->flags & RS_BOOKING_PART
          ? rs_siblings_list(review->ledger->siblings, booking->position, error)
          : NULL;
  if (!siblings && booking->flags & RS_BOOKING_PART)
    return NULL;
  GArray *row = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  if (!siblings)
    return g_array_append_vals(row, booking, 1);
  for (guint i = 0; i < siblings->len; i++) {
    const RsDecision *sibling = &g_array_index(siblings, RsDecision, i);
    const RsDecision *decided = rs_decision_table_find(review->decided, sibling->position);
    g_array_append_vals(row, decided ? decided : sibling, 1);
  }
  return row;
}

/* A meeting takes all of its rooms to a new time. `since` is the earliest start that is meant. */
static gboolean goes_along(const RsDecision *asked, const RsDecision *own, const RsDecision *other,
                           gint64 since, RsRowClock clock) {
  if (asked->is_alone ? other->booked.from != own->booked.from : other->time.from < since)
    return FALSE;
  return asked->action == RS_ACTION_MOVE
             ? other->home == own->home && other->room == own->room
             : are_equal(rs_row_clock_measure(clock, other->booked, other->time),
                         rs_row_clock_measure(clock, own->booked, own->time));
}

GArray *rs_review_list_going_along(RsReview *review, const RsDecision *asked, const RsDecision *own,
                                   GError **error) {
  const gint32 offset = rs_finder_fetch(review->finder, own->position, NULL).start_offset;
  const gint64 since = asked->has_first_day && !rs_time_is_undated(own->time.from)
                           ? MIN(own->time.from, asked->first_day * RS_DAY - offset)
                           : G_MININT64;
  GArray *row = list_row(review, own, error);
  const RsRowClock clock = asked->action == RS_ACTION_MOVE
                               ? (RsRowClock){0}
                               : rs_finder_get_clock(review->finder, own->position);
  guint count = 0;
  for (guint i = 0; row && i < row->len; i++)
    if (goes_along(asked, own, &g_array_index(row, RsDecision, i), since, clock))
      g_array_index(row, RsDecision, count++) = g_array_index(row, RsDecision, i);
  return row ? g_array_set_size(row, count) : NULL;
}

static gboolean add_change(RsReview *review, const RsDecision *asked, RsArray *decisions,
                           GError **error) {
  const RsDecision own = rs_review_look_up(review, asked->position);
  const gboolean moves = asked->action == RS_ACTION_MOVE;
  if (own.removed)
    return rs_fail(error, RS_ERROR_OPTION, _("This booking has been removed."));
  if (own.flags & RS_BOOKING_FIXED)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("An entry of a grid stays where it is. Change the other booking, or accept "
                     "the overlap."));
  if (!moves && asked->time.to <= asked->time.from)
    return rs_fail(error, RS_ERROR_OPTION, _("The end must be after the start."));
  if (moves ? asked->room == own.room : are_equal(asked->time, own.time))
    return TRUE;
  g_autoptr(GArray) row = rs_review_list_going_along(review, asked, &own, error);
  const RsRowClock clock =
      moves ? (RsRowClock){0} : rs_finder_get_clock(review->finder, own.position);
  const RsPeriod shift = moves ? (RsPeriod){0}
                         : asked->is_on_the_clock
                             ? subtract(asked->time, own.time)
                             : rs_row_clock_measure(clock, own.time, asked->time);
  const RsPeriod time =
      moves || asked->is_on_the_clock ? rs_row_clock_shift(clock, own.time, shift) : asked->time;
  for (guint i = 0; row && i < row->len; i++) {
    const RsDecision *other = &g_array_index(row, RsDecision, i);
    const RsDecision change = {
        asked->action, other->position, moves ? asked->room : other->room,
        are_equal(other->time, own.time) ? time : rs_row_clock_shift(clock, other->time, shift)};
    if (!rs_array_append(decisions, &change, error))
      return FALSE;
  }
  /* A saved decision must also hold by itself, as the others may be withdrawn. */
  return row && rs_finder_check_change(review->finder, own.position, moves ? asked->room : own.home,
                                       moves ? own.booked : time, error);
}

/* With what has been decided about that row before. `changes` are by position. */
static gboolean check_row(RsReview *review, const RsDecision *booking, const RsArray *changes,
                          GError **error) {
  g_autoptr(GArray) row = list_row(review, booking, error);
  for (guint i = 0; row && i < row->len; i++) {
    RsDecision *each = &g_array_index(row, RsDecision, i);
    const RsDecision *change = rs_decisions_find(changes, each->position);
    each->room = change ? change->room : each->room;
    each->time = change ? change->time : each->time;
  }
  return row &&
         rs_finder_check_changes(review->finder, (const RsDecision *)row->data, row->len, error);
}

static gboolean add_changes(RsReview *review, const RsDecision *asked, guint n_asked,
                            RsArray *decisions, GError **error) {
  for (guint i = 0; i < n_asked; i++)
    if (!add_change(review, &asked[i], decisions, error))
      return FALSE;
  if (!rs_resolve_array_sort(review->result, decisions, rs_decision_key_by_position, error))
    return FALSE;
  RsRowId checked = 0;
  for (guint i = 0; decisions->len && i < n_asked; i++) {
    const RsDecision own = rs_review_look_up(review, asked[i].position);
    if (own.row != checked && !check_row(review, &own, decisions, error))
      return FALSE;
    checked = own.row;
  }
  return TRUE;
}

RsArray *rs_review_prepare(RsReview *review, const RsDecision *decision, guint n_decisions,
                           GError **error) {
  RsCounts counts = rs_result_get_counts(review->result);
  gboolean accepts = decision->action == RS_ACTION_ACCEPT;
  g_assert(decision->position < review->occupancy->n_bookings);
  g_assert(decision->action == RS_ACTION_MOVE ? decision->room < counts.rooms
                                              : decision->action != RS_ACTION_NONE);
  g_autoptr(RsArray) decisions = rs_resolve_array_new(review->result, sizeof(RsDecision));
  g_autoptr(GError) refusal = NULL;
  if (accepts)
    add_acceptance(review, decision, decisions, &refusal);
  else if (decision->position >= counts.bookings)
    rs_fail(&refusal, RS_ERROR_OPTION,
            _("Only the booking itself can be changed, not one of those whom it takes."));
  else if (decision->action == RS_ACTION_REMOVE)
    add_removal(review, decision, decisions, &refusal);
  else
    add_changes(review, decision, n_decisions, decisions, &refusal);
  /* A read that failed may be the true cause of a refusal. */
  if (!rs_finder_check(review->finder, error))
    return NULL;
  return rs_error_pass_on(&refusal, error) ? g_steal_pointer(&decisions) : NULL;
}
