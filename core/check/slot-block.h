/* A few neighbouring slots of one room, packed. Starts and positions are stored as steps from the
 * slot before. Each of the four columns then takes only as many bits as its values differ by, in
 * quarter hours or minutes where it can: a byte or two for a usual booking. */
#pragma once

#include "base/bytes.h"

#define RS_SLOTS_PER_BLOCK 128
#define RS_SLOT_BLOCK_BOUND ((RS_SLOTS_PER_BLOCK + 4) * 4 * sizeof(guint64))

typedef enum {
  RS_SLOT_WHOLE_DAYS = 1 << 0,
  RS_SLOT_PART = 1 << 1,      /* its row has other bookings */
  RS_SLOT_UNCHECKED = 1 << 2, /* no booking, but a problem row that might hold the room */
  RS_SLOT_ARRIVED = 1 << 3,   /* a booking that was moved here */
  RS_SLOT_OPEN_END = 1 << 4,
  RS_SLOT_PERSON = 1 << 5, /* so it has no changeover gap */
} RsSlotFlags;

#define RS_SLOT_FLAG_BITS 6

typedef struct {
  gint64 from, to;
  guint64 position, room;
  guint flags;
} RsSlot;

/* Returns the end. There is at least one slot. */
char *rs_slot_block_pack(char *to, const RsSlot *slots, guint count);
/* `from` is padded. */
void rs_slot_block_unpack(const char *from, guint64 room, RsSlot *slots, guint count);
