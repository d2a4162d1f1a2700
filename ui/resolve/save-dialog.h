/* Saves the corrected copies and the change list. */
#pragma once

#include "repair/proposal.h"
#include "resolve/desk.h"

/* `over` may be NULL, for the desk's window. So may `proposal`, which is saved but not applied. */
void rs_save_dialog_present(RsDesk *desk, GtkWindow *over, RsProposal *proposal);
