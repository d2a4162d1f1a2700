#include "timetable/slots.h"

#include "base/error.h"
#include "timetable/locate.h"

RsSlots *rs_slots_new(const RsOccupancy *occupancy, const RsOverlay *overlay) {
  RsSlots *slots = g_new0(RsSlots, 1);
  slots->occupancy = occupancy;
  slots->overlay = overlay;
  slots->left_out = RS_NONE;
  slots->blocks = rs_store_reader_new(occupancy->blocks);
  slots->arrivals = rs_store_reader_new(overlay->arrivals);
  slots->next_block = slots->next_arrival = RS_NONE;
  return slots;
}

void rs_slots_free(RsSlots *slots) {
  rs_store_reader_free(slots->blocks);
  rs_store_reader_free(slots->arrivals);
  g_clear_error(&slots->error);
  g_free(slots);
}

gboolean rs_slots_check(RsSlots *slots, GError **error) {
  return rs_error_pass_on(&slots->error, error);
}

/* Returns the block's slots, or NULL with a room that comes after all others. */
static const char *read_block(RsSlots *slots, guint64 index, RsSlotBlock *block) {
  RsSpan item;
  if (slots->error || index >= rs_store_get_count(slots->occupancy->blocks) ||
      !rs_store_read(slots->blocks, index, &item, &slots->error)) {
    *block = (RsSlotBlock){.room = RS_NONE, .capacity = 1};
    return NULL;
  }
  memcpy(block, item.data, sizeof *block);
  return item.data + sizeof *block;
}

static RsSlot read_arrival(RsSlots *slots, guint64 index) {
  RsSlot slot;
  if (slots->error || index >= rs_store_get_count(slots->overlay->arrivals) ||
      !rs_store_read_into(slots->arrivals, index, &slot, sizeof slot, &slots->error))
    return (RsSlot){.room = RS_NONE};
  return slot;
}

static void fetch_arrival(RsSlots *slots) {
  for (;; slots->next_arrival++) {
    RsSlot slot = read_arrival(slots, slots->next_arrival);
    if (slot.room != slots->room || slot.from >= slots->period.to) {
      slots->arrival.from = G_MAXINT64;
      return;
    }
    if (slot.to > slots->period.from && slot.position != slots->left_out) {
      slots->arrival = slot;
      slots->next_arrival++;
      return;
    }
  }
}

static void decode_block(RsSlots *slots) {
  RsSlotBlock block;
  const char *from = read_block(slots, slots->next_block, &block);
  slots->n_ready = slots->next_ready = 0;
  slots->more_blocks = from && block.room == slots->room;
  if (!slots->more_blocks)
    return;
  slots->next_block++;
  const RsMarks gone = slots->overlay->gone;
  const RsPeriod period = slots->period;
  const guint64 left_out = slots->left_out;
  rs_slot_block_unpack(from, block.room, slots->ready, block.n_slots);
  guint n_ready = 0;
  for (const RsSlot *slot = slots->ready; slot < slots->ready + block.n_slots; slot++) {
    if (slot->from >= period.to) {
      slots->more_blocks = FALSE;
      break;
    }
    gboolean absent = rs_marks_get(&gone, slot->position) || slot->position == left_out;
    if (slot->to <= period.from || (absent && !(slot->flags & RS_SLOT_UNCHECKED)))
      continue;
    if (slot != &slots->ready[n_ready])
      slots->ready[n_ready] = *slot;
    n_ready++;
  }
  slots->n_ready = n_ready;
}

const RsSlot *rs_slots_next_slowly(RsSlots *slots) {
  while (slots->next_ready == slots->n_ready && slots->more_blocks)
    decode_block(slots);
  if (slots->next_ready < slots->n_ready &&
      slots->ready[slots->next_ready].from <= slots->arrival.from)
    return &slots->ready[slots->next_ready++];
  if (slots->arrival.from == G_MAXINT64)
    return NULL;
  slots->arrived = slots->arrival;
  fetch_arrival(slots);
  return &slots->arrived;
}

static gboolean block_is_before(gpointer data, guint64 index) {
  RsSlots *slots = data;
  RsSlotBlock block;
  read_block(slots, index, &block);
  return block.room != slots->room ? block.room < slots->room : block.reach <= slots->period.from;
}

static gboolean arrival_is_before(gpointer data, guint64 index) {
  RsSlots *slots = data;
  return read_arrival(slots, index).room < slots->room;
}

static guint64 locate(RsSlots *slots, RsStore *store, guint64 near, RsIsBeforeFunc is_before) {
  guint64 count = rs_store_get_count(store);
  return rs_locate(0, count, near == count ? near - 1 : near, is_before, slots);
}

void rs_slots_seek(RsSlots *slots, guint64 room, RsPeriod period) {
  slots->room = room;
  slots->period = period;
  slots->next_block = locate(slots, slots->occupancy->blocks, slots->next_block, block_is_before);
  slots->next_arrival =
      locate(slots, slots->overlay->arrivals, slots->next_arrival, arrival_is_before);
  RsSlotBlock block;
  read_block(slots, slots->next_block, &block);
  slots->more_blocks = block.room == room;
  if (!slots->more_blocks)
    read_block(slots, slots->next_block - 1, &block);
  slots->capacity = block.capacity;
  slots->n_ready = slots->next_ready = 0;
  fetch_arrival(slots);
}
