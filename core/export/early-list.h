/* The conflict list as CSV, written during the final merge: a room's lines follow as soon as the
 * room has been checked. Where most rows conflict, that spares storing them all first. */
#pragma once

#include "base/output.h"
#include "check/result.h"

#define RS_EARLY_LIST_STAGES 3

typedef struct RsEarlyList RsEarlyList;

/* Whether `path` names a format that is written this way, and the plan has the memory. */
gboolean rs_early_list_takes(const char *path, const RsPlan *plan);

/* Writes the header. With `forget`, the result drops the conflicts that have been written. */
RsEarlyList *rs_early_list_new(RsResult *result, gboolean forget, RsOutput *output, GError **error);
void rs_early_list_free(RsEarlyList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsEarlyList, rs_early_list_free)

/* They belong after the stage that checks. */
void rs_early_list_get_stages(RsEarlyList *list, RsSliceStage *stages);
/* Writes the rest, in a phase of its own, once the result is complete. */
gboolean rs_early_list_finish(RsEarlyList *list, RsProgress *progress, GError **error);
