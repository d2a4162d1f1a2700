/* Which parts of a workbook hold what. Their names are found by following its relationships. */
#pragma once

#include "table/input.h"

typedef struct {
  char *name, *id;
  char *path; /* NULL if it is no worksheet, but a chart */
  gboolean is_hidden;
} RsSheetEntry;

typedef struct {
  GArray *sheets;                   /* of RsSheetEntry, as their tabs stand */
  char *strings_path, *styles_path; /* may be NULL */
  gboolean from_1904;
} RsContents;

/* Fails for any other kind of zip archive. Clear `contents` whether it fails or not. */
gboolean rs_contents_read(RsContents *contents, const RsInput *input, RsProgress *progress,
                          GError **error);
void rs_contents_clear(RsContents *contents);
