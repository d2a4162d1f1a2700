/* Resolve All: a plan to look through before it is applied. */
#pragma once

#include "resolve/decider.h"

GtkWindow *rs_plan_dialog_present(RsDecider *decider);
