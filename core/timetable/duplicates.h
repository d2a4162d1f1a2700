/* Finds bookings in conflict whose rows agree in every cell. Such rows share a room and a start, so
 * only the run of conflicts with that start is looked at, and only when it is asked for. */
#pragma once

#include "timetable/reader.h"

/* A finder belongs to one thread at a time, and must not outlive its reader's timetable. */
typedef struct RsDuplicateFinder RsDuplicateFinder;

RsDuplicateFinder *rs_duplicate_finder_new(RsViewReader *reader);
void rs_duplicate_finder_free(RsDuplicateFinder *finder);

gboolean rs_duplicate_finder_test(RsDuplicateFinder *finder, guint64 conflict, gboolean *duplicate,
                                  GError **error);
