/* When each period begins and ends, as a small table that grows by a line at a time. */
#pragma once

#include "reading/series-rules.h"

#include <adwaita.h>

#define RS_TYPE_BELL_TABLE (rs_bell_table_get_type())
G_DECLARE_FINAL_TYPE(RsBellTable, rs_bell_table, RS, BELL_TABLE, AdwBin)

void rs_bell_table_fill(RsBellTable *self, const RsSeriesRules *rules);
/* The next period, as long as the last and after the same break. It takes the focus. */
void rs_bell_table_add_line(RsBellTable *self);
gboolean rs_bell_table_is_empty(RsBellTable *self);
/* Appends the value of "bells", which may be empty. Returns what is wrong, or NULL; the field that
 * is at fault then has the focus. */
char *rs_bell_table_read(RsBellTable *self, GString *value);
