/* The rooms and times that problem rows might hold. What a row does not say may be anything: one
 * with no readable end holds its room from its start on, and one with no building holds the room of
 * that name in every building. */
#pragma once

#include "view/period.h"

typedef struct RsDoubts RsDoubts;

RsDoubts *rs_doubts_new(RsResult *result, RsProgress *progress, GError **error);
void rs_doubts_free(RsDoubts *doubts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDoubts, rs_doubts_free)

/* The room's next doubt, as a slot's period; FALSE after its last. Ask for rooms in key order. */
gboolean rs_doubts_take(RsDoubts *doubts, RsSpan room_key, RsPeriod *period);
/* Reports a failure of rs_doubts_take(). */
gboolean rs_doubts_check(RsDoubts *doubts, GError **error);
