/* Whose decisions a decisions file holds. Beside each stands a sample of the bookings of the file
 * that they were made in, and the places where that file has been. By these a later export of the
 * same bookings is known under any name, and a file that only has the same columns is not. */
#pragma once

#include "timetable/ledger/decision-table.h"

/* The path of the decisions file for each of the result's sources. Sheets of one workbook share
 * theirs, and different files never do. */
GStrv rs_ownership_choose(RsResult *result, RsFinder *finder, const char *folder, GError **error);
/* Renews the samples of the files that have steps. Where that fails the decisions are still found,
 * by the old sample or by the place of their file. */
void rs_ownership_record(RsLedger *ledger, const RsDecisionTable *decided);
/* Removes what stands beside a decisions file: its sample, and what has been set aside. */
gboolean rs_ownership_erase(const char *folder, const char *path, GError **error);
/* Removes the files in `folder` whose paths begin with `prefix`. */
gboolean rs_erase_by_prefix(const char *folder, const char *prefix, GError **error);
