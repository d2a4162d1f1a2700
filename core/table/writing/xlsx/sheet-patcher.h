/* A worksheet's XML once more, byte for byte but for the cells that have patches. */
#pragma once

#include "table/formats/xlsx/sheet.h"
#include "table/writing/xlsx/patch.h"
#include "table/writing/xlsx/zip.h"

/* Adds it to `zip` as `name`, in a phase of its own. Sets `drops_formulas` if a cell loses one. */
gboolean rs_sheet_patch(const RsWorksheet *sheet, const RsSheetPatches *patches, RsZipWriter *zip,
                        const char *name, gboolean *drops_formulas, RsProgress *progress,
                        GError **error);
