/* A booking that is not where it was has strayed. The decisions about it, one after the other, make
 * a trail of the places where it may be now. Those up to the last place at which it is found are
 * done, and the later ones apply to it there. */
#include "timetable/ledger/matching.h"

#include "timetable/marks.h"
#include "timetable/period.h"

#include <xxhash.h>

static RsPeriod get_booked(const RsSavedDecision *saved) {
  return (RsPeriod){saved->times.start, saved->times.end};
}

guint64 rs_saved_decision_locate(const RsSavedDecision *saved, RsFinder *finder, guint32 *n_gone) {
  const RsIdentity *then = &saved->identity;
  const gboolean accepts = saved->decision.action == RS_ACTION_ACCEPT;
  guint64 home = rs_finder_find_room(finder, saved->room);
  if (then->n_alike) {
    RsAlike alike = rs_finder_find_alike(finder, home, get_booked(saved), then);
    *n_gone = (guint32)MIN(then->n_alike - MIN(then->n_alike, alike.count), G_MAXUINT32);
    /* All that are alike were accepted together, so it does not matter which is which. */
    return accepts ? alike.nth : alike.same;
  }
  /* Version 1 knew a booking only by every cell of its row. */
  RsIdentity now = *then;
  guint64 position =
      home == RS_NONE ? RS_NONE : rs_finder_find_copy(finder, home, saved->times.start, &now);
  return position != RS_NONE && (accepts || now.copies >= then->copies) &&
                 rs_finder_fetch(finder, position, NULL).end == saved->times.end
             ? position
             : RS_NONE;
}

/* Rows that have come to differ are still one booking if they name it. */
static gboolean is_duplicate(RsFinder *finder, const RsDecision *decision) {
  RsIdentity now = rs_finder_identify(finder, decision->position);
  return (now.digest.high && now.nth > 1 && !(decision->flags & RS_BOOKING_PART)) ||
         rs_finder_identify_copy(finder, decision->position).copy > 1;
}

static gboolean can_apply(RsLedger *ledger, const RsDecision *decision) {
  if (decision->action == RS_ACTION_ACCEPT)
    return TRUE;
  if (decision->action == RS_ACTION_REMOVE)
    return is_duplicate(ledger->finder, decision);
  gint64 least = decision->action == RS_ACTION_RETIME && decision->flags & RS_BOOKING_WHOLE_DAYS
                     ? rs_period_get_gap(ledger->result, decision->room, 0)
                     : 0;
  return rs_decision_can_change(decision) && decision->room != RS_NONE &&
         decision->time.to - decision->time.from > least &&
         rs_finder_check_change(ledger->finder, decision->position, decision->room, decision->time,
                                NULL);
}

/* `wanted` has the action, and the room or the time that it needs. */
static void apply_at(RsLedger *ledger, RsLedgerEntry *entry, RsDecision wanted, guint64 position) {
  guint64 home = 0;
  RsBooking booking = rs_finder_fetch(ledger->finder, position, &home);
  RsDecision decision = rs_decision_none(position, home, &booking);
  decision.action = wanted.action;
  decision.step = wanted.step;
  decision.note = wanted.note;
  if (wanted.action == RS_ACTION_MOVE)
    decision.room = wanted.room;
  else if (wanted.action == RS_ACTION_RETIME)
    decision.time = wanted.time;
  if (can_apply(ledger, &decision)) {
    entry->decision = decision;
    entry->own_state = RS_DECISION_APPLIED;
  }
}

RsLedgerEntry rs_ledger_match(RsLedger *ledger, guint file, const RsSavedDecision *saved) {
  RsLedgerEntry entry = {saved->decision, .own_state = RS_DECISION_OUT_OF_DATE};
  entry.decision.position = RS_NONE;
  if (entry.decision.action == RS_ACTION_MOVE)
    entry.decision.room = rs_finder_find_room(ledger->finder, saved->new_room);
  guint64 position = rs_saved_decision_locate(saved, ledger->finder, &entry.n_gone);
  entry.is_stray = position == RS_NONE && entry.n_gone;
  if (position != RS_NONE &&
      ledger->file_of[rs_finder_fetch(ledger->finder, position, NULL).row.file] == file)
    apply_at(ledger, &entry, entry.decision, position);
  return entry;
}

