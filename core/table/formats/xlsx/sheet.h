/* A worksheet as UTF-8 CSV text, in which every row has the number that it has in the sheet. */
#pragma once

#include "table/formats/file-format.h"
#include "table/formats/xlsx/contents.h"
#include "table/formats/xlsx/shared-strings.h"

/* One note far to the right must not swell every row. */
#define RS_MAX_PADDED_WIDTH 1024

typedef struct {
  RsArchive *archive;
  const RsContents *contents;
  RsSharedStrings *strings;
  GArray *formats; /* an RsNumberFormat for each style */
  const char *path;
  guint width; /* rows with fewer cells get empty ones */
} RsWorksheet;

/* `text` must be of this format. */
const RsWorksheet *rs_worksheet_of(const RsTableText *text);

/* Sets `width` from the first rows that hold anything; 0 if none does. */
gboolean rs_worksheet_measure(RsWorksheet *sheet, RsProgress *progress, GError **error);
/* `sheet` must outlive it. */
RsTextStream *rs_worksheet_open_text(const RsWorksheet *sheet);
gboolean rs_worksheet_list_merges(RsTableText *text, RsMergeFunc func, gpointer data,
                                  RsProgress *progress, GError **error);
