/* Which booking of this export a saved decision is about, and whether it still has to be carried
 * out. Where that would be a guess, the decision is out of date. Failures wait in the finder. */
#pragma once

#include "timetable/ledger/ledger.h"

/* The booking, in any of the result's files, if it is still where it was; else RS_NONE. `n_gone`
 * is as in an RsLedgerEntry. */
guint64 rs_saved_decision_locate(const RsSavedDecision *saved, RsFinder *finder, guint32 *n_gone);
/* What a decision of that file comes to by itself. */
RsLedgerEntry rs_ledger_match(RsLedger *ledger, guint file, const RsSavedDecision *saved);
/* What the entries of the active steps come to together: sets their states and the counts. */
gboolean rs_ledger_settle(RsLedger *ledger, RsProgress *progress, GError **error);
