#include "resolve/occupancy.h"

#include "base/queue.h"
#include "booking/entry.h"
#include "resolve/doubts.h"

#define QUEUE_MEMORY (256 * RS_KIB)

typedef struct {
  RsOccupancy *occupancy;
  const RsRules *rules;
  RsDoubts *doubts;
  GString *room_key;
  RsQueue later; /* slots that start after the booking at hand: position and flags, then the end */

  RsSlotBlock block;
  RsSlot slots[RS_SLOTS_PER_BLOCK];
} Builder;

static gboolean close_block(Builder *builder, GError **error) {
  RsStore *blocks = builder->occupancy->blocks;
  if (!builder->block.n_slots)
    return TRUE;
  char *to = rs_store_reserve(blocks, sizeof builder->block + RS_SLOT_BLOCK_BOUND, error);
  if (!to)
    return FALSE;
  to = rs_put_span(to, (RsSpan){(const char *)&builder->block, sizeof builder->block});
  rs_store_commit(blocks, rs_slot_block_pack(to, builder->slots, builder->block.n_slots));
  builder->block.n_slots = 0;
  return TRUE;
}

static inline gboolean put_slot(Builder *builder, RsPeriod period, guint64 position, guint flags,
                                GError **error) {
  builder->slots[builder->block.n_slots++] = (RsSlot){period.from, period.to, position, 0, flags};
  builder->block.reach = MAX(builder->block.reach, period.to);
  return builder->block.n_slots < RS_SLOTS_PER_BLOCK || close_block(builder, error);
}

static gboolean put_later(Builder *builder, RsPeriod period, guint64 position, guint flags,
                          GError **error) {
  RsQueueItem item = {period.from, position << RS_SLOT_FLAG_BITS | flags, (guint64)period.to};
  return rs_queue_push(&builder->later, item, error);
}

static inline gboolean put_due(Builder *builder, gint64 now, GError **error) {
  for (RsQueueItem item; G_UNLIKELY(builder->later.least <= now);)
    if (!rs_queue_pop(&builder->later, &item, error) ||
        !put_slot(builder, (RsPeriod){item.key, (gint64)item.second},
                  item.first >> RS_SLOT_FLAG_BITS, item.first % (1 << RS_SLOT_FLAG_BITS), error))
      return FALSE;
  return TRUE;
}

static gboolean close_room(Builder *builder, GError **error) {
  return put_due(builder, RS_FOREVER, error) && close_block(builder, error);
}

static gboolean open_room(Builder *builder, RsSpan key, GError **error) {
  rs_string_append_span(g_string_truncate(builder->room_key, 0), key);
  builder->block = (RsSlotBlock){builder->occupancy->n_rooms++, -RS_FOREVER,
                                 rs_rules_get_capacity(builder->rules, key)};
  for (RsPeriod doubt; rs_doubts_take(builder->doubts, key, &doubt);)
    if (!put_later(builder, doubt, 0, RS_SLOT_DOUBT, error))
      return FALSE;
  return TRUE;
}

static inline gboolean add_booking(Builder *builder, const RsBooking *booking, guint64 position,
                                   GError **error) {
  RsOccupancy *occupancy = builder->occupancy;
  RsSpan open_key = {builder->room_key->str, builder->room_key->len};
  if ((!occupancy->n_rooms || !rs_span_equal(booking->room_key, open_key)) &&
      !(close_room(builder, error) && open_room(builder, booking->room_key, error)))
    return FALSE;
  guint flags = rs_slot_flags_of(booking->flags);
  RsPeriod period = rs_occupancy_widen(occupancy, (RsPeriod){booking->start, booking->end}, flags);
  occupancy->span.from = MIN(occupancy->span.from, period.from);
  occupancy->span.to = MAX(occupancy->span.to, period.to);
  return put_due(builder, booking->start, error) &&
         (period.from > booking->start ? put_later(builder, period, position, flags, error)
                                       : put_slot(builder, period, position, flags, error));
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

RsOccupancy *rs_occupancy_new(RsResult *result, gsize memory, RsProgress *progress,
                              GError **error) {
  RsSorter *sorter = rs_result_get_sorter(result);
  rs_progress_begin(progress, RS_PHASE_RESOLVE, 0, rs_sorter_get_stats(sorter).records);
  g_autoptr(RsDoubts) doubts = rs_doubts_new(result, progress, error);
  if (!doubts)
    return NULL;
  g_autoptr(RsOccupancy) occupancy = g_new0(RsOccupancy, 1);
  occupancy->blocks = rs_store_new(rs_result_get_scratch(result), memory);
  occupancy->gap = rs_period_get_gap(result, 0);
  occupancy->n_bookings = rs_result_get_counts(result).bookings;
  occupancy->span = (RsPeriod){RS_FOREVER, -RS_FOREVER};

  g_autoptr(GString) room_key = g_string_new(NULL);
  Builder builder = {occupancy, rs_result_get_rules(result), doubts, room_key};
  rs_queue_init(&builder.later, rs_result_get_scratch(result), QUEUE_MEMORY);
  const RsSliceStage stage = {add_slice, &builder, TRUE};
  gboolean built = rs_sorter_merge(sorter, &stage, 1, progress, error) &&
                   close_room(&builder, error) && rs_doubts_check(doubts, error);
  rs_queue_clear(&builder.later);
  return built ? g_steal_pointer(&occupancy) : NULL;
}

void rs_occupancy_free(RsOccupancy *occupancy) {
  rs_store_free(occupancy->blocks);
  g_free(occupancy);
}
