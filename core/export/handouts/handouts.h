/* Timetables to hand out, as decided: for each room or person a week's grid in a PDF, or a calendar
 * in a .zip. */
#pragma once

#include "base/output.h"
#include "timetable/timetable.h"

#define RS_HANDOUTS_MAX_PAGES 5000
#define RS_HANDOUTS_MAX_CALENDARS 20000

/* Refuses a name that ends in neither .pdf nor .zip. */
gboolean rs_handouts_check_path(const char *path, GError **error);
/* The kind that a column stands for, see reading/kinds.h; FALSE if it was not checked. */
gboolean rs_handouts_find_kind(const RsResult *result, const char *column, guint *kind);
/* Translated: what calendars of this result lack, or NULL. */
const char *rs_handouts_explain_no_calendars(const RsResult *result);

/* These need a complete result with RS_KEEP_TABLE. The first leaves the commit to the caller. */
gboolean rs_handouts_write(RsTimetable *timetable, guint kind, RsOutput *output,
                           RsProgress *progress, GError **error);
