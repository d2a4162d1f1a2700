/* New values for some cells of a sheet. */
#pragma once

#include "base/bytes.h"

typedef enum {
  RS_PATCH_NAME,  /* it must read back letter for letter */
  RS_PATCH_TIME,  /* its cell's format may add decimals to it */
  RS_PATCH_OTHER, /* only its value counts, and a formula in its cell stays instead */
} RsPatchKind;

typedef struct {
  guint column; /* from 0 */
  RsSpan value; /* UTF-8, as the sheet's table shows a cell; empty for none */
  RsPatchKind kind;
} RsCellPatch;

typedef enum { RS_ROW_PATCH_CHANGE, RS_ROW_PATCH_REMOVE, RS_ROW_PATCH_ADD } RsRowPatchKind;

typedef struct {
  guint64 number; /* from 1; G_MAXUINT64 after the last patch */
  RsRowPatchKind kind;
  const RsCellPatch *cells; /* from left to right */
  guint n_cells;
} RsRowPatch;

typedef struct {
  const char *sheet_name;
  guint64 first_row; /* below the header: new cells are made like those from here on */
  guint64 last_row;  /* of those that are added, or 0 */
  /* Gives the patches from top to bottom. Each lasts until the next call. */
  gboolean (*next)(gpointer data, RsRowPatch *patch, GError **error);
  gpointer data;
} RsSheetPatches;
