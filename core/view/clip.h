/* Rows as the text that a spreadsheet takes from the clipboard: a header, then a line for each row,
 * with tabs between the cells and none that would run as a formula. */
#pragma once

#include "view/row-list.h"
#include "view/selection.h"

#define RS_CLIP_MAX_ROWS 100000
#define RS_CLIP_MAX_BYTES (16 * RS_MIB)

typedef struct {
  char *text;
  guint64 n_rows;
} RsClip;

/* Both fail with RS_ERROR_LIMIT past the limits above. */
gboolean rs_clip_rows(RsViewReader *reader, RsRowList *list, guint64 first, guint64 count,
                      RsClip *clip, GError **error);
/* Every booking of `count` groups, from the one shown at `first`. */
gboolean rs_clip_groups(RsViewReader *reader, RsSelection *selection, guint64 first, guint64 count,
                        RsClip *clip, GError **error);
/* One line of a clip that is to hold `n_rows` rows of any other table. It fails likewise. */
gboolean rs_clip_add_line(GString *text, const RsSpan *cells, guint n_cells, guint64 n_rows,
                          GError **error);
