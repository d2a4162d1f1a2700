#include "timetable/ledger/decision-table.h"

typedef struct {
  const RsDecision *effect;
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
      g_array_append_vals(turns, &(Turn){&g_array_index(effects, RsDecision, i), step}, 1);
  }
  g_array_sort(turns, compare_turns);
  return turns;
}

static void apply(RsDecision *decision, const Turn *turn) {
  const RsDecision *effect = turn->effect;
  decision->step = turn->step;
  decision->action = effect->action;
  decision->note = effect->action == RS_ACTION_ACCEPT ? effect->note : NULL;
  if (effect->action == RS_ACTION_MOVE) {
    decision->room = effect->room;
    decision->moved = decision->room != decision->home;
  } else if (effect->action == RS_ACTION_RETIME) {
    decision->time = effect->time;
    decision->retimed =
        decision->time.from != effect->booked.from || decision->time.to != effect->booked.to;
  }
  decision->removed |= effect->action == RS_ACTION_REMOVE;
}

static void fold(const RsLedger *ledger, GArray *list) {
  g_autoptr(GArray) turns = list_turns(ledger);
  for (guint i = 0; i < turns->len; i++) {
    const Turn *turn = &g_array_index(turns, Turn, i);
    const RsDecision *effect = turn->effect;
    if (i == 0 || compare_turns(turn - 1, turn) != 0) {
      RsDecision decision = *effect;
      decision.room = decision.home;
      decision.time = decision.booked;
      g_array_append_val(list, decision);
    }
    apply(&g_array_index(list, RsDecision, list->len - 1), turn);
  }
}

static int compare_slots(gconstpointer a, gconstpointer b) {
  const RsSlot *first = a;
  const RsSlot *second = b;
  return first->room != second->room ? RS_COMPARE(first->room, second->room)
                                     : RS_COMPARE(first->from, second->from);
}

static gboolean lay_over(RsDecisionTable *decided, const RsOccupancy *occupancy, GError **error) {
  g_autoptr(GArray) arrivals = g_array_new(FALSE, TRUE, sizeof(RsSlot));
  for (guint i = 0; i < decided->list->len; i++) {
    const RsDecision *decision = &g_array_index(decided->list, RsDecision, i);
    if (!decision->moved && !decision->retimed && !decision->removed)
      continue;
    rs_marks_set(&decided->overlay.gone, decision->position);
    if (decision->removed)
      continue;
    guint flags = rs_slot_flags_of(decision->flags) | RS_SLOT_ARRIVED;
    RsPeriod period = rs_decision_get_slot(decision, occupancy);
    RsSlot slot = {period.from, period.to, decision->position, decision->room, flags};
    g_array_append_val(arrivals, slot);
  }
  g_array_sort(arrivals, compare_slots);
  for (guint i = 0; i < arrivals->len; i++)
    if (!rs_store_append(decided->overlay.arrivals, &g_array_index(arrivals, RsSlot, i),
                         sizeof(RsSlot), error))
      return FALSE;
  return TRUE;
}

RsDecisionTable *rs_decision_table_new(const RsLedger *ledger, const RsOccupancy *occupancy,
                                       GError **error) {
  g_autoptr(RsDecisionTable) decided = g_new0(RsDecisionTable, 1);
  decided->list = g_array_sized_new(FALSE, FALSE, sizeof(RsDecision), (guint)ledger->n_effects);
  decided->overlay.gone = rs_marks_new(occupancy->n_bookings);
  /* All in memory, since scratch space is never used again and each step would take more. */
  decided->overlay.arrivals = rs_store_new(rs_result_get_scratch(ledger->result), G_MAXSIZE);
  fold(ledger, decided->list);
  return lay_over(decided, occupancy, error) ? g_steal_pointer(&decided) : NULL;
}

void rs_decision_table_free(RsDecisionTable *decided) {
  g_array_unref(decided->list);
  rs_overlay_clear(&decided->overlay);
  g_free(decided);
}

const RsDecision *rs_decision_table_find(const RsDecisionTable *decided, guint64 position) {
  return rs_decisions_find(decided->list, position);
}
