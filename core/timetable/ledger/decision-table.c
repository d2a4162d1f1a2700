#include "timetable/ledger/decision-table.h"

static int compare_bookings(gconstpointer a, gconstpointer b) {
  return RS_COMPARE((*(RsDecision *const *)a)->position, (*(RsDecision *const *)b)->position);
}

static int compare_steps(gconstpointer a, gconstpointer b) {
  int order = compare_bookings(a, b);
  return order ? order
               : RS_COMPARE((*(RsDecision *const *)a)->step, (*(RsDecision *const *)b)->step);
}

/* Of RsDecision with nothing decided. They are looked up once, since each step makes a new table.
 */
static const GArray *recall_people(const RsLedger *ledger, guint64 position, GError **error) {
  GArray *people = g_hash_table_lookup(ledger->people, &position);
  const GArray *found = people ? NULL : rs_siblings_list_people(ledger->siblings, position, error);
  if (found) {
    people = g_array_sized_new(FALSE, FALSE, sizeof(RsDecision), found->len);
    g_hash_table_insert(ledger->people, g_memdup2(&position, sizeof position),
                        g_array_append_vals(people, found->data, found->len));
  }
  return people;
}

/* A booking that is retimed or removed takes its people with it. */
static gboolean follow(const RsLedger *ledger, const RsDecision *leader, GArray *followers,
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
    g_array_append_val(followers, follower);
  }
  return people != NULL;
}

static GPtrArray *list_applied(const RsLedger *ledger) {
  GPtrArray *applied = g_ptr_array_sized_new((guint)ledger->n_applied);
  for (guint index = 0; index < ledger->steps->len; index++) {
    const RsStep *step = rs_ledger_get_step(ledger, index);
    for (guint i = 0; step->entries && i < step->entries->len; i++)
      if (rs_step_get_entry(step, i)->state == RS_DECISION_APPLIED)
        g_ptr_array_add(applied, &rs_step_get_entry(step, i)->decision);
  }
  return applied;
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

static gboolean fold(const RsLedger *ledger, GArray *list, GError **error) {
  g_autoptr(GPtrArray) applied = list_applied(ledger);
  g_autoptr(GArray) followers = g_array_new(FALSE, FALSE, sizeof(RsDecision));
  for (guint i = 0; rs_result_count_kinds(ledger->result) > 1 && i < applied->len; i++)
    if (!follow(ledger, applied->pdata[i], followers, error))
      return FALSE;
  for (guint i = 0; i < followers->len; i++)
    g_ptr_array_add(applied, &g_array_index(followers, RsDecision, i));
  g_ptr_array_sort(applied, compare_steps);
  for (guint i = 0; i < applied->len; i++) {
    if (i == 0 || compare_bookings(&applied->pdata[i - 1], &applied->pdata[i]) != 0)
      g_array_append_vals(list, applied->pdata[i], 1);
    apply(&g_array_index(list, RsDecision, list->len - 1), applied->pdata[i]);
  }
  return TRUE;
}

RsDecisionTable *rs_decision_table_new(const RsLedger *ledger, GError **error) {
  g_autoptr(RsDecisionTable) decided = g_new0(RsDecisionTable, 1);
  decided->list = g_array_sized_new(FALSE, FALSE, sizeof(RsDecision), (guint)ledger->n_applied);
  return fold(ledger, decided->list, error) &&
                 rs_overlay_init(&decided->overlay, ledger->result, decided->list, error)
             ? g_steal_pointer(&decided)
             : NULL;
}

void rs_decision_table_free(RsDecisionTable *decided) {
  g_array_unref(decided->list);
  rs_overlay_clear(&decided->overlay);
  g_free(decided);
}

const RsDecision *rs_decision_table_find(const RsDecisionTable *decided, guint64 position) {
  return rs_decisions_find(decided->list, position);
}
