/* Why each booking is left. To tell whether its kind of rooms is overbooked, a few moments of each
 * are chosen, and one pass over the occupancy counts the bookings that run at them. */
#include "repair/plan/draft.h"
#include "repair/proposal-private.h"
#include "timetable/locate.h"

#define BYTES_PER_MOMENT 256
#define LEAST_MOMENTS 1024
#define MOMENTS_PER_BOOKING 32
#define MAX_ROOMS_ASKED 1024

typedef struct {
  guint64 kind;
  gint64 time;
  gint64 n_bookings; /* while they are counted: how many more than at the moment before */
  /* Only in the first of its kind. */
  guint64 n_rooms, capacity;
} Moment;

typedef struct {
  RsPlanDraft *draft;
  const RsOccupancy *occupancy;
  RsStoreReader *kinds; /* may be NULL */
  GArray *moments;      /* by kind and time */
  Moment sought;
} Tally;

static int compare_moments(gconstpointer a, gconstpointer b) {
  const Moment *first = a, *second = b;
  return first->kind != second->kind ? RS_COMPARE(first->kind, second->kind)
                                     : RS_COMPARE(first->time, second->time);
}

static Moment *get_moment(const Tally *tally, guint64 index) {
  return &g_array_index(tally->moments, Moment, index);
}

static gboolean moment_is_before(gpointer data, guint64 index) {
  const Tally *tally = data;
  return compare_moments(get_moment(tally, index), &tally->sought) < 0;
}

static guint64 find_moment(Tally *tally, guint64 kind, gint64 time, guint64 near) {
  tally->sought = (Moment){kind, time};
  return rs_locate(0, tally->moments->len, near, moment_is_before, tally);
}

static gboolean read_kind(const Tally *tally, guint64 room, guint64 *kind, GError **error) {
  *kind = 0;
  return !tally->kinds || rs_store_read_into(tally->kinds, room, kind, sizeof *kind, error);
}

static RsPeriod get_booked(const Tally *tally, const RsSlot *slot) {
  return rs_occupancy_narrow(tally->occupancy, slot->room, (RsPeriod){slot->from, slot->to},
                             slot->flags);
}

static void drop_repeats(GArray *moments) {
  g_array_sort(moments, compare_moments);
  Moment *all = (Moment *)moments->data;
  guint count = 0;
  for (guint i = 0; i < moments->len; i++)
    if (!count || compare_moments(&all[count - 1], &all[i]) != 0)
      all[count++] = all[i];
  g_array_set_size(moments, count);
}

static gboolean choose_moments(Tally *tally, RsStore *losers, GError **error) {
  const gsize most =
      MAX(rs_resolve_get_memory(tally->draft->review->result) / BYTES_PER_MOMENT, LEAST_MOMENTS);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(losers);
  g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Moment));
  const guint64 n_losers = rs_store_get_count(losers);
  for (guint64 i = 0, at = RS_NONE; i < n_losers && tally->moments->len < most / 2; i++) {
    RsSlot slot;
    Moment moment = {0};
    if (!rs_store_read_into(reader, i, &slot, sizeof slot, error) ||
        !rs_check_now_and_then(tally->draft->progress, i, error) ||
        (slot.room < tally->occupancy->n_rooms &&
         !read_kind(tally, slot.room, &moment.kind, error)))
      return FALSE;
    const RsPeriod booked = get_booked(tally, &slot);
    const gint64 unit = booked.to - booked.from >= RS_DAY ? RS_DAY : 15 * RS_MINUTE;
    const gint64 step = unit * ((booked.to - booked.from) / unit / MOMENTS_PER_BOOKING + 1);
    for (moment.time = booked.from; moment.time < booked.to; moment.time += step) {
      at = find_moment(tally, moment.kind, moment.time, at);
      if (at == tally->moments->len || compare_moments(get_moment(tally, at), &moment) != 0)
        g_array_append_val(fresh, moment);
    }
    if (fresh->len > tally->moments->len || i + 1 == n_losers) {
      drop_repeats(g_array_append_vals(tally->moments, fresh->data, fresh->len));
      g_array_set_size(fresh, 0);
    }
  }
  return TRUE;
}

static gboolean count_bookings(Tally *tally, GError **error) {
  g_autoptr(RsSlots) slots = rs_slots_new(tally->occupancy, &tally->draft->overlay);
  const guint64 n_moments = tally->moments->len;
  for (guint64 room = 0, kind = 0; n_moments && room < tally->occupancy->n_rooms; room++) {
    if (!rs_check_now_and_then(tally->draft->progress, room, error) ||
        !read_kind(tally, room, &kind, error))
      return FALSE;
    guint64 first = find_moment(tally, kind, G_MININT64, RS_NONE);
    if (first == n_moments || get_moment(tally, first)->kind != kind)
      continue;
    rs_slots_seek(slots, room, RS_ALL_TIME);
    get_moment(tally, first)->n_rooms++;
    get_moment(tally, first)->capacity += slots->capacity;
    for (const RsSlot *slot; (slot = rs_slots_next(slots));) {
      const RsPeriod booked = get_booked(tally, slot);
      first = find_moment(tally, kind, booked.from, MIN(first, n_moments - 1));
      guint64 end = find_moment(tally, kind, booked.to, MIN(first, n_moments - 1));
      if (slot->flags & RS_SLOT_UNCHECKED || first == end)
        continue;
      get_moment(tally, first)->n_bookings++;
      if (end < n_moments)
        get_moment(tally, end)->n_bookings--;
    }
  }
  for (guint64 i = 1; i < n_moments; i++)
    get_moment(tally, i)->n_bookings += get_moment(tally, i - 1)->n_bookings;
  return rs_slots_check(slots, error);
}

