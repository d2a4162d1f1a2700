#include "check/occupancy.h"

#include "base/queue.h"
#include "booking/entry.h"
#include "check/census.h"
#include "reading/kinds.h"

#define QUEUE_MEMORY (256 * RS_KIB)

struct RsOccupancyWriter {
  RsOccupancy *occupancy;
  const RsRules *rules;
  GString *room_key;
  const RsCensus *census;
  guint next_unbooked;
  RsQueue later; /* slots that start after the booking at hand: position and flags, then the end */

  RsSlotBlock block;
  RsSlot slots[RS_SLOTS_PER_BLOCK];
};

static gboolean store_block(RsOccupancyWriter *writer, GError **error) {
  RsStore *blocks = writer->occupancy->blocks;
  char *to = rs_store_reserve(blocks, sizeof writer->block + RS_SLOT_BLOCK_BOUND, error);
  if (!to)
    return FALSE;
  to = rs_put_span(to, (RsSpan){(const char *)&writer->block, sizeof writer->block});
  rs_store_commit(blocks, writer->block.n_slots
                              ? rs_slot_block_pack(to, writer->slots, writer->block.n_slots)
                              : to);
  writer->block.n_slots = 0;
  return TRUE;
}

static inline gboolean put_slot(RsOccupancyWriter *writer, RsPeriod period, guint64 position,
                                guint flags, GError **error) {
  writer->slots[writer->block.n_slots++] = (RsSlot){period.from, period.to, position, 0, flags};
  writer->block.reach = MAX(writer->block.reach, period.to);
  return writer->block.n_slots < RS_SLOTS_PER_BLOCK || store_block(writer, error);
}

static gboolean put_later(RsOccupancyWriter *writer, RsPeriod period, guint64 position, guint flags,
                          GError **error) {
  RsQueueItem item = {period.from, position << RS_SLOT_FLAG_BITS | flags, (guint64)period.to};
  return rs_queue_push(&writer->later, item, error);
}

static inline gboolean put_due(RsOccupancyWriter *writer, gint64 now, GError **error) {
  for (RsQueueItem item; G_UNLIKELY(writer->later.least <= now);)
    if (!rs_queue_pop(&writer->later, &item, error) ||
        !put_slot(writer, (RsPeriod){item.key, (gint64)item.second},
                  item.first >> RS_SLOT_FLAG_BITS, item.first % (1 << RS_SLOT_FLAG_BITS), error))
      return FALSE;
  return TRUE;
}

static gboolean close_room(RsOccupancyWriter *writer, GError **error) {
  return put_due(writer, RS_FOREVER, error) &&
         (!writer->block.n_slots || store_block(writer, error));
}

static void begin_room(RsOccupancyWriter *writer, RsSpan key) {
  GArray *gaps = writer->occupancy->gaps;
  RsGapRun run = {writer->occupancy->n_resources, rs_rules_get_room_gap(writer->rules, key)};
  if (run.gap != g_array_index(gaps, RsGapRun, gaps->len - 1).gap)
    g_array_append_val(gaps, run);
  writer->occupancy->n_rooms += rs_key_get_kind(key) == RS_KIND_ROOMS;
  rs_string_append_span(g_string_truncate(writer->room_key, 0), key);
  writer->block = (RsSlotBlock){writer->occupancy->n_resources++, -RS_FOREVER,
                                rs_rules_get_capacity(writer->rules, key)};
}

/* `key` is that of the next booked room, or NULL at the end. */
static gboolean turn_to_room(RsOccupancyWriter *writer, const RsSpan *key, GError **error) {
  if (!close_room(writer, error))
    return FALSE;
  for (const RsUnbookedRoom *room;
       writer->census &&
       (room = rs_census_next_unbooked(writer->census, &writer->next_unbooked, key));) {
    begin_room(writer, rs_span_of(room->key));
    if (!store_block(writer, error))
      return FALSE;
  }
  if (key)
    begin_room(writer, *key);
  return TRUE;
}

