#include "timetable/clashes.h"

#include "timetable/common.h"

struct RsClashes {
  const RsArray *decisions;
  RsClashListener listener;
  RsSlots *slots;
  RsSweep *sweep;

  RsGroup open; /* if it has bookings */
  guint64 accepted_in;
};

/* Zeroed whole, since its padding may be stored too. */
static void begin_clash(RsClashes *clashes, guint64 room, guint64 first_conflict) {
  memset(&clashes->open, 0, sizeof clashes->open);
  clashes->open.room = room;
  clashes->open.first_conflict = first_conflict;
}

static gboolean close_clash(RsClashes *clashes, GError **error) {
  RsGroup *clash = &clashes->open;
  clash->accepted = clashes->accepted_in != RS_NONE;
  gboolean told = !clash->n_conflicts || !clashes->listener.clash ||
                  clashes->listener.clash(clashes->listener.data, clash, error);
  begin_clash(clashes, clash->room, clash->first_conflict + clash->n_conflicts);
  return told;
}

static guint64 get_acceptance(const RsClashes *clashes, guint64 position) {
  const RsDecision *decision = rs_decisions_find(clashes->decisions, position);
  return decision ? rs_decision_get_acceptance(decision) : RS_NONE;
}

/* A conflict is accepted if one step accepted all of its bookings, so not once another joins. */
static gboolean admit(gpointer data, const RsSweepItem *item, gboolean starts_group,
                      GError **error) {
  RsClashes *clashes = data;
  RsGroup *clash = &clashes->open;
  RsSlot slot = {item->start, item->end, item->position >> RS_SLOT_FLAG_BITS, clash->room,
                 item->position % (1 << RS_SLOT_FLAG_BITS)};
  RsPeriod time = rs_occupancy_narrow(clashes->slots->occupancy, slot.room,
                                      (RsPeriod){slot.from, slot.to}, slot.flags);
  if (starts_group) {
    if (!close_clash(clashes, error))
      return FALSE;
    clash->start = clash->end = time.from;
    clashes->accepted_in = get_acceptance(clashes, slot.position);
  } else if (clashes->accepted_in != RS_NONE &&
             clashes->accepted_in != get_acceptance(clashes, slot.position)) {
    clashes->accepted_in = RS_NONE;
  }
  clash->start = MIN(clash->start, time.from);
  clash->end = MAX(clash->end, time.to);
  clash->caused |= (slot.flags & RS_SLOT_ARRIVED) != 0;
  clash->n_conflicts++;
  return !clashes->listener.member ||
         clashes->listener.member(clashes->listener.data, &slot, error);
}

static gboolean count(gpointer data, guint64 overlaps, GError **error) {
  const RsClashes *clashes = data;
  return clashes->listener.count(clashes->listener.data, overlaps, error);
}

RsClashes *rs_clashes_new(RsResult *result, const RsOccupancy *occupancy, const RsOverlay *overlay,
                          const RsArray *decisions, const RsClashListener *listener) {
  RsClashes *clashes = g_new0(RsClashes, 1);
  clashes->decisions = decisions;
  clashes->listener = *listener;
  clashes->slots = rs_slots_new(occupancy, overlay);
  clashes->sweep =
      rs_sweep_new(&(RsSweepListener){admit, listener->count ? count : NULL, clashes}, 0,
                   rs_result_get_scratch(result), rs_resolve_get_memory(result) / 16);
  return clashes;
}

void rs_clashes_free(RsClashes *clashes) {
  rs_sweep_free(clashes->sweep);
  rs_slots_free(clashes->slots);
  g_free(clashes);
}

gboolean rs_clashes_visit(RsClashes *clashes, guint64 room, RsPeriod period, GError **error) {
  rs_slots_seek(clashes->slots, room, period);
  rs_sweep_begin_room(clashes->sweep, clashes->slots->capacity);
  begin_clash(clashes, room, 0);
  for (const RsSlot *slot; (slot = rs_slots_next(clashes->slots));) {
    RsSweepItem item = {slot->from, slot->to, FALSE,
                        slot->position << RS_SLOT_FLAG_BITS | slot->flags};
    if (!(slot->flags & RS_SLOT_UNCHECKED) && !rs_sweep_add(clashes->sweep, &item, error))
      return FALSE;
  }
  return rs_slots_check(clashes->slots, error) && rs_sweep_end_room(clashes->sweep, error) &&
         close_clash(clashes, error);
}

const RsSweepTotals *rs_clashes_get_totals(const RsClashes *clashes) {
  return rs_sweep_get_totals(clashes->sweep);
}
