/* Folders and zip archives, which open as the tables and calendars in them. */
#pragma once

#include "table/table.h"

/* Without their dots: the endings of what Roomsort opens, then NULL. */
const char *const *rs_bundle_list_suffixes(void);

/* The paths of the files that `folder` opens as. Appends the names of the others to `left_out`. */
GStrv rs_bundle_list_folder(const char *folder, GPtrArray *left_out, GError **error);

/* Of RsTable: one for a file, and one for each file of an archive or a folder. */
GPtrArray *rs_bundle_open(const char *path, const RsTableOptions *options, RsScratch *scratch,
                          RsProgress *progress, GError **error);
