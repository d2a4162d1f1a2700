/* Everything that a check found: the summary, and the views that the switcher chooses between. It
 * has no header bar of its own. */
#pragma once

#include "check/result.h"
#include "model/document.h"

#include <adwaita.h>

#define RS_TYPE_RESULTS_PAGE (rs_results_page_get_type())
G_DECLARE_FINAL_TYPE(RsResultsPage, rs_results_page, RS, RESULTS_PAGE, AdwBin)

RsResultsPage *rs_results_page_new(void);

/* Whose rules the Rooms page edits. The page holds no reference to it. */
void rs_results_page_set_document(RsResultsPage *self, RsDocument *document);
/* Give it as soon as the final merge starts. NULL clears the page and gives the result's memory
 * back. The next result for the same files keeps the user's place. `progress` is the job's, for the
 * elapsed time. */
void rs_results_page_set_result(RsResultsPage *self, RsResult *result, RsProgress *progress);
/* Takes in what the result has gained. Call it now and then, and when the job has ended. */
void rs_results_page_follow(RsResultsPage *self);
RsResult *rs_results_page_get_result(RsResultsPage *self);

/* For the header bar's title. The page keeps its own reference. */
GtkWidget *rs_results_page_get_switcher(RsResultsPage *self);

/* Presents the Export dialog, with what the filter shows. */
void rs_results_page_export(RsResultsPage *self);
