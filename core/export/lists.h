/* The conflict list and the problem list of a timetable. */
#pragma once

#include "export/listing.h"
#include "view/selection.h"

typedef struct {
  RsListing listing;
  RsTimetable *timetable;
  RsSelection *selection;
  RsJoin *join;
  GStrv labels;
} RsExportList;

/* `selection` is NULL for every conflict. It must outlive the list. */
RsExportList *rs_export_list_new_conflicts(RsTimetable *timetable, RsSelection *selection);
RsExportList *rs_export_list_new_problems(RsTimetable *timetable);
void rs_export_list_free(RsExportList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExportList, rs_export_list_free)
