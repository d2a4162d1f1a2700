/* The message for each person whom the changes concern, to copy, to mail or to save. */
#pragma once

#include "repair/proposal.h"
#include "resolve/decider.h"

/* In front of `over`. With a `proposal`, the messages also tell what that would change. */
void rs_notices_dialog_present(RsDecider *decider, GtkWindow *over, RsProposal *proposal);
