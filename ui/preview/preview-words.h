/* The preview page's sentences. */
#pragma once

#include "model/glance.h"
#include "sort/plan.h"

/* "About 10,000,000 rows" */
char *rs_preview_describe_size(const RsGlance *glance);
/* What would not be seen at once: the sheet, the statuses that are ignored, and the house rules.
 * Empty if there is nothing to say. */
char *rs_preview_describe_reading(const RsGlance *glance, guint file);
/* What the tuning means for these files. */
char *rs_preview_describe_plan(const RsPlan *plan);
