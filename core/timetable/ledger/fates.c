#include "timetable/ledger/fates.h"

typedef struct {
  const RsEffect *effect;
  guint64 step;
} Turn;

static int compare_turns(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const Turn *)a)->effect->position, ((const Turn *)b)->effect->position);
}

/* By booking, and then by step, since the sort is stable. */
static GArray *list_turns(const RsLedger *ledger) {
  GArray *turns = g_array_sized_new(FALSE, FALSE, sizeof(Turn), (guint)ledger->n_effects);
  for (guint step = 0; step < ledger->steps->len; step++) {
    const GArray *effects = rs_ledger_get_step(ledger, step)->effects;
    for (guint i = 0; effects && i < effects->len; i++)
      g_array_append_vals(turns, &(Turn){&g_array_index(effects, RsEffect, i), step}, 1);
  }
  g_array_sort(turns, compare_turns);
  return turns;
}

static void apply(RsFate *fate, const Turn *turn) {
  const RsEffect *effect = turn->effect;
  fate->step = turn->step;
  fate->accepted_in = effect->action == RS_ACTION_ACCEPT ? turn->step : RS_NONE;
  if (effect->action == RS_ACTION_MOVE) {
    fate->room = effect->room;
    fate->moved = fate->room != fate->home;
  } else if (effect->action == RS_ACTION_RETIME) {
    fate->time = effect->time;
    fate->retimed = fate->time.from != effect->booked.from || fate->time.to != effect->booked.to;
  }
  fate->removed |= effect->action == RS_ACTION_REMOVE;
}

static void fold(const RsLedger *ledger, GArray *list) {
  g_autoptr(GArray) turns = list_turns(ledger);
  for (guint i = 0; i < turns->len; i++) {
    const Turn *turn = &g_array_index(turns, Turn, i);
    const RsEffect *effect = turn->effect;
    if (i == 0 || compare_turns(turn - 1, turn) != 0) {
      RsFate fate = {effect->position, effect->home, effect->home, effect->booked,
                     .flags = effect->flags};
      g_array_append_val(list, fate);
    }
    apply(&g_array_index(list, RsFate, list->len - 1), turn);
  }
}

static int compare_slots(gconstpointer a, gconstpointer b) {
  const RsSlot *first = a;
  const RsSlot *second = b;
  return first->room != second->room ? RS_COMPARE(first->room, second->room)
                                     : RS_COMPARE(first->from, second->from);
}

static gboolean lay_over(RsFates *fates, const RsOccupancy *occupancy, GError **error) {
  g_autoptr(GArray) arrivals = g_array_new(FALSE, TRUE, sizeof(RsSlot));
  for (guint i = 0; i < fates->list->len; i++) {
    const RsFate *fate = &g_array_index(fates->list, RsFate, i);
    if (!fate->moved && !fate->retimed && !fate->removed)
      continue;
    rs_marks_set(&fates->overlay.gone, fate->position);
    if (fate->removed) {
      fates->removed += !(fate->flags & RS_BOOKING_EXTRA);
      continue;
    }
    fates->moved += fate->moved;
    fates->retimed += fate->retimed;
    guint flags = rs_slot_flags_of(fate->flags) | RS_SLOT_ARRIVED;
    RsPeriod period = rs_fate_get_slot(fate, occupancy);
    RsSlot slot = {period.from, period.to, fate->position, fate->room, flags};
    g_array_append_val(arrivals, slot);
  }
  g_array_sort(arrivals, compare_slots);
  for (guint i = 0; i < arrivals->len; i++)
    if (!rs_store_append(fates->overlay.arrivals, &g_array_index(arrivals, RsSlot, i),
                         sizeof(RsSlot), error))
      return FALSE;
  return TRUE;
}

RsFates *rs_fates_new(const RsLedger *ledger, const RsOccupancy *occupancy, GError **error) {
  g_autoptr(RsFates) fates = g_new0(RsFates, 1);
  fates->list = g_array_sized_new(FALSE, FALSE, sizeof(RsFate), (guint)ledger->n_effects);
  fates->overlay.gone = rs_marks_new(occupancy->n_bookings);
  /* All in memory, since scratch space is never used again and each step would take more. */
  fates->overlay.arrivals = rs_store_new(rs_result_get_scratch(ledger->result), G_MAXSIZE);
  fold(ledger, fates->list);
  return lay_over(fates, occupancy, error) ? g_steal_pointer(&fates) : NULL;
}

void rs_fates_free(RsFates *fates) {
  g_array_unref(fates->list);
  rs_overlay_clear(&fates->overlay);
  g_free(fates);
}

static int compare_positions(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(*(const guint64 *)a, *(const guint64 *)b);
}

const RsFate *rs_fates_find(const RsFates *fates, guint64 position) {
  const GArray *list = fates->list;
  return list->len ? bsearch(&position, list->data, list->len, sizeof(RsFate), compare_positions)
                   : NULL;
}

static gboolean are_alike(const RsFate *a, const RsFate *b) {
  return a->room == b->room && a->time.from == b->time.from && a->time.to == b->time.to &&
         a->accepted_in == b->accepted_in && a->removed == b->removed;
}

static void add_differing(GArray *rooms, const RsFates *these, const RsFates *others) {
  for (guint i = 0; i < these->list->len; i++) {
    const RsFate *fate = &g_array_index(these->list, RsFate, i);
    const RsFate *other = rs_fates_find(others, fate->position);
    if (!other || !are_alike(fate, other))
      g_array_append_vals(rooms, (guint64[]){fate->home, fate->room}, 2);
  }
}

GArray *rs_fates_list_changed_rooms(const RsFates *before, const RsFates *after) {
  GArray *rooms = g_array_new(FALSE, FALSE, sizeof(guint64));
  add_differing(rooms, before, after);
  add_differing(rooms, after, before);
  g_array_sort(rooms, compare_positions);
  guint64 *list = (gpointer)rooms->data;
  guint count = 0;
  for (guint i = 0; i < rooms->len; i++)
    if (!count || list[i] != list[count - 1])
      list[count++] = list[i];
  return g_array_set_size(rooms, count);
}