/* Following the strays */

typedef struct {
  const RsStep *step;
  guint index;    /* of its entry */
  guint64 origin; /* the same for all that were alike */
  guint64 member; /* which of those it was */
  guint order;
  guint64 who;
  /* Where the booking is once this decision is carried out, and how many like it are found there.
   * A removal leaves those that are at its origin. */
  guint64 room;
  RsPeriod time;
  guint64 n_found, found;
} Stop;

static RsLedgerEntry *get_entry(const Stop *stop) {
  return rs_step_get_entry(stop->step, stop->index);
}

static Stop make_stop(RsLedger *ledger, const RsStep *step, guint index,
                      const RsSavedDecision *saved, guint order) {
  const RsIdentity *identity = &saved->identity;
  g_autofree char *key = rs_room_name_get_key(saved->room);
  const guint64 origin[] = {step->file, identity->digest.high, (guint64)saved->times.start,
                            (guint64)saved->times.end, XXH3_64bits(key, strlen(key))};
  return (Stop){step,
                index,
                XXH3_64bits(origin, sizeof origin),
                identity->n_alike > 1 ? identity->digest.low + identity->copy : 0,
                order,
                identity->digest.high,
                rs_finder_find_room(ledger->finder, saved->room),
                get_booked(saved)};
}

static gboolean list_stops(RsLedger *ledger, const RsStep *step, RsArray *stops, GError **error) {
  for (guint i = 0; step->entries && i < step->entries->len; i++) {
    RsLedgerEntry *entry = rs_step_get_entry(step, i);
    guint64 offset = entry->offset;
    RsSavedDecision saved = {0};
    if (!entry->is_stray)
      continue;
    if (!rs_ledger_read_decision(ledger, step->file, &offset, &saved, error))
      return FALSE;
    entry->own_state = RS_DECISION_OUT_OF_DATE;
    entry->is_in_place = FALSE;
    entry->decision.position = RS_NONE;
    Stop stop = make_stop(ledger, step, i, &saved, stops->len);
    if (!rs_array_append(stops, &stop, error))
      return FALSE;
  }
  return TRUE;
}

static RsItemKey key_by_trail(gconstpointer item) {
  const Stop *stop = item;
  return (RsItemKey){{stop->origin, stop->member, stop->order}};
}

static RsItemKey key_by_place(gconstpointer item) {
  const Stop *stop = item;
  return (RsItemKey){{stop->room, rs_item_key_of_time(stop->time.from)}};
}

static gboolean share_trail(const Stop *a, const Stop *b) {
  return a->origin == b->origin && a->member == b->member;
}

static void lay_trails(RsArray *stops) {
  for (guint i = 0; i < stops->len; i++) {
    Stop *stop = RS_ARRAY_AT(stops, Stop, i);
    const RsDecision *decision = &get_entry(stop)->decision;
    if (i && share_trail(stop - 1, stop) && decision->action != RS_ACTION_REMOVE) {
      stop->room = stop[-1].room;
      stop->time = stop[-1].time;
    }
    if (decision->action == RS_ACTION_MOVE)
      stop->room = decision->room;
    else if (decision->action == RS_ACTION_RETIME)
      stop->time = decision->time;
  }
}

/* In the order of the result, which is slow to read in any other. */
static gboolean visit_stops(RsLedger *ledger, RsArray *stops, RsProgress *progress,
                            GError **error) {
  if (!rs_resolve_array_sort(ledger->result, stops, key_by_place, error))
    return FALSE;
  for (guint i = 0; i < stops->len; i++) {
    Stop *stop = RS_ARRAY_AT(stops, Stop, i);
    if (!rs_check_now_and_then(progress, i, error))
      return FALSE;
    if (get_entry(stop)->decision.action == RS_ACTION_ACCEPT)
      continue;
    RsAlike alike =
        rs_finder_find_alike(ledger->finder, stop->room, stop->time, &(RsIdentity){{stop->who}});
    stop->n_found = alike.count;
    stop->found = alike.first;
  }
  return rs_resolve_array_sort(ledger->result, stops, key_by_trail, error);
}

