#include "sort/run.h"

#include "sort/delta.h"

/* Two lengths below 2^28 as varints. */
#define MAX_LENGTHS_BYTES 8

void rs_run_writer_clear(RsRunWriter *writer) {
  rs_buffer_clear(&writer->tails);
  rs_buffer_clear(&writer->label);
  rs_buffer_clear(&writer->frames);
}

/* Takes records until the block, as it will stand decoded, is full; always at least one. */
static gsize measure(RsRunWriter *writer, const RsRecord *records, gsize count, double share,
                     RsBlockHead *head) {
  gsize room = (gsize)(share * RS_BLOCK_BYTES);
  gsize longest_key = 0;
  gsize taken = 0;
  gsize bytes = 0;
  do {
    longest_key = MAX(longest_key, records[taken].key_length);
    bytes += rs_record_bytes(&records[taken++]).length;
  } while (taken < count &&
           bytes + rs_record_bytes(&records[taken]).length + (taken + 1) * sizeof(RsRecord) <=
               room);
  *head = (RsBlockHead){(guint32)bytes, records[taken - 1].key_length};
  rs_block_limits_raise(&writer->limits,
                        (RsBlockLimits){bytes + taken * sizeof(RsRecord), taken, longest_key});
  return taken;
}

/* All of a label but its deltas. */
static char *put_label(char *to, const RsBlockHead *head, const RsRecord *records, gsize count) {
  to = rs_put_span(to, (RsSpan){(const char *)head, sizeof *head});
  to = rs_put_span(to, rs_record_key(&records[count - 1]));
  for (gsize i = 0; i < count; i++)
    to = rs_put_varint(rs_put_varint(to, records[i].key_length), records[i].value_length);
  return to;
}

static gsize bound_label(gsize bytes, gsize records, gsize key_bytes) {
  return sizeof(RsBlockHead) + key_bytes + records * MAX_LENGTHS_BYTES +
         MIN(bytes + bytes / 8 + records * (RS_DELTA_STEP + 2),
             records * (RS_DELTA_MAX_STEPS * RS_DELTA_STEP + RS_DELTA_OVERHEAD));
}

gsize rs_run_bound_frame(RsBlockLimits limits) {
  /* Merge rounds cut new blocks, which may be fuller than any so far. */
  gsize bytes = MAX(limits.bytes, RS_BLOCK_BYTES);
  gsize records = RS_BLOCK_BYTES / sizeof(RsRecord);
  return rs_frame_bound(bytes, bound_label(bytes, records, limits.key_bytes));
}

gsize rs_run_writer_pack(RsRunWriter *writer, const RsRecord *records, gsize count, double share) {
  RsBlockHead head;
  gsize taken = measure(writer, records, count, share, &head);
  head.steps = rs_delta_choose_steps(records, taken);
  char *label = rs_buffer_ensure(&writer->label, bound_label(head.bytes, taken, head.key_length));
  char *tails = rs_buffer_ensure(&writer->tails, head.bytes);
  RsDeltaStreams streams = {rs_delta_get_best(), head.steps,
                            put_label(label, &head, records, taken), tails};
  rs_delta_encode(&streams, records, taken, count);

  RsSpan raw = {tails, (gsize)(streams.tails - tails)};
  RsSpan plain = {label, (gsize)(streams.deltas - label)};
  rs_buffer_ensure(&writer->frames, writer->used + rs_frame_bound(raw.length, plain.length));
  writer->used +=
      rs_frame_pack(writer->frames.data + writer->used, raw, plain, (guint)taken, writer->packing);
  return taken;
}

gsize rs_run_writer_copy(RsRunWriter *writer, const RsRecord *records, gsize count, double share,
                         char *memory, RsPlace *place) {
  RsBlockHead head;
  gsize taken = measure(writer, records, count, share, &head);
  char *frame = memory + place->offset + place->size;
  char *label = frame + sizeof(RsFrameHeader);
  for (gsize i = 0; i < taken; i++) {
    rs_records_prefetch(records, count, i);
    label = rs_put_padded(label, rs_record_bytes(&records[i]));
  }
  const char *end = put_label(label, &head, records, taken);
  RsFrameHeader header = {0, (guint32)(end - frame), head.bytes, (guint32)(end - label),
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
  /* At worst each record is a block, and stands again as its last key. */
  return run->bytes * 2 + run->bytes / 128 +
         run->records * rs_frame_bound(1, sizeof(RsBlockHead) + MAX_LENGTHS_BYTES);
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

RsBlockHead rs_block_peek(const char *frame, RsSpan *last_key) {
  RsBlockHead head;
  const char *label = rs_frame_get_label(frame).data;
  memcpy(&head, label, sizeof head);
  *last_key = (RsSpan){label + sizeof head, head.key_length};
  return head;
}

RsBlock *rs_block_decode(const char *frame, const RsPlace *place, RsBuffer *tails, GError **error) {
  RsFrameHeader header = rs_frame_get_header(frame);
  RsSpan last_key;
  RsBlockHead head = rs_block_peek(frame, &last_key);
  gsize own_bytes = place->memory ? 0 : head.bytes + RS_PADDING;
  g_autofree RsBlock *block = g_malloc(sizeof *block + header.count * sizeof(RsRecord) + own_bytes);
  block->next = NULL;
  block->references = 1;
  block->place = *place;
  block->count = header.count;

  char *own = (char *)(block->records + header.count);
  const char *key = place->memory ? frame + sizeof header : own;
  const char *label = last_key.data + last_key.length;
  for (guint i = 0; i < header.count; i++) {
    guint32 key_length = (guint32)rs_take_varint(&label);
    guint32 value_length = (guint32)rs_take_varint(&label);
    block->records[i] = (RsRecord){key, key_length, value_length};
    key += key_length + value_length;
  }
  if (place->memory)
    return g_steal_pointer(&block);

  RsDeltaStreams streams = {rs_delta_get_best(), head.steps, (char *)label,
                            head.steps ? rs_buffer_ensure(tails, header.raw_length) : own};
  if (!rs_frame_unpack(frame, streams.tails, error))
    return NULL;
  if (head.steps)
    rs_delta_decode(&streams, block->records, block->count);
  return g_steal_pointer(&block);
}

void rs_block_unref(RsBlock *block) {
  if (--block->references == 0)
    g_free(block);
}
