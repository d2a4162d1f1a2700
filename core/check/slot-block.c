#include "check/slot-block.h"

enum { START_STEP, LENGTH, POSITION_STEP, FLAGS, N_COLUMNS };
enum { IN_SECONDS, IN_MINUTES, IN_QUARTERS };

#define MINUTE 60
#define QUARTER 900
#define UNIT_BITS 2

static const gint64 units[] = {1, MINUTE, QUARTER};

static guint64 load_word(const char *from) {
  guint64 word;
  memcpy(&word, from, sizeof word);
  return GUINT64_FROM_LE(word);
}

static guint64 to_units(guint64 value, guint unit) {
  return unit == IN_QUARTERS ? value / QUARTER : unit == IN_MINUTES ? value / MINUTE : value;
}

/* The least value, then a byte for the width and the unit, then the bits. No width passes 56. */
static char *pack_column(char *to, const gint64 *values, guint count) {
  gint64 least = values[0], most = values[0];
  for (guint i = 1; i < count; i++) {
    least = MIN(least, values[i]);
    most = MAX(most, values[i]);
  }
  to = rs_put_signed_varint(to, least);
  if (least == most) {
    *to++ = 0;
    return to;
  }
  guint64 odd_seconds = 0, odd_minutes = 0;
  for (guint i = 0; i < count; i++) {
    odd_seconds |= (guint64)(values[i] - least) % MINUTE;
    odd_minutes |= (guint64)(values[i] - least) % QUARTER;
  }
  guint unit = odd_seconds ? IN_SECONDS : odd_minutes ? IN_MINUTES : IN_QUARTERS;
  guint width = rs_bit_width(to_units((guint64)(most - least), unit));
  *to++ = (char)(width << UNIT_BITS | unit);
  guint64 word = 0;
  guint filled = 0;
  for (guint i = 0; i < count; i++) {
    word |= to_units((guint64)(values[i] - least), unit) << filled;
    guint64 stored = GUINT64_TO_LE(word);
    memcpy(to, &stored, sizeof stored);
    filled += width;
    to += filled / 8;
    word >>= filled / 8 * 8;
    filled %= 8;
  }
  return to + (filled > 0);
}

static const char *unpack_column(const char *from, gint64 *values, guint count) {
  const gint64 least = rs_take_signed_varint(&from);
  const gsize width = (guint8)*from >> UNIT_BITS;
  const gint64 unit = units[(guint8)*from++ % (1 << UNIT_BITS)];
  const guint64 mask = (G_GUINT64_CONSTANT(1) << width) - 1;
  for (guint i = 0; i < count && !width; i++)
    values[i] = least;
  for (gsize i = 0, bit = 0; i < count && width; i++, bit += width)
    values[i] = least + unit * (gint64)(load_word(from + bit / 8) >> bit % 8 & mask);
  return from + (count * width + 7) / 8;
}

char *rs_slot_block_pack(char *to, const RsSlot *slots, guint count) {
  gint64 columns[N_COLUMNS][RS_SLOTS_PER_BLOCK];
  guint i = 0;
  do {
    /* The first slot borrows the second's steps, which costs no bits. */
    const RsSlot *later = &slots[i ? i : count > 1], *earlier = &slots[i ? i - 1 : 0];
    columns[START_STEP][i] = later->from - earlier->from;
    columns[POSITION_STEP][i] = (gint64)(later->position - earlier->position);
    columns[LENGTH][i] = slots[i].to - slots[i].from;
    columns[FLAGS][i] = slots[i].flags;
  } while (++i < count);
  to = rs_put_signed_varint(to, slots->from - columns[START_STEP][0]);
  to = rs_put_signed_varint(to, (gint64)slots->position - columns[POSITION_STEP][0]);
  for (guint column = 0; column < N_COLUMNS; column++)
    to = pack_column(to, columns[column], count);
  return to;
}

void rs_slot_block_unpack(const char *from, guint64 room, RsSlot *slots, guint count) {
  if (!count)
    return;
  gint64 columns[N_COLUMNS][RS_SLOTS_PER_BLOCK];
  gint64 start = rs_take_signed_varint(&from);
  gint64 position = rs_take_signed_varint(&from);
  for (guint column = 0; column < N_COLUMNS; column++)
    from = unpack_column(from, columns[column], count);
  for (guint i = 0; i < count; i++) {
    start += columns[START_STEP][i];
    position += columns[POSITION_STEP][i];
    slots[i] = (RsSlot){start, start + columns[LENGTH][i], (guint64)position, room,
                        (guint)columns[FLAGS][i]};
  }
}
