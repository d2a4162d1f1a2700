/* The number format of each cell style in a workbook. */
#pragma once

#include "table/formats/xlsx/number-format.h"
#include "table/formats/xlsx/part.h"

/* Appends an RsNumberFormat to `formats` for each style, in the order that cells refer to. */
gboolean rs_styles_read(RsArchive *archive, const char *path, GArray *formats, RsProgress *progress,
                        GError **error);
