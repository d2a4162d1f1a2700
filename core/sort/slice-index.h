/* Remembers which pieces of which blocks made each slice of the final merge. That gives random
 * access to the sorted records without storing them a second time. */
#pragma once

#include "sort/run.h"

/* The records that one block gives to one slice. */
typedef struct {
  RsBlock *block;
  guint from, count;
} RsPiece;

typedef struct RsSliceIndex RsSliceIndex;

RsSliceIndex *rs_slice_index_new(RsScratch *scratch);
void rs_slice_index_free(RsSliceIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSliceIndex, rs_slice_index_free)

gboolean rs_slice_index_add(RsSliceIndex *index, guint64 position, const RsPiece *pieces,
                            guint n_pieces, GError **error);

/* The sorter's reader; see sort/sorter.h for its calls. */
struct RsSorterReader *rs_slice_index_open_reader(RsSliceIndex *index);
