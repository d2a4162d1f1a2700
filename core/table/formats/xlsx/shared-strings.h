/* A workbook's table of strings, which may be larger than memory. It is read only as far as cells
 * have referred to it, so a preview does not wait for the rest. It belongs to one thread. */
#pragma once

#include "table/input.h"

typedef struct RsSharedStrings RsSharedStrings;

RsSharedStrings *rs_shared_strings_open(const RsInput *input, const char *path, RsScratch *scratch,
                                        GError **error);
void rs_shared_strings_free(RsSharedStrings *strings);

/* Appends a string as a cell of CSV. */
gboolean rs_shared_strings_write(RsSharedStrings *strings, guint64 index, GString *csv,
                                 RsProgress *progress, GError **error);
/* Reads on to the end, where the checksum is that vouches for the strings used. */
gboolean rs_shared_strings_finish(RsSharedStrings *strings, RsProgress *progress, GError **error);
