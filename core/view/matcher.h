/* Looks for a piece of text in rows, whatever its letter case and accents. It belongs to one
 * thread. */
#pragma once

#include "check/result.h"

typedef struct RsMatcher RsMatcher;

/* `result` must outlive it. */
RsMatcher *rs_matcher_new(const RsResult *result, const char *text);
void rs_matcher_free(RsMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMatcher, rs_matcher_free)

gboolean rs_matcher_finds_in_text(RsMatcher *matcher, RsSpan utf8);
gboolean rs_matcher_finds_in_row(RsMatcher *matcher, const RsRow *row);
/* In its row, or in its room's name where no one cell holds that. */
gboolean rs_matcher_finds_in_booking(RsMatcher *matcher, const RsBooking *booking);
