/* Records that must outlive their slice: in a store, or one in a buffer. */
#pragma once

#include "base/buffer.h"
#include "base/store.h"
#include "sort/record.h"

/* Stores the record with a few numbers of the caller's. */
gboolean rs_record_store(RsStore *store, const RsRecord *record, const guint64 *numbers,
                         guint n_numbers, GError **error);
gboolean rs_record_load(RsStoreReader *reader, guint64 index, RsRecord *record, guint64 *numbers,
                        guint n_numbers, GError **error);
/* The same, from an item that has been read. */
RsRecord rs_record_take(RsSpan item, guint64 *numbers, guint n_numbers);

/* Copies the record's bytes into `buffer`, unless they are there, and points it at them. */
void rs_record_keep(RsRecord *record, RsBuffer *buffer);
