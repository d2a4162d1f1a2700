/* A worksheet as UTF-8 CSV text, in which every row has the number that it has in the sheet. */
#pragma once

#include "table/text-stream.h"

typedef struct {
  const RsInput *input;
  RsScratch *scratch;
  const char *path, *strings_path; /* the second may be NULL */
  GArray *formats;                 /* an RsNumberFormat for each style */
  gboolean from_1904;
  const char *name;
  guint width; /* rows with fewer cells get empty ones */
} RsSheet;

/* Sets `width` from the first rows that hold anything; 0 if none does. */
gboolean rs_sheet_measure(RsSheet *sheet, RsProgress *progress, GError **error);
/* `sheet` must outlive it. */
RsTextStream *rs_sheet_open_text(const RsSheet *sheet);
