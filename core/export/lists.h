/* The conflict list and the problem list of a complete result. */
#pragma once

#include "export/sheet.h"
#include "view/selection.h"

typedef struct {
  RsSheet sheet;
  RsResult *result;
  RsSelection *selection;
  RsJoin *join;
  GStrv labels;
} RsList;

/* `selection` is NULL for every conflict. It and `result` must outlive the list. */
RsList *rs_list_new_conflicts(RsResult *result, RsSelection *selection);
RsList *rs_list_new_problems(RsResult *result);
void rs_list_free(RsList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsList, rs_list_free)
