/* All bookings, the problem rows or the ignored rows; or those of them that hold a text. It only
 * grows while it is filled, and any thread may read it. */
#pragma once

#include "timetable/shown.h"

typedef struct RsRowList RsRowList;

/* RS_ROW_CHECKED lists bookings, once the result is complete. With a NULL `text` it needs no
 * filling, and a booking's place in the list is its rank. */
RsRowList *rs_row_list_new(RsTimetable *timetable, RsRowKind kind, const char *text);
RsRowList *rs_row_list_ref(RsRowList *list);
void rs_row_list_unref(RsRowList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowList, rs_row_list_unref)

/* Blocks; once for each list, of a complete result. `progress` may be NULL. */
gboolean rs_row_list_fill(RsRowList *list, RsProgress *progress, GError **error);
guint64 rs_row_list_count(RsRowList *list);
RsTimetable *rs_row_list_get_timetable(const RsRowList *list);
RsRowKind rs_row_list_get_kind(const RsRowList *list);

/* An array of RsShownRow. It turns `reader` to the list's timetable. */
GPtrArray *rs_row_list_read(RsRowList *list, RsViewReader *reader, guint64 first, guint n_rows,
                            GError **error);
