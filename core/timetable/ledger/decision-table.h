/* What is decided about each booking: what the active steps together make of those that they are
 * about. It never changes: after a step there is a new one. */
#pragma once

#include "timetable/ledger/ledger.h"
#include "timetable/slots.h"

typedef struct {
  RsArray *list; /* of RsDecision, by position */
  RsOverlay overlay;
} RsDecisionTable;

RsDecisionTable *rs_decision_table_new(const RsLedger *ledger, GError **error);
void rs_decision_table_free(RsDecisionTable *decided);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDecisionTable, rs_decision_table_free)

/* NULL if nothing was decided about it. */
const RsDecision *rs_decision_table_find(const RsDecisionTable *decided, guint64 position);