static void mark_done(const Stop *stop, guint64 position) {
  get_entry(stop)->own_state = RS_DECISION_DONE;
  get_entry(stop)->decision.position = position;
}

/* Returns whether the booking has been found. */
static gboolean follow_trail(RsLedger *ledger, const Stop *first, const Stop *end) {
  const Stop *last = NULL;
  for (const Stop *stop = first; stop < end; stop++)
    if (stop->n_found && get_entry(stop)->decision.action != RS_ACTION_REMOVE)
      last = stop;
  if (!last)
    return FALSE;
  get_entry(last)->is_in_place = last->n_found == 1;
  for (const Stop *stop = first; stop < end; stop++) {
    if (get_entry(stop)->decision.action == RS_ACTION_REMOVE)
      continue;
    if (stop <= last)
      mark_done(stop, last->found);
    else if (last->n_found == 1 && last->who)
      apply_at(ledger, get_entry(stop), get_entry(stop)->decision, last->found);
  }
  return TRUE;
}

/* Of bookings that were alike. As many removals are done as have gone without a trace, provided
 * that one is left somewhere. */
static void follow_alike(RsLedger *ledger, const Stop *first, const Stop *end) {
  guint64 n_explained = 0;
  for (const Stop *trail = first, *next = first; trail < end; trail = next) {
    while (next < end && share_trail(trail, next))
      next++;
    n_explained += follow_trail(ledger, trail, next) ? 1 : 0;
  }
  const gboolean any_moved = n_explained > 0;
  for (const Stop *stop = first; stop < end; stop++)
    if (get_entry(stop)->decision.action == RS_ACTION_REMOVE && (stop->n_found || any_moved) &&
        n_explained++ < get_entry(stop)->n_gone)
      mark_done(stop, stop->found);
}

static gboolean follow_strays(RsLedger *ledger, RsProgress *progress, GError **error) {
  g_autoptr(RsArray) stops = rs_resolve_array_new(ledger->result, sizeof(Stop));
  for (guint i = 0; i < ledger->steps->len; i++)
    if (!list_stops(ledger, rs_ledger_get_step(ledger, i), stops, error))
      return FALSE;
  if (!rs_resolve_array_sort(ledger->result, stops, key_by_trail, error))
    return FALSE;
  lay_trails(stops);
  if (!visit_stops(ledger, stops, progress, error))
    return FALSE;
  for (guint first = 0, end = 0; first < stops->len; first = end) {
    const Stop *alike = RS_ARRAY_AT(stops, Stop, first);
    while (end < stops->len && RS_ARRAY_AT(stops, Stop, end)->origin == alike->origin)
      end++;
    follow_alike(ledger, alike, alike + (end - first));
  }
  return rs_finder_check(ledger->finder, error);
}

/* A booking that a later change has put where it is needs no earlier one: it was moved away and
 * back, or it has taken the place of one that looks the same. `placed` has their positions. */
static void settle_step(RsStep *step, RsMarks *placed) {
  memset(step->counts, 0, sizeof step->counts);
  for (guint i = 0; i < step->entries->len; i++)
    if (rs_step_get_entry(step, i)->is_in_place)
      rs_marks_set(placed, rs_step_get_entry(step, i)->decision.position);
  for (guint i = 0; i < step->entries->len; i++) {
    RsLedgerEntry *entry = rs_step_get_entry(step, i);
    gboolean applies = entry->own_state == RS_DECISION_APPLIED;
    entry->state = applies && rs_marks_get(placed, entry->decision.position) ? RS_DECISION_DONE
                                                                             : entry->own_state;
    step->counts[entry->state] += entry->offset ? 1 : 0;
  }
}

gboolean rs_ledger_settle(RsLedger *ledger, RsProgress *progress, GError **error) {
  if (ledger->strays_changed && !follow_strays(ledger, progress, error))
    return FALSE;
  ledger->strays_changed = FALSE;
  g_auto(RsMarks) placed = rs_marks_new(rs_result_get_occupancy(ledger->result)->n_bookings);
  for (guint i = ledger->steps->len; i-- > 0;)
    if (rs_ledger_get_step(ledger, i)->entries)
      settle_step(rs_ledger_get_step(ledger, i), &placed);
  return TRUE;
}
