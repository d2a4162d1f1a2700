/* Every decision, with those that are done or out of date. Any can be taken back, or all forgotten.
 */
#pragma once

#include "resolve/decider.h"

void rs_decisions_dialog_present(RsDecider *decider);
