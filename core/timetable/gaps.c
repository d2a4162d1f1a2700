#include "timetable/gaps.h"

#define QUEUE_MEMORY (256 * RS_KIB)

typedef struct {
  RsGaps *gaps;
  RsGapFunc visit;
  gpointer data;
  guint64 bookings, unchecked; /* that are running */
} Walk;

RsGaps *rs_gaps_new(RsSlots *slots, RsScratch *scratch) {
  RsGaps *gaps = g_new0(RsGaps, 1);
  gaps->slots = slots;
  rs_queue_init(&gaps->ends, scratch, QUEUE_MEMORY);
  gaps->open = g_array_new(FALSE, FALSE, sizeof(gint64));
  return gaps;
}

void rs_gaps_free(RsGaps *gaps) {
  rs_queue_clear(&gaps->ends);
  g_array_unref(gaps->open);
  g_free(gaps);
}

static inline gboolean takes_space(const RsGaps *gaps, const RsSlot *slot) {
  return slot->flags & RS_SLOT_UNCHECKED ? !gaps->ignore_unchecked
                                         : gaps->slots->capacity != RS_SHARED_BY_ANY;
}

/* For a room in which one slot leaves no space. */
static gboolean walk_one_lane(const Walk *walk, RsPeriod period, GError **error) {
  gint64 reach = period.from;
  for (const RsSlot *slot; (slot = rs_slots_next(walk->gaps->slots));) {
    if (!takes_space(walk->gaps, slot))
      continue;
    if (slot->from > reach && !walk->visit(walk->data, (RsPeriod){reach, slot->from}, TRUE, error))
      return FALSE;
    reach = MAX(reach, slot->to);
  }
  return reach >= period.to || walk->visit(walk->data, (RsPeriod){reach, period.to}, TRUE, error);
}

static gboolean keep_open(const Walk *walk, guint count, gint64 now, GError **error) {
  GArray *open = walk->gaps->open;
  while (open->len < count)
    g_array_append_val(open, now);
  while (open->len > count) {
    RsPeriod gap = {g_array_index(open, gint64, open->len - 1), now};
    g_array_set_size(open, open->len - 1);
    if (gap.from < gap.to && !walk->visit(walk->data, gap, open->len == 0, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean follow_load(const Walk *walk, gint64 now, GError **error) {
  guint capacity = walk->gaps->slots->capacity;
  gboolean full = walk->unchecked || walk->bookings >= capacity;
  return keep_open(walk, full ? 0 : capacity - (guint)walk->bookings, now, error);
}

static gboolean end_all_by(Walk *walk, gint64 now, GError **error) {
  for (RsQueueItem ended; walk->gaps->ends.least <= now;) {
    if (!rs_queue_pop(&walk->gaps->ends, &ended, error))
      return FALSE;
    --*(ended.first ? &walk->unchecked : &walk->bookings);
    if (!follow_load(walk, ended.key, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean walk_lanes(Walk *walk, RsPeriod period, GError **error) {
  if (!follow_load(walk, period.from, error))
    return FALSE;
  for (const RsSlot *slot; (slot = rs_slots_next(walk->gaps->slots));) {
    if (!takes_space(walk->gaps, slot))
      continue;
    gint64 now = MAX(slot->from, period.from);
    RsQueueItem end = {MIN(slot->to, period.to), slot->flags & RS_SLOT_UNCHECKED};
    if (!end_all_by(walk, now, error) || !rs_queue_push(&walk->gaps->ends, end, error))
      return FALSE;
    ++*(end.first ? &walk->unchecked : &walk->bookings);
    if (!follow_load(walk, now, error))
      return FALSE;
  }
  return end_all_by(walk, period.to, error) && keep_open(walk, 0, period.to, error);
}

gboolean rs_gaps_visit(RsGaps *gaps, guint64 room, RsPeriod period, RsGapFunc visit, gpointer data,
                       GError **error) {
  rs_slots_seek(gaps->slots, room, period);
  Walk walk = {gaps, visit, data};
  guint capacity = gaps->slots->capacity;
  gboolean walked = capacity == 1 || capacity == RS_SHARED_BY_ANY
                        ? walk_one_lane(&walk, period, error)
                        : walk_lanes(&walk, period, error);
  return walked && rs_slots_check(gaps->slots, error);
}

static gboolean note_longest(gpointer data, RsPeriod gap, gboolean outermost, GError **error) {
  gint64 *longest = data;
  *longest = MAX(*longest, gap.to - gap.from);
  return TRUE;
}

gboolean rs_gaps_test(RsGaps *gaps, guint64 room, RsPeriod period, gboolean *is_free,
                      GError **error) {
  gint64 longest = 0;
  gboolean visited = rs_gaps_visit(gaps, room, period, note_longest, &longest, error);
  *is_free = longest == period.to - period.from;
  return visited;
}
