/* A booking that stands in several rows is checked as the first of them, and changes in them all.
 */
#pragma once

#include "timetable/changes.h"

/* Returns `changes` if they concern no row that has twins; else `all`, filled with them and with
 * those of the twins. */
RsStore *rs_changes_add_twins(RsResult *result, RsStore *changes, RsStore *all,
                              RsProgress *progress, GError **error);
