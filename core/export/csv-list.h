/* Writes a list as CSV that a spreadsheet opens on a double click: UTF-8 with a byte-order mark,
 * and with no cell that would run as a formula. */
#pragma once

#include "base/output.h"
#include "export/sheet.h"
#include "sort/plan.h"

/* Formats on the plan's threads, in a phase of its own. A `separator` of 0 is a tab in a .tsv file,
 * else a semicolon if the first input has them, else a comma. */
gboolean rs_csv_list_write(const RsSheet *sheet, char separator, const RsPlan *plan,
                           RsOutput *output, RsProgress *progress, GError **error);
