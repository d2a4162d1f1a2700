/* The sorter for a caller with one thread: push records, finish, then pull them in order. Sorting
 * and merging go on in the background meanwhile. After a failure every call fails the same way. */
#pragma once

#include "sort/sorter.h"

typedef struct RsSortStream RsSortStream;

/* `progress` may be NULL. */
RsSortStream *rs_sort_stream_new(const RsPlan *plan, RsScratch *scratch, RsProgress *progress);
/* Allowed at any point. */
void rs_sort_stream_free(RsSortStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSortStream, rs_sort_stream_free)

gboolean rs_sort_stream_push(RsSortStream *stream, RsSpan key, RsSpan value, GError **error);
gboolean rs_sort_stream_finish(RsSortStream *stream, GError **error);
/* `*record` is NULL at the end, and valid until the next call. */
gboolean rs_sort_stream_pull(RsSortStream *stream, const RsRecord **record, GError **error);
