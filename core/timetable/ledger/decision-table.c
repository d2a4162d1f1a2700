#include "timetable/ledger/decision-table.h"

#include "timetable/common.h"

/* About what the people of one booking take, when they are remembered. */
#define RECALLED_BYTES 512

/* Of RsDecision with nothing decided. They are remembered while there is memory, since each step
 * makes a new table. */
static const GArray *recall_people(const RsLedger *ledger, guint64 position, GError **error) {
  const GArray *people = g_hash_table_lookup(ledger->people, &position);
  if (people)
    return people;
  people = rs_siblings_list_people(ledger->siblings, position, error);
  if (people && g_hash_table_size(ledger->people) <
                    rs_resolve_get_memory(ledger->result) / 16 / RECALLED_BYTES)
    g_hash_table_insert(ledger->people, g_memdup2(&position, sizeof position),
                        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RsDecision)),
                                            people->data, people->len));
  return people;
}

/* A booking that is retimed or removed takes its people with it. */
static gboolean follow(const RsLedger *ledger, const RsDecision *leader, RsArray *list,
                       GError **error) {
  if (leader->action != RS_ACTION_RETIME && leader->action != RS_ACTION_REMOVE)
    return TRUE;
  const GArray *people = recall_people(ledger, leader->position, error);
  for (guint i = 0; people && i < people->len; i++) {
    RsDecision follower = g_array_index(people, RsDecision, i);
    follower.action = leader->action;
    follower.step = leader->step;
    follower.time.from += leader->time.from - leader->booked.from;
    follower.time.to += leader->time.to - leader->booked.to;
    if (!rs_array_append(list, &follower, error))
      return FALSE;
  }
  return people != NULL;
}

static gboolean list_applied(const RsLedger *ledger, const RsStep *step, RsArray *list,
                             GError **error) {
  const gboolean has_people = rs_result_count_kinds(ledger->result) > 1;
  for (guint i = 0; step->entries && i < step->entries->len; i++) {
    const RsLedgerEntry *entry = rs_step_get_entry(step, i);
    if (entry->state == RS_DECISION_APPLIED &&
        (!rs_array_append(list, &entry->decision, error) ||
         (has_people && !follow(ledger, &entry->decision, list, error))))
      return FALSE;
  }
  return TRUE;
}

static void apply(RsDecision *whole, const RsDecision *next) {
  whole->step = next->step;
  whole->action = next->action;
  whole->note = next->action == RS_ACTION_ACCEPT ? next->note : NULL;
  if (next->action == RS_ACTION_MOVE) {
    whole->room = next->room;
    whole->moved = whole->room != whole->home;
  } else if (next->action == RS_ACTION_RETIME) {
    whole->time = next->time;
    whole->retimed = whole->time.from != whole->booked.from || whole->time.to != whole->booked.to;
  }
  whole->removed |= next->action == RS_ACTION_REMOVE;
}

static gboolean fold(const RsLedger *ledger, RsArray *list, GError **error) {
  for (guint i = 0; i < ledger->steps->len; i++)
    if (!list_applied(ledger, rs_ledger_get_step(ledger, i), list, error))
      return FALSE;
  if (!rs_resolve_array_sort(ledger->result, list, rs_decision_key_by_position, error))
    return FALSE;
  guint count = 0;
  for (guint i = 0; i < list->len; i++) {
    const RsDecision next = *RS_ARRAY_AT(list, RsDecision, i);
    if (!count || RS_ARRAY_AT(list, RsDecision, count - 1)->position != next.position)
      *RS_ARRAY_AT(list, RsDecision, count++) = next;
    apply(RS_ARRAY_AT(list, RsDecision, count - 1), &next);
  }
  list->len = count;
  return TRUE;
}

RsDecisionTable *rs_decision_table_new(const RsLedger *ledger, GError **error) {
  g_autoptr(RsDecisionTable) decided = g_new0(RsDecisionTable, 1);
  decided->list = rs_resolve_array_new(ledger->result, sizeof(RsDecision));
  return fold(ledger, decided->list, error) &&
                 rs_overlay_init(&decided->overlay, ledger->result, decided->list, error)
             ? g_steal_pointer(&decided)
             : NULL;
}

void rs_decision_table_free(RsDecisionTable *decided) {
  rs_array_unref(decided->list);
  rs_overlay_clear(&decided->overlay);
  g_free(decided);
}

const RsDecision *rs_decision_table_find(const RsDecisionTable *decided, guint64 position) {
  return rs_decisions_find(decided->list, position);
}
