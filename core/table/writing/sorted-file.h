/* The sorted file, written from the slices of a merge: the header, then every row once. Rows stay
 * byte for byte, unless the files are workbooks or unlike each other. */
#pragma once

#include "base/output.h"
#include "sort/plan.h"
#include "table/join.h"

#define RS_SORTED_FILE_MAX_STAGES 2

/* Finds the row in a record; FALSE leaves the record out. Only `file` and `text` are needed. */
typedef gboolean (*RsGetRowFunc)(const RsRecord *record, RsRow *row);

typedef struct RsSortedFile RsSortedFile;

/* Whether `path` names a format that is written this way, and so can be during the job. */
gboolean rs_sorted_file_takes(const char *path);

/* Writes the header, so call it once every row has been read: a charset or a date order may only be
 * known by then. Takes `join`. `plan` is the merge's. */
RsSortedFile *rs_sorted_file_new(RsJoin *join, RsGetRowFunc get_row, const RsPlan *plan,
                                 RsOutput *output, GError **error);
void rs_sorted_file_free(RsSortedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSortedFile, rs_sorted_file_free)

/* Fills in the stages that write it, and returns how many there are. */
guint rs_sorted_file_get_stages(RsSortedFile *file, RsSliceStage *stages);
