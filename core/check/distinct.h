/* Conflicts between the same rows, as when two series clash week after week, are one distinct
 * conflict. Each is known by a digest of its rows, which are taken as a set. */
#pragma once

#include "base/scratch.h"
#include "sort/plan.h"
#include "table/table.h"

/* The digest of a conflict that can have no like: one of its rows has no other booking. */
#define RS_NEVER_REPEATS 0

/* Makes the digest of one conflict after another. It starts zeroed. */
typedef struct {
  guint64 sum;
  gboolean is_unique; /* the rest of this conflict need not be added */
  guint n_rows;
  guint64 rows[8];
  GHashTable *more_rows;
} RsRowSet;

void rs_row_set_add(RsRowSet *set, const RsRow *row);
/* Empties the set. The same rows have another digest for each kind, such as rooms and teachers. */
guint64 rs_row_set_take_digest(RsRowSet *set, guint kind);
void rs_row_set_clear(RsRowSet *set);

/* Counts different digests in bounded memory. Those with different tags are counted apart. */
typedef struct RsDistinct RsDistinct;

#define RS_DISTINCT_TAGS 256

/* `scratch` must outlive it. */
RsDistinct *rs_distinct_new(RsScratch *scratch);
void rs_distinct_free(RsDistinct *distinct);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDistinct, rs_distinct_free)

gboolean rs_distinct_add(RsDistinct *distinct, guint64 digest, guint8 tag, GError **error);
/* Once, after the last. `tuning` is for a sort, which few digests do not need. */
gboolean rs_distinct_finish(RsDistinct *distinct, const RsTuning *tuning, GError **error);
/* Until it is finished, this may be a little too high. */
guint64 rs_distinct_count(const RsDistinct *distinct, guint8 tag);
