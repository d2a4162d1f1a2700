/* Writes another date, time or length in the way that a cell already has. All text is UTF-8. */
#pragma once

#include "table/values/moment.h"

typedef struct {
  RsDateOrder order;
  gboolean is_time;          /* a column of times, where 0930 is one */
  const GPtrArray *examples; /* other cells of the column, for what one alone does not show */
} RsCellStyle;

/* `local` is seconds since 1970 on the wall clock. What the cell does not hold is not added, except
 * for a time other than midnight if `with_time`. Where its way cannot say it, ISO's is used. */
char *rs_restyle_moment(const char *cell, const RsCellStyle *style, gint64 local,
                        gboolean with_time);
/* `cell` stands for `old_seconds`. */
char *rs_restyle_duration(const char *cell, gint64 old_seconds, gint64 seconds);
/* `cell` names some weekdays. Bit 0 is Monday. */
char *rs_restyle_weekdays(const char *cell, guint weekdays);
