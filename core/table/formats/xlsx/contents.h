/* Which parts of a workbook hold what. Their names are found by following its relationships. */
#pragma once

#include "table/formats/xlsx/part.h"

/* Far beyond what spreadsheet programs write, and still little memory. */
#define RS_MAX_SHEETS 4096

typedef struct {
  char *name, *id;
  char *path; /* NULL if it is no worksheet, but a chart */
  gboolean is_hidden;
} RsSheetEntry;

typedef struct {
  GArray *sheets; /* of RsSheetEntry, as their tabs stand */
  char *workbook_path, *links_path;
  char *strings_path, *styles_path, *chain_path; /* may be NULL */
  gboolean from_1904;
  /* Writers that cannot calculate store 0 for a formula, and set fullCalcOnLoad to "1". Our
   * corrected copies, whose zeros are real, set it to "true". */
  gboolean has_stand_in_zeros;
} RsContents;

/* Fails for any other kind of Office file. Clear `contents` whether it fails or not. */
gboolean rs_contents_read(RsContents *contents, RsArchive *archive, RsProgress *progress,
                          GError **error);
void rs_contents_clear(RsContents *contents);
