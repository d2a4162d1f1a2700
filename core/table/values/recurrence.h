/* Walks an RRULE of RFC 5545 on one wall clock. This is the one place that calls libical. */
#pragma once

#include <glib.h>

/* Whether a part such as BYMONTH has numbers in its range. */
gboolean rs_rule_part_is_number_list(const char *name, const char *value);

/* Returns whether to go on. */
typedef gboolean (*RsRuleTake)(gpointer data, gint64 time);

/* Gives the times of `rule`, which is in capitals and has no UNTIL, from `first` to `last`. Returns
 * FALSE if it cannot be read. Any thread may call it. */
gboolean rs_rule_walk(const char *rule, gint64 first, gint64 last, RsRuleTake take, gpointer data);
