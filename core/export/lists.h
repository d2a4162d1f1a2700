/* A timetable's lists: of conflicts, of problems, and of rows that do not fit their room. */
#pragma once

#include "export/listing.h"
#include "timetable/misfits.h"
#include "view/selection.h"

typedef struct {
  RsListing listing;
  RsTimetable *timetable;
  RsSelection *selection;
  RsMisfits *misfits;
  RsJoin *join;
  GStrv labels;
} RsExportList;

/* `selection` is NULL for every conflict. It must outlive the list. */
RsExportList *rs_export_list_new_conflicts(RsTimetable *timetable, RsSelection *selection);
RsExportList *rs_export_list_new_problems(RsTimetable *timetable);
RsExportList *rs_export_list_new_misfits(RsTimetable *timetable, RsProgress *progress,
                                         GError **error);
void rs_export_list_free(RsExportList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExportList, rs_export_list_free)
