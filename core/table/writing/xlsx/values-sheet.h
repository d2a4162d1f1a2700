/* A workbook whose sheets hold rows as they come. A cell that is a plain number, or an ISO
 * date or time, becomes one again; it reads back the same. All else is text. */
#pragma once

#include "table/writing/xlsx/workbook-writer.h"

typedef struct RsValuesSheet RsValuesSheet;

RsValuesSheet *rs_values_sheet_new(RsScratch *scratch);
void rs_values_sheet_free(RsValuesSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsValuesSheet, rs_values_sheet_free)

/* The rows that follow go into it. Without this they go into one for bookings. */
void rs_values_sheet_start(RsValuesSheet *sheet, const char *name, gboolean is_hidden);
void rs_values_sheet_merge(RsValuesSheet *sheet, const RsMerge *merge);

/* Fails if a sheet cannot hold so many. */
gboolean rs_values_sheet_check_rows(guint64 n_rows, GError **error);
gboolean rs_values_sheet_add_row(RsValuesSheet *sheet, const RsSpan *cells, guint n_cells,
                                 GError **error);
gboolean rs_values_sheet_save(RsValuesSheet *sheet, RsOutput *output, RsProgress *progress,
                              GError **error);
