/* Every decision, with those that are out of date. Any of them can be taken back. */
#pragma once

#include "resolve/desk.h"

void rs_decisions_dialog_present(RsDesk *desk);
