#pragma once

#include "base/bytes.h"

/* A key with its value straight after it, in a padded buffer. Keys compare as bytes. */
typedef struct {
  const char *key;
  guint32 key_length, value_length;
} RsRecord;

static inline RsSpan rs_record_key(const RsRecord *record) {
  return (RsSpan){record->key, record->key_length};
}

static inline RsSpan rs_record_value(const RsRecord *record) {
  return (RsSpan){record->key + record->key_length, record->value_length};
}

static inline RsSpan rs_record_bytes(const RsRecord *record) {
  return (RsSpan){record->key, (gsize)record->key_length + record->value_length};
}

/* Records lie scattered, so a loop over them asks for the bytes of one that it will reach soon. */
static inline void rs_records_prefetch(const RsRecord *records, gsize count, gsize index) {
  RsSpan later = rs_record_bytes(&records[MIN(index + 24, count - 1)]);
  __builtin_prefetch(later.data);
  __builtin_prefetch(later.data + later.length / 2);
  __builtin_prefetch(later.data + later.length + 15); /* as far as a vector may reach */
}

/* Records that follow each other in the sorted order: a few megabytes of them. */
typedef struct {
  const RsRecord *records;
  gsize n_records;
  guint64 position; /* of the first, among all records */
} RsSlice;

/* One step that each slice of a merge goes through, as in RsStage. A slice stays valid, and with
 * the same worker, through all of the steps. */
typedef struct {
  gboolean (*run)(gpointer data, guint worker, const RsSlice *slice, GError **error);
  gpointer data;
  gboolean in_order;
} RsSliceStage;

/* How many of the sorted records have a key below `key`, or equal to it if `or_equal`. */
static inline gsize rs_records_count_below(const RsRecord *records, gsize count, RsSpan key,
                                           gboolean or_equal) {
  gsize low = 0;
  while (low < count) {
    gsize middle = low + (count - low) / 2;
    if (rs_span_compare(rs_record_key(&records[middle]), key) < (or_equal ? 1 : 0))
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}
