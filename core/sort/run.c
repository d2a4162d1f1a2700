#include "sort/run.h"

/* Two lengths below 2^28 as varints. */
#define MAX_LENGTHS_BYTES 8

void rs_run_writer_clear(RsRunWriter *writer) {
  rs_buffer_clear(&writer->block);
  rs_buffer_clear(&writer->frames);
}

/* Writes records until the block, as it will stand decoded, is full; always at least one. */
static gsize gather(RsRunWriter *writer, const RsRecord *records, gsize count, double share,
                    char *block, gsize *length) {
  gsize room = (gsize)(share * RS_BLOCK_BYTES);
  gsize longest_key = writer->limits.key_bytes;
  char *to = block;
  gsize taken = 0;
  do {
    rs_records_prefetch(records, count, taken);
    const RsRecord *record = &records[taken++];
    to = rs_put_varint(rs_put_varint(to, record->key_length), record->value_length);
    to = rs_put_span(to, rs_record_bytes(record));
    longest_key = MAX(longest_key, record->key_length);
  } while (taken < count && (gsize)(to - block) + rs_record_bytes(&records[taken]).length +
                                    (taken + 1) * sizeof(RsRecord) + MAX_LENGTHS_BYTES <=
                                room);
  *length = (gsize)(to - block);
  rs_block_limits_raise(&writer->limits,
                        (RsBlockLimits){*length + taken * sizeof(RsRecord), taken, longest_key});
  return taken;
}

gsize rs_run_writer_pack(RsRunWriter *writer, const RsRecord *records, gsize count, double share) {
  gsize most = MAX(RS_BLOCK_BYTES, rs_record_bytes(records).length + MAX_LENGTHS_BYTES);
  char *block = rs_buffer_ensure(&writer->block, most);
  gsize length = 0;
  gsize taken = gather(writer, records, count, share, block, &length);
  RsSpan last_key = rs_record_key(&records[taken - 1]);
  rs_buffer_ensure(&writer->frames, writer->used + rs_frame_bound(length, last_key.length));
  writer->used += rs_frame_pack(writer->frames.data + writer->used, (RsSpan){block, length},
                                last_key, (guint)taken);
  return taken;
}

gsize rs_run_writer_copy(RsRunWriter *writer, const RsRecord *records, gsize count, double share,
                         char *memory, RsPlace *place) {
  char *frame = memory + place->offset + place->size;
  char *block = frame + sizeof(RsFrameHeader);
  gsize length = 0;
  gsize taken = gather(writer, records, count, share, block, &length);
  RsSpan last_key = rs_record_key(&records[taken - 1]);
  const char *end = rs_put_span(block + length, last_key);
  RsFrameHeader header = {0, (guint32)(end - frame), (guint32)length, (guint32)last_key.length,
                          (guint32)taken};
  memcpy(frame, &header, sizeof header);
  place->size += header.size;
  return taken;
}

gboolean rs_run_writer_flush(RsRunWriter *writer, RsScratch *scratch, RsPlace *place,
                             GError **error) {
  gsize length = writer->used;
  writer->used = 0;
  place->size += length;
  return rs_scratch_write(scratch, place->offset + place->size - length, writer->frames.data,
                          length, error);
}

guint64 rs_run_bound(const RsRun *run) {
  /* At worst each record is a block, and stands again as its label. */
  return run->bytes * 2 + run->bytes / 128 +
         run->records * rs_frame_bound(MAX_LENGTHS_BYTES + 1, 0);
}

void rs_run_release(const RsRun *run, RsScratch *scratch) {
  if (!run->place.memory)
    rs_scratch_release(scratch, run->place.offset, run->place.size);
}

const char *rs_run_fetch_frame(RsScratch *scratch, const RsPlace *place, gsize read_ahead,
                               char *buffer, GError **error) {
  if (place->memory)
    return place->memory + place->offset;
  return rs_scratch_read(scratch, place->offset, buffer, place->size + read_ahead, error) &&
                 rs_frame_verify(buffer, place->size, error)
             ? buffer
             : NULL;
}

RsBlock *rs_block_decode(const char *frame, const RsPlace *place, GError **error) {
  RsFrameHeader header = rs_frame_get_header(frame);
  gsize own_bytes = place->memory ? 0 : header.raw_length + RS_PADDING;
  g_autofree RsBlock *block = g_malloc(sizeof *block + header.count * sizeof(RsRecord) + own_bytes);
  block->next = NULL;
  block->references = 1;
  block->place = *place;
  block->count = header.count;
  char *own = (char *)(block->records + header.count);
  if (!place->memory && !rs_frame_unpack(frame, own, error))
    return NULL;
  const char *from = place->memory ? frame + sizeof header : own;
  for (guint i = 0; i < header.count; i++) {
    guint32 key_length = (guint32)rs_take_varint(&from);
    guint32 value_length = (guint32)rs_take_varint(&from);
    block->records[i] = (RsRecord){from, key_length, value_length};
    from += key_length + value_length;
  }
  return g_steal_pointer(&block);
}

void rs_block_unref(RsBlock *block) {
  if (--block->references == 0)
    g_free(block);
}
