/* Asks for a time, seats and features, and lists the rooms that fit and are free. */
#pragma once

#include "resolve/decider.h"

/* The decider must have its review. */
void rs_free_room_dialog_present(RsDecider *decider);
