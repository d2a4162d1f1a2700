/* Saves the corrected copies and the change list. */
#pragma once

#include "repair/proposal.h"
#include "resolve/decider.h"

/* `over` may be NULL, for the decider's window. So may `proposal`, which is saved but not applied.
 */
void rs_save_dialog_present(RsDecider *decider, GtkWindow *over, RsProposal *proposal);
