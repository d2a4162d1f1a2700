#pragma once

#include "timetable/shown.h"

/* Up to `limit` rooms whose names hold `text`, as RsShownRoom and in order, except that a room of
 * just that name comes first. Needs a complete result. */
/* `kind` may be RS_MAX_KINDS, for rooms and people alike. */
GPtrArray *rs_room_search(RsViewReader *reader, guint kind, const char *text,
                          gboolean with_conflicts, guint limit, RsProgress *progress,
                          GError **error);