static inline gboolean add_booking(RsOccupancyWriter *writer, const RsBooking *booking,
                                   guint64 position, GError **error) {
  RsOccupancy *occupancy = writer->occupancy;
  RsSpan open_key = {writer->room_key->str, writer->room_key->len};
  if ((!occupancy->n_resources || !rs_span_equal(booking->room_key, open_key)) &&
      !turn_to_room(writer, &booking->room_key, error))
    return FALSE;
  guint flags = rs_slot_flags_of(booking->flags);
  RsPeriod period = rs_occupancy_widen(occupancy, writer->block.room,
                                       (RsPeriod){booking->start, booking->end}, flags);
  occupancy->n_bookings++;
  if (!(flags & RS_SLOT_PERSON))
    occupancy->span =
        (RsPeriod){MIN(occupancy->span.from, period.from), MAX(occupancy->span.to, period.to)};
  return put_due(writer, booking->start, error) &&
         (period.from > booking->start ? put_later(writer, period, position, flags, error)
                                       : put_slot(writer, period, position, flags, error));
}

static gboolean add_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  for (gsize i = 0; i < slice->n_records && rs_entry_is_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!add_booking(data, &booking, slice->position + i, error))
      return FALSE;
  }
  return TRUE;
}

RsSliceStage rs_occupancy_writer_get_stage(RsOccupancyWriter *writer) {
  return (RsSliceStage){add_slice, writer, TRUE};
}

static gboolean copy_slots(RsOccupancyWriter *writer, const char *packed, guint count,
                           GError **error) {
  RsSlot slots[RS_SLOTS_PER_BLOCK];
  rs_slot_block_unpack(packed, writer->block.room, slots, count);
  for (const RsSlot *slot = slots; slot < slots + count; slot++)
    if (!put_due(writer, slot->from, error) ||
        !put_slot(writer, (RsPeriod){slot->from, slot->to}, slot->position, slot->flags, error))
      return FALSE;
  return TRUE;
}

gboolean rs_occupancy_writer_copy(RsOccupancyWriter *writer, const RsOccupancy *from,
                                  RsNextPeriodFunc next_unchecked, gpointer data,
                                  RsProgress *progress, GError **error) {
  RsStore *blocks = writer->occupancy->blocks;
  g_array_unref(writer->occupancy->gaps);
  *writer->occupancy = *from;
  g_array_ref(from->gaps);
  writer->occupancy->blocks = blocks;
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(from->blocks);
  gboolean has_unchecked = FALSE;
  for (guint64 i = 0; i < rs_store_get_count(from->blocks); i++) {
    RsSpan item;
    RsSlotBlock block;
    if (!rs_progress_check(progress, error) || !rs_store_read(reader, i, &item, error))
      return FALSE;
    memcpy(&block, item.data, sizeof block);
    if (i == 0 || block.room != writer->block.room) {
      if (!close_room(writer, error))
        return FALSE;
      writer->block = (RsSlotBlock){block.room, -RS_FOREVER, block.capacity};
      for (RsPeriod period;
           block.room < from->n_rooms && next_unchecked(data, block.room, &period);)
        if (!put_later(writer, period, 0, RS_SLOT_UNCHECKED, error))
          return FALSE;
      has_unchecked = writer->later.count > 0;
    }
    if (!(has_unchecked ? copy_slots(writer, item.data + sizeof block, block.n_slots, error)
                        : rs_store_append(blocks, item.data, item.length, error)))
      return FALSE;
  }
  return TRUE;
}

RsOccupancyWriter *rs_occupancy_writer_new(const RsRules *rules, const RsCensus *census,
                                           RsScratch *scratch, gsize memory) {
  RsOccupancyWriter *writer = g_new(RsOccupancyWriter, 1);
  *writer = (RsOccupancyWriter){g_new(RsOccupancy, 1), rules, g_string_new(NULL), census};
  *writer->occupancy =
      (RsOccupancy){rs_store_new(scratch, memory), g_array_new(FALSE, FALSE, sizeof(RsGapRun)),
                    .span = {RS_FOREVER, -RS_FOREVER}};
  g_array_append_vals(writer->occupancy->gaps, &(RsGapRun){0, rs_rules_get_gap_seconds(rules)}, 1);
  rs_queue_init(&writer->later, scratch, QUEUE_MEMORY);
  return writer;
}

RsOccupancy *rs_occupancy_writer_finish(RsOccupancyWriter *writer, GError **error) {
  return turn_to_room(writer, NULL, error) ? g_steal_pointer(&writer->occupancy) : NULL;
}

void rs_occupancy_writer_free(RsOccupancyWriter *writer) {
  rs_queue_clear(&writer->later);
  g_string_free(writer->room_key, TRUE);
  g_clear_pointer(&writer->occupancy, rs_occupancy_free);
  g_free(writer);
}

void rs_occupancy_free(RsOccupancy *occupancy) {
  rs_store_free(occupancy->blocks);
  g_array_unref(occupancy->gaps);
  g_free(occupancy);
}
