/* A table's row as a record. The value ends with the number of the row's file, and says whether the
 * row starts at the key: a key that is the row's own first bytes is not stored twice. */
#pragma once

#include "sort/chunk.h"
#include "table/table.h"

#define RS_ORDER_MAX_FILES 0x7FFF
#define RS_ORDER_TAG_BYTES 2

/* `key` is padded. */
static inline gboolean rs_order_record_add(RsChunk *chunk, RsSpan key, const RsRow *row,
                                           GError **error) {
  RsSpan text = row->text;
  gboolean shares = key.data == text.data;
  gsize length = (shares ? 0 : key.length) + text.length + RS_ORDER_TAG_BYTES;
  char *to = rs_chunk_reserve(chunk, length, error);
  if (!to)
    return FALSE;
  if (!shares)
    to = rs_put_padded(to, key);
  guint16 tag = (guint16)(row->file << 1 | (guint)shares);
  memcpy(rs_put_padded(to, text), &tag, sizeof tag);
  rs_chunk_commit(chunk, key.length, length - key.length);
  return TRUE;
}

/* An RsGetRowFunc. A row's number is not kept. */
static inline gboolean rs_order_record_get_row(const RsRecord *record, RsRow *row) {
  const char *end = record->key + record->key_length + record->value_length - RS_ORDER_TAG_BYTES;
  guint16 tag;
  memcpy(&tag, end, sizeof tag);
  const char *start = record->key + (tag & 1 ? 0 : record->key_length);
  *row = (RsRow){tag >> 1, 0, {start, (gsize)(end - start)}};
  return TRUE;
}
