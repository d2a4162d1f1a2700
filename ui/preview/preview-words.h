/* The preview page's sentences. */
#pragma once

#include "model/preview.h"
#include "sort/plan.h"

/* "About 10,000,000 rows" */
char *rs_preview_describe_size(const RsPreview *preview);
/* What would not be seen at once: the system, the sheets, the statuses that are ignored, and the
 * house rules. Empty if there is nothing to say. */
char *rs_preview_describe_reading(const RsPreview *preview, guint file);
/* What the tuning means for these files. */
char *rs_preview_describe_plan(const RsPlan *plan);
