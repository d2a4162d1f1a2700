/* When each room is taken: the result's bookings without their rows, a few bytes each, so that all
 * of them can be passed over in a moment.
 *
 * The changeover gap is part of a slot, as check/sweep.c has it: a booking with times ends later by
 * the gap, and one of whole days starts later by it. Two bookings meet just if their slots do.
 * Where nobody has said whether a last day is free, the slot takes it, so that a move is safe
 * either way. The check has made sure that this changes none of its conflicts. */
#pragma once

#include "base/store.h"
#include "booking/booking.h"
#include "check/slot-block.h"
#include "reading/rules.h"
#include "sort/sorter.h"
#include "table/values/calendar.h"

/* Beyond every date, and far from overflowing. */
#define RS_FOREVER ((gint64)1 << 39)
#define RS_ALL_TIME ((RsPeriod){-RS_FOREVER, RS_FOREVER})

/* The changeover of this room, and of those after it up to the next run. */
typedef struct {
  guint64 first_room;
  gint64 gap;
} RsGapRun;

typedef struct {
  RsStore *blocks; /* each an RsSlotBlock, then its slots; every room has one, even with none */
  GArray *gaps;    /* of RsGapRun, by room */
  guint64 n_rooms; /* no people: theirs are the later indexes, up to the next */
  guint64 n_resources;
  guint64 n_bookings; /* of rooms and people, and so past the last position */
  RsPeriod span;      /* of all rooms' bookings */
} RsOccupancy;

typedef struct {
  guint64 room;
  gint64 reach; /* the latest end in the room, up to this block's */
  guint32 capacity, n_slots;
} RsSlotBlock;

void rs_occupancy_free(RsOccupancy *occupancy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOccupancy, rs_occupancy_free)

typedef struct RsCensus RsCensus; /* see check/census.h */
typedef struct RsOccupancyWriter RsOccupancyWriter;

/* What it is given must outlive it. `census` is NULL for a copy. */
RsOccupancyWriter *rs_occupancy_writer_new(const RsRules *rules, const RsCensus *census,
                                           RsScratch *scratch, gsize memory);
void rs_occupancy_writer_free(RsOccupancyWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOccupancyWriter, rs_occupancy_writer_free)
/* Fills it from a merge of booking/entry.h's records. */
RsSliceStage rs_occupancy_writer_get_stage(RsOccupancyWriter *writer);
RsOccupancy *rs_occupancy_writer_finish(RsOccupancyWriter *writer, GError **error);

/* Gives the next time that an unchecked row may hold the room, or FALSE after its last. Rooms are
 * asked for in order. */
typedef gboolean (*RsNextPeriodFunc)(gpointer data, guint64 room, RsPeriod *period);
/* Or fills it from a finished one, with those added: problem rows come last in a merge. */
gboolean rs_occupancy_writer_copy(RsOccupancyWriter *writer, const RsOccupancy *from,
                                  RsNextPeriodFunc next_unchecked, gpointer data,
                                  RsProgress *progress, GError **error);

static inline guint rs_slot_flags_of(guint booking_flags) {
  return (booking_flags & RS_BOOKING_WHOLE_DAYS ? RS_SLOT_WHOLE_DAYS : 0) |
         (booking_flags & RS_BOOKING_PERSON ? RS_SLOT_PERSON : 0) |
         (booking_flags & RS_BOOKING_PART ? RS_SLOT_PART : 0) |
         (booking_flags & RS_BOOKING_OPEN_END ? RS_SLOT_OPEN_END : 0);
}

/* Each room may have its own, so a booking's slot changes when it moves. A person has none. */
static inline gint64 rs_occupancy_get_gap(const RsOccupancy *occupancy, guint64 room) {
  const RsGapRun *run = (const RsGapRun *)occupancy->gaps->data;
  for (guint count = occupancy->gaps->len; count > 1; count -= count / 2)
    run += run[count / 2].first_room <= room ? count / 2 : 0;
  return run->gap;
}

/* What a slot adds to its booking's start and end. */
static inline RsPeriod rs_occupancy_get_margins(const RsOccupancy *occupancy, guint64 room,
                                                guint slot_flags) {
  gint64 last_day = slot_flags & RS_SLOT_OPEN_END ? RS_DAY : 0;
  gint64 gap = slot_flags & RS_SLOT_PERSON ? 0 : rs_occupancy_get_gap(occupancy, room);
  return slot_flags & RS_SLOT_WHOLE_DAYS ? (RsPeriod){gap, last_day}
                                         : (RsPeriod){0, gap + last_day};
}

static inline RsPeriod rs_occupancy_widen(const RsOccupancy *occupancy, guint64 room,
                                          RsPeriod booked, guint slot_flags) {
  RsPeriod margins = rs_occupancy_get_margins(occupancy, room, slot_flags);
  return (RsPeriod){booked.from + margins.from, booked.to + margins.to};
}

static inline RsPeriod rs_occupancy_narrow(const RsOccupancy *occupancy, guint64 room,
                                           RsPeriod slot, guint slot_flags) {
  RsPeriod margins = rs_occupancy_get_margins(occupancy, room, slot_flags);
  return (RsPeriod){slot.from - margins.from, slot.to - margins.to};
}
