/* A workbook once more, with patches to some of its sheets. Its other parts are taken over as they
 * are packed. */
#pragma once

#include "base/output.h"
#include "table/table.h"
#include "table/writing/xlsx/patch.h"

typedef struct RsWorkbookCopy RsWorkbookCopy;

/* `table` is any sheet of the workbook. */
RsWorkbookCopy *rs_workbook_copy_new(const RsTable *table, RsOutput *output, RsProgress *progress,
                                     GError **error);
void rs_workbook_copy_free(RsWorkbookCopy *copy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbookCopy, rs_workbook_copy_free)

/* Writes the sheet that `table` is, in a phase of its own. */
gboolean rs_workbook_copy_patch(RsWorkbookCopy *copy, const RsTable *table,
                                const RsSheetPatches *patches, GError **error);
/* Writes all the rest. If a sheet had patches, formulas will be recalculated on opening. */
gboolean rs_workbook_copy_finish(RsWorkbookCopy *copy, GError **error);
