#pragma once

#include "table/writing/xlsx/workbook-writer.h"
#include "view/selection.h"

/* Adds the sheet that says what was checked and what was found. `selection` may be NULL. */
void rs_workbook_add_summary(RsWorkbookWriter *workbook, RsTimetable *timetable,
                             RsSelection *selection);
