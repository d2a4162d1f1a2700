/* The side of a ledger that writes its files. It must have begun for writing and caught up, and the
 * caller catches up again afterwards. */
#pragma once

#include "timetable/ledger/ledger.h"

/* `decisions` holds RsDecision, and is quickest by position. Returns the step's id, or RS_NONE. */
guint64 rs_ledger_add_step(RsLedger *ledger, const RsArray *decisions, const char *note,
                           RsProgress *progress, GError **error);
gboolean rs_ledger_switch_step(RsLedger *ledger, guint64 id, gboolean active, GError **error);
/* Rewrites the files that hold much that is of no more use. One that fails stays as it is. */
void rs_ledger_tidy(RsLedger *ledger);