/* Of very many rooms, one is taken to. */
static gboolean fits_another_room(const Tally *tally, const RsSlot *slot) {
  RsPermit *permit = tally->draft->permit;
  if (!rs_permit_is_choosy(permit) || tally->occupancy->n_rooms > MAX_ROOMS_ASKED)
    return TRUE;
  const RsWish wish = rs_permit_read_wish(permit, slot->position);
  for (guint64 room = 0; room < tally->occupancy->n_rooms; room++)
    if (room != slot->room && rs_permit_admits(permit, &wish, room))
      return TRUE;
  return FALSE;
}

static void blame_rooms(Tally *tally, const RsSlot *slot, guint64 kind, RsUnresolved *left) {
  const guint64 head = find_moment(tally, kind, G_MININT64, RS_NONE);
  const Moment none = {0};
  const Moment *rooms = head < tally->moments->len && get_moment(tally, head)->kind == kind
                            ? get_moment(tally, head)
                            : &none;
  if (rooms->n_rooms == 1 || !fits_another_room(tally, slot)) {
    left->reason = RS_LEFT_NO_ROOM_FITS;
    return;
  }
  const RsPeriod booked = get_booked(tally, slot);
  const guint64 first = find_moment(tally, kind, booked.from, RS_NONE);
  const guint64 end = find_moment(tally, kind, booked.to, first);
  for (guint64 i = first; i < end; i += (end - first) / (2 * (guint64)MOMENTS_PER_BOOKING) + 1) {
    const Moment *moment = get_moment(tally, i);
    if ((guint64)moment->n_bookings > MAX(rooms->capacity, left->n_bookings))
      *left = (RsUnresolved){left->position, RS_LEFT_OVERBOOKED, moment->time,
                             (guint64)moment->n_bookings, rooms->capacity};
  }
}

static gboolean explain(Tally *tally, const RsSlot *slot, RsStanding standing, guint flags,
                        RsUnresolved *left, GError **error) {
  RsPlanDraft *draft = tally->draft;
  guint64 kind = 0;
  *left = (RsUnresolved){slot->position, flags & RS_BOOKING_MEETING ? RS_LEFT_NO_ROOM_FOR_SERIES
                                                                    : RS_LEFT_NO_ROOM_FREE};
  if (flags & RS_BOOKING_PERSON)
    left->reason = RS_LEFT_PERSON;
  else if (rs_plan_draft_is_decided(draft, slot->position))
    left->reason = RS_LEFT_DECIDED;
  else if (standing.is_locked)
    left->reason = standing.lock;
  else if (flags & RS_BOOKING_PART && !rs_permit_can_rewrite(draft->permit, slot->position))
    left->reason = RS_LEFT_FIXED;
  else if (read_kind(tally, slot->room, &kind, error))
    blame_rooms(tally, slot, kind, left);
  else
    return FALSE;
  return TRUE;
}

gboolean rs_plan_draft_explain(RsPlanDraft *draft, RsStore *losers, RsProposal *proposal,
                               GError **error) {
  g_autoptr(RsStoreReader) kinds = draft->kinds ? rs_store_reader_new(draft->kinds) : NULL;
  g_autoptr(GArray) moments = g_array_new(FALSE, FALSE, sizeof(Moment));
  Tally tally = {draft, draft->review->occupancy, kinds, moments};
  if (!choose_moments(&tally, losers, error) || !count_bookings(&tally, error))
    return FALSE;
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(losers);
  g_autoptr(GHashTable) listed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint64 i = 0, room = 0; i < rs_store_get_count(losers); i++) {
    RsSlot slot;
    RsUnresolved left;
    if (!rs_store_read_into(reader, i, &slot, sizeof slot, error) ||
        !rs_check_now_and_then(draft->progress, i, error))
      return FALSE;
    if (slot.room != room && g_hash_table_size(listed))
      g_hash_table_remove_all(listed);
    room = slot.room;
    const RsBooking booking = rs_finder_fetch(draft->review->finder, slot.position, NULL);
    const RsRowId row = rs_row_get_id(&booking.row);
    if (booking.flags & RS_BOOKING_MEETING &&
        !g_hash_table_add(listed, g_memdup2(&row, sizeof row)))
      continue;
    if (!explain(&tally, &slot, rs_permit_judge(draft->permit, &booking, room), booking.flags,
                 &left, error) ||
        !rs_store_append(proposal->unresolved, &left, sizeof left, error))
      return FALSE;
    ++*(left.reason == RS_LEFT_PERSON ? &proposal->counts.people : &proposal->counts.unresolved);
    proposal->may_gain |= !draft->options->reshuffle && (left.reason == RS_LEFT_NO_ROOM_FREE ||
                                                         left.reason == RS_LEFT_OVERBOOKED ||
                                                         left.reason == RS_LEFT_NO_ROOM_FOR_SERIES);
  }
  return rs_permit_check(draft->permit, error);
}
