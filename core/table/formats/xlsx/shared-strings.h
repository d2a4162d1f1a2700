/* A workbook's table of strings, which may be larger than memory. It is read only as far as cells
 * have referred to it, so a preview does not wait for the rest. */
#pragma once

#include "base/lock.h"
#include "table/formats/xlsx/part.h"

typedef struct RsSharedStrings RsSharedStrings;

/* `path` is NULL if there are none. The arguments outlive it. */
RsSharedStrings *rs_shared_strings_new(RsArchive *archive, const char *path, RsScratch *scratch);
void rs_shared_strings_free(RsSharedStrings *strings);

/* What has been read is dropped when its last user lets go. */
void rs_shared_strings_hold(RsSharedStrings *strings);
void rs_shared_strings_let_go(RsSharedStrings *strings);

/* The calls below need it. */
RsLock *rs_shared_strings_get_lock(RsSharedStrings *strings);
/* Appends a string as a cell of CSV. */
gboolean rs_shared_strings_write(RsSharedStrings *strings, guint64 index, GString *csv,
                                 RsProgress *progress, GError **error);
/* Reads on to the end, where the checksum is that vouches for the strings used. */
gboolean rs_shared_strings_finish(RsSharedStrings *strings, RsProgress *progress, GError **error);
