/* What a calendar needs of an RRULE before its rows are made: a zone's changes, and the parts of a
 * series that was split. Times are on one wall clock. */
#pragma once

#include "base/bytes.h"

/* Empty if the rule has none such. */
RsSpan rs_ics_rule_get_part(RsSpan rule, const char *name);
/* `start` and the rule's times up to `last`, as gint64, of which there may be `most`. COUNT holds,
 * but UNTIL is left to the caller. NULL if there are more, or the rule cannot be read. */
GArray *rs_ics_rule_list(RsSpan rule, gint64 start, gint64 last, guint most);
/* Appends a rule with no COUNT and no UNTIL, whose times are all `shift` later than those that
 * `rule` gives from `start` on. Fails if there is none. */
gboolean rs_ics_rule_shift(RsSpan rule, gint64 start, gint64 shift, GString *shifted);
