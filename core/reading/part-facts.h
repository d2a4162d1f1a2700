/* What the rows say of the columns that may share in naming a room. The facts are the same in
 * whatever order the rows come. */
#pragma once

#include "reading/source-private.h"

/* Looks at the columns that the sources' present readings point to, in their first rows or in all,
 * and adds to their facts. */
gboolean rs_sources_find_part_facts(RsSource *const *sources, guint n_sources, gboolean is_whole,
                                    RsProgress *progress, GError **error);
