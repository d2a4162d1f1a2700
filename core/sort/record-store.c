#include "sort/record-store.h"

gboolean rs_record_store(RsStore *store, const RsRecord *record, const guint64 *numbers,
                         guint n_numbers, GError **error) {
  RsSpan bytes = rs_record_bytes(record);
  char *to = rs_store_reserve(store, (n_numbers + 1) * RS_VARINT_MAX + bytes.length, error);
  if (!to)
    return FALSE;
  for (guint i = 0; i < n_numbers; i++)
    to = rs_put_varint(to, numbers[i]);
  rs_store_commit(store, rs_put_span(rs_put_varint(to, record->key_length), bytes));
  return TRUE;
}

RsRecord rs_record_take(RsSpan item, guint64 *numbers, guint n_numbers) {
  const char *from = item.data;
  for (guint i = 0; i < n_numbers; i++)
    numbers[i] = rs_take_varint(&from);
  guint32 key_length = (guint32)rs_take_varint(&from);
  return (RsRecord){from, key_length, (guint32)(item.data + item.length - from) - key_length};
}

gboolean rs_record_load(RsStoreReader *reader, guint64 index, RsRecord *record, guint64 *numbers,
                        guint n_numbers, GError **error) {
  RsSpan item;
  if (!rs_store_read(reader, index, &item, error))
    return FALSE;
  *record = rs_record_take(item, numbers, n_numbers);
  return TRUE;
}

void rs_record_keep(RsRecord *record, RsBuffer *buffer) {
  if (record->key == buffer->data)
    return;
  RsSpan bytes = rs_record_bytes(record);
  rs_put_span(rs_buffer_ensure(buffer, bytes.length), bytes);
  record->key = buffer->data;
}
