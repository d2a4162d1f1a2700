/* A table in a workbook: a frozen header with filters, widths that fit, and banded groups. Past the
 * row limit it goes on in further sheets. */
#pragma once

#include "export/sheet.h"
#include "table/writing/xlsx/column-types.h"
#include "table/writing/xlsx/workbook.h"

/* Of a sheet, with its header. */
#define RS_WORKBOOK_MAX_ROWS LXW_ROW_MAX

/* Advances `progress` by lines, in a phase that the caller began. */
gboolean rs_workbook_add_list(RsWorkbook *workbook, const RsSheet *list, guint max_rows,
                              RsProgress *progress, GError **error);

/* The same line by line, for a list that cannot be read by index. */
typedef struct RsWorkbookTable RsWorkbookTable;

/* With no `types`, the rows' own cells are text. All must outlive the table. */
RsWorkbookTable *rs_workbook_table_new(RsWorkbook *workbook, const RsSheet *list,
                                       const RsColumnTypes *types, guint max_rows,
                                       RsProgress *progress, GError **error);
/* `cells` are those of the line's row, joined. */
gboolean rs_workbook_table_add(RsWorkbookTable *table, const RsSheetLine *line, const RsSpan *cells,
                               guint n_cells, GError **error);
/* Ends it, so this comes before the workbook is saved. */
void rs_workbook_table_free(RsWorkbookTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbookTable, rs_workbook_table_free)
