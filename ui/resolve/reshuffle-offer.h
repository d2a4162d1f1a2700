/* Looks for a reshuffle while a plan is shown, and says what it would buy and cost.
 *
 * Signals: "taken", after which rs_reshuffle_offer_steal() has the plan; "left", to go back. */
#pragma once

#include "repair/proposal.h"
#include "resolve/decider.h"

#define RS_TYPE_RESHUFFLE_OFFER (rs_reshuffle_offer_get_type())
G_DECLARE_FINAL_TYPE(RsReshuffleOffer, rs_reshuffle_offer, RS, RESHUFFLE_OFFER, GtkBox)

/* `plan` was made under `options`. With NULL the offer stops, and hides. */
void rs_reshuffle_offer_follow(RsReshuffleOffer *self, RsDecider *decider, RsProposal *plan,
                               const RsRepairOptions *options);
RsProposal *rs_reshuffle_offer_steal(RsReshuffleOffer *self);
