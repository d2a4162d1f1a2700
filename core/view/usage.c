/* Two passes over the occupancy: one for the days that count, and one that follows how many of each
 * room's units are taken. Only seats need the rows, and so a merge of their own. */
#include "view/usage.h"

#include "base/line.h"
#include "base/queue.h"
#include "booking/entry.h"
#include "booking/when.h"
#include "booking/wishes.h"
#include "check/room-reader.h"
#include "timetable/clock.h"
#include "timetable/common.h"
#include "timetable/slots.h"
#include "timetable/timetable-private.h"

#include <glib/gi18n-lib.h>

#define QUEUE_MEMORY (256 * RS_KIB)
#define MAX_CELLS (7 * RS_USAGE_MAX_COLUMNS)

/* Seconds for each cell of the week. */
typedef struct {
  double cells[MAX_CELLS], in_each;
} Heat;

typedef struct {
  RsUsage *usage;
  RsProgress *progress;
  const RsOccupancy *occupancy;
  RsClock clock;
  RsOverlay overlay;
  RsSlots *slots;
  RsOpenHours *open;
  GArray *counted; /* of RsPeriod: whole days, in order */
  guint cell_seconds;
  Heat booked, all;
  double booked_anytime, n_units;
  RsQueue ends;
  RsStore *seats; /* of RsUse, one for each room; or NULL */

  guint range; /* of `counted`, where the room at hand has got to */
  guint units;
  gint64 since;
  double seconds;
} Tally;

static void clear_tally(Tally *self) {
  g_clear_pointer(&self->seats, rs_store_discard);
  rs_queue_clear(&self->ends);
  g_array_unref(self->counted);
  g_free(self->open);
  g_clear_pointer(&self->slots, rs_slots_free);
  rs_overlay_clear(&self->overlay);
  rs_clock_clear(&self->clock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, clear_tally)

static gboolean is_in_days(const RsUsage *usage) {
  return usage->unit == RS_USAGE_NIGHTS || usage->unit == RS_USAGE_DAYS;
}

static inline RsPeriod get_local(const Tally *self, const RsSlot *slot) {
  RsPeriod time = rs_occupancy_narrow(self->occupancy, slot->room, (RsPeriod){slot->from, slot->to},
                                      slot->flags);
  return (RsPeriod){rs_clock_to_local(&self->clock, time.from),
                    rs_clock_to_local(&self->clock, time.to)};
}

/* The days */

typedef struct {
  RsPeriod span;
  gboolean has_times, has_whole_days;
} Extent;

static gboolean measure(Tally *self, Extent *extent, GError **error) {
  *extent = (Extent){{RS_FOREVER, -RS_FOREVER}};
  for (guint64 room = 0; room < self->occupancy->n_rooms; room++) {
    if (!rs_check_now_and_then(self->progress, room + 1, error))
      return FALSE;
    rs_slots_seek(self->slots, room, RS_ALL_TIME);
    for (const RsSlot *slot; (slot = rs_slots_next(self->slots));) {
      RsPeriod time =
          rs_occupancy_narrow(self->occupancy, room, (RsPeriod){slot->from, slot->to}, slot->flags);
      extent->span = (RsPeriod){MIN(extent->span.from, time.from), MAX(extent->span.to, time.to)};
      extent->has_whole_days |= (slot->flags & RS_SLOT_WHOLE_DAYS) != 0;
      extent->has_times |= !(slot->flags & RS_SLOT_WHOLE_DAYS);
    }
  }
  return rs_slots_check(self->slots, error);
}

static void count_days(Tally *self, gint32 first, gint32 end) {
  if (first < end)
    g_array_append_vals(self->counted, &(RsPeriod){first * RS_DAY, end * RS_DAY}, 1);
}

static void count_undated_days(Tally *self) {
  if (rs_clock_is_one_day(&self->clock))
    count_days(self, RS_UNDATED_ONE_DAY, RS_UNDATED_MONDAY);
  for (gint32 week = 0; week < (gint32)G_N_ELEMENTS(self->clock.shape->weekdays); week++)
    if (self->clock.shape->weekdays[week])
      count_days(self, RS_UNDATED_MONDAY + 7 * week, RS_UNDATED_MONDAY + 7 * (week + 1));
}

static void count_open_days(Tally *self, gint32 first, gint32 end) {
  const GArray *closed = rs_rules_get_series(rs_result_get_rules(self->usage->result))->closed;
  for (guint i = 0; closed && i < closed->len; i++) {
    RsDayRange range = g_array_index(closed, RsDayRange, i);
    count_days(self, first, MIN(range.first, end));
    first = MAX(first, range.last + 1);
  }
  count_days(self, first, end);
}

static char *describe_basis(const Tally *self, gint32 first, gint32 end) {
  const char *hours = rs_rules_get_open_hours(rs_result_get_rules(self->usage->result));
  GString *text = g_string_new(NULL);
  if (!self->clock.shape->is_undated) {
    g_autofree char *from = rs_when_date_in_words(first * RS_DAY);
    g_autofree char *to = rs_when_date_in_words((end - 1) * RS_DAY);
    g_string_append_printf(text, first + 1 == end ? _("On %s.") : _("From %s to %s."), from, to);
  }
  if (self->usage->unit == RS_USAGE_HOURS)
    g_string_append_printf(g_string_append_c(text, ' '), _("Open hours: %s."),
                           hours ? hours : RS_DEFAULT_OPEN_HOURS);
  return g_strstrip(g_string_free(text, FALSE));
}

static void choose_days(Tally *self, Extent extent) {
  RsUsage *usage = self->usage;
  const RsClock *clock = &self->clock;
  const RsRules *rules = rs_result_get_rules(usage->result);
  if (clock->shape->in_lessons)
    usage->unit = RS_USAGE_PERIODS;
  else if (clock->in_days && (clock->from_noon || !extent.has_times) &&
           !rs_rules_get_open_hours(rules))
    usage->unit = clock->in_nights ? RS_USAGE_NIGHTS : RS_USAGE_DAYS;
  self->cell_seconds = (guint)(is_in_days(usage)                 ? RS_DAY
                               : usage->unit == RS_USAGE_PERIODS ? RS_LESSON_SECONDS
                                                                 : RS_HOUR);
  if (is_in_days(usage))
    rs_open_hours_add(self->open, RS_EVERY_WEEKDAY, (RsPeriod){0, RS_DAY});
  else
    rs_clock_get_open_hours(clock, rules, self->open);
  usage->has_weekdays = !rs_clock_is_one_day(clock);
  if (extent.span.from >= extent.span.to) {
    usage->basis = g_strdup("");
    return;
  }
  gint32 first = rs_day_of(rs_clock_to_local(clock, extent.span.from));
  gint64 last = rs_clock_to_local(clock, extent.span.to);
  gint32 end =
      usage->unit == RS_USAGE_NIGHTS ? MAX(rs_day_of(last), first + 1) : rs_day_of(last - 1) + 1;
  if (clock->shape->is_undated)
    count_undated_days(self);
  else
    count_open_days(self, first, end);
  usage->basis = describe_basis(self, first, end);
}

/* The time */

static void add_heat(Heat *heat, guint cell_seconds, RsPeriod time, double weight) {
  guint64 length = (guint64)(time.to - time.from);
  if (G_UNLIKELY(length >= RS_WEEK)) {
    guint64 weeks = length / RS_WEEK;
    heat->in_each += (double)(weeks * cell_seconds) * weight;
  }
  guint at = (guint)((guint64)(time.from - RS_FIRST_MONDAY) % RS_WEEK);
  guint cell = at / cell_seconds, room = (cell + 1) * cell_seconds - at;
  for (guint left = (guint)(length % RS_WEEK); left; room = cell_seconds) {
    guint taken = MIN(left, room);
    heat->cells[cell] += taken * weight;
    left -= taken;
    cell = (cell + 1) * cell_seconds == RS_WEEK ? 0 : cell + 1;
  }
}

/* Counts the time up to `now`, during which `load` bookings have run. */
static void pass_time(Tally *self, gint64 now, guint64 load) {
  RsPeriod time = {self->since, now};
  self->since = MAX(self->since, now);
  if (!load || time.from >= time.to)
    return;
  double weight = (double)MIN(load, self->units);
  const RsPeriod *counted = (const RsPeriod *)self->counted->data;
  while (self->range < self->counted->len && counted[self->range].to <= time.from)
    self->range++;
  for (guint i = self->range; i < self->counted->len && counted[i].from < time.to; i++) {
    RsPeriod part = {MAX(time.from, counted[i].from), MIN(time.to, counted[i].to)};
    self->seconds += (double)rs_open_hours_count(self->open, part) * weight;
    self->booked_anytime += (double)(part.to - part.from) * weight;
    add_heat(&self->booked, self->cell_seconds, part, weight);
  }
}

/* The queue has a booking's start and end. Those of whole days come late in the occupancy, by the
 * changeover, so the queue is followed only as far as no start can still come. */
static gboolean follow_until(Tally *self, gint64 now, guint64 *load, GError **error) {
  for (RsQueueItem item; self->ends.least <= now;) {
    if (!rs_queue_pop(&self->ends, &item, error))
      return FALSE;
    pass_time(self, item.key, *load);
    *load = item.first ? *load + 1 : *load - 1;
  }
  return TRUE;
}

static RsPeriod get_counted_time(const Tally *self, const RsSlot *slot) {
  RsPeriod time = get_local(self, slot);
  if (!is_in_days(self->usage))
    return time;
  gint64 last = slot->flags & RS_SLOT_WHOLE_DAYS ? time.to + RS_DAY - 1 : time.to;
  return (RsPeriod){rs_floor_to(time.from, RS_DAY), rs_floor_to(last, RS_DAY)};
}

static gboolean follow_load(Tally *self, GError **error) {
  guint64 load = 0;
  for (const RsSlot *slot; (slot = rs_slots_next(self->slots));) {
    RsPeriod time = get_counted_time(self, slot);
    if (time.from < time.to &&
        (!follow_until(self, time.from - 2 * RS_DAY, &load, error) ||
         !rs_queue_push(&self->ends, (RsQueueItem){time.from, TRUE}, error) ||
         !rs_queue_push(&self->ends, (RsQueueItem){time.to}, error)))
      return FALSE;
  }
  return follow_until(self, RS_FOREVER, &load, error);
}

/* The usual room takes one booking, and its bookings come in the order of their starts. */
static void follow_one_unit(Tally *self) {
  for (const RsSlot *slot; (slot = rs_slots_next(self->slots));) {
    RsPeriod time = get_counted_time(self, slot);
    pass_time(self, time.from, 0);
    pass_time(self, time.to, 1);
  }
}

static gboolean count_room(Tally *self, guint64 room, gboolean is_mixed, GError **error) {
  rs_slots_seek(self->slots, room, RS_ALL_TIME);
  self->units = self->slots->capacity == RS_SHARED_BY_ANY ? 1 : self->slots->capacity;
  self->n_units += self->units;
  self->range = 0;
  self->since = -RS_FOREVER;
  self->seconds = 0;
  if (self->units > 1 || (is_mixed && rs_occupancy_get_gap(self->occupancy, room)))
    return follow_load(self, error) && rs_slots_check(self->slots, error);
  follow_one_unit(self);
  return rs_slots_check(self->slots, error);
}

/* The seats */

typedef struct {
  RsStore *store;
  RsRoomReader *rooms;
  RsWishReader *wishes;
  guint64 n_rooms, next;
  RsRoomFacts room; /* the one before `next` */
  RsUse use;
} Seating;

/* With no `key`, past the last. */
static gboolean turn_to_room(Seating *self, const RsSpan *key, GError **error) {
  while (self->next <= self->n_rooms &&
         !(key && self->next && rs_span_equal(self->room.key, *key))) {
    if ((self->next && !rs_store_append(self->store, &self->use, sizeof self->use, error)) ||
        (self->next < self->n_rooms &&
         !rs_room_reader_read(self->rooms, self->next, &self->room, error)))
      return FALSE;
    self->use = (RsUse){0};
    self->next++;
  }
  return TRUE;
}

/* Nobody can tell how the people of a row with several rooms spread over them. */
static gboolean seat_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  Seating *self = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_room_booking(&slice->records[i]); i++) {
    rs_records_prefetch(slice->records, slice->n_records, i);
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!turn_to_room(self, &booking.room_key, error))
      return FALSE;
    guint size = self->room.fit.seats ? rs_wish_reader_read(self->wishes, &booking.row).seats : 0;
    if (!size || rs_wish_reader_has_several_rooms(self->wishes, &booking))
      continue;
    self->use.people += (double)size * (double)(booking.end - booking.start);
    self->use.seats += (double)self->room.fit.seats * (double)(booking.end - booking.start);
  }
  return TRUE;
}

static gboolean count_seats(Tally *self, RsTimetable *timetable, GError **error) {
  RsResult *result = self->usage->result;
  if (!rs_sources_may_misfit(rs_result_get_sources(result), rs_result_get_rules(result)))
    return TRUE;
  g_autoptr(RsRoomReader) rooms = rs_room_reader_new(result);
  g_autoptr(RsWishReader) wishes =
      rs_wish_reader_new(rs_result_get_sources(result), rs_result_get_rules(result));
  Seating seating = {self->seats = rs_resolve_store_new(result), rooms, wishes,
                     self->occupancy->n_rooms};
  return rs_timetable_merge(timetable, &(RsSliceStage){seat_slice, &seating, TRUE}, 1,
                            self->progress, error) &&
         turn_to_room(&seating, NULL, error);
}

/* All together */

static void clear_room_use(gpointer room) {
  g_free(((RsRoomUse *)room)->name);
}

/* The list drops its middle once it is full. */
static void rank(GArray *ranked, RsSpan name, const RsUse *use) {
  guint at = ranked->len;
  while (at &&
         rs_use_get_share(&g_array_index(ranked, RsRoomUse, at - 1).use) < rs_use_get_share(use))
    at--;
  if (ranked->len == 2 * RS_USAGE_RANKED && at == RS_USAGE_RANKED)
    return;
  g_array_insert_vals(ranked, at, &(RsRoomUse){rs_line_of(name, RS_MAX_NAME_CHARACTERS), *use}, 1);
  if (ranked->len > 2 * RS_USAGE_RANKED)
    g_array_remove_index(ranked, RS_USAGE_RANKED);
}

static gboolean add_room(RsUsage *usage, RsSpan name, const RsUse *use, GError **error) {
  char *to = rs_store_reserve(usage->rooms, sizeof *use + name.length, error);
  if (!to)
    return FALSE;
  rs_store_commit(usage->rooms,
                  rs_put_span(rs_put_span(to, (RsSpan){(const char *)use, sizeof *use}), name));
  rank(usage->ranked, name, use);
  usage->total = (RsUse){usage->total.booked + use->booked, usage->total.open + use->open,
                         usage->total.people + use->people, usage->total.seats + use->seats};
  return TRUE;
}

static gboolean count_rooms(Tally *self, gboolean is_mixed, GError **error) {
  double open = 0;
  for (guint i = 0; i < self->counted->len; i++) {
    open += (double)rs_open_hours_count(self->open, g_array_index(self->counted, RsPeriod, i));
    add_heat(&self->all, self->cell_seconds, g_array_index(self->counted, RsPeriod, i), 1);
  }
  g_autoptr(RsResultReader) reader = rs_result_reader_new(self->usage->result);
  g_autoptr(RsStoreReader) seats = self->seats ? rs_store_reader_new(self->seats) : NULL;
  for (guint64 i = 0; i < self->occupancy->n_rooms; i++) {
    RsRoom room;
    RsUse use = {0};
    if (!rs_check_now_and_then(self->progress, i + 1, error) ||
        !count_room(self, i, is_mixed, error) ||
        (seats && !rs_store_read_into(seats, i, &use, sizeof use, error)) ||
        !rs_result_read_room(reader, i, &room, error))
      return FALSE;
    use.booked = self->seconds / self->cell_seconds;
    use.open = open * self->units / self->cell_seconds;
    if (!add_room(self->usage, room.name, &use, error))
      return FALSE;
  }
  self->usage->outside = self->booked_anytime / self->cell_seconds - self->usage->total.booked;
  return TRUE;
}

static void fill_heat(const Tally *self) {
  RsUsage *usage = self->usage;
  guint n_columns = (guint)RS_DAY / self->cell_seconds, first = n_columns, end = 0;
  for (guint cell = 0; cell < 7 * n_columns; cell++) {
    guint weekday = cell / n_columns, column = cell % n_columns;
    double all = (self->all.cells[cell] + self->all.in_each) * self->n_units;
    double booked = self->booked.cells[cell] + self->booked.in_each;
    gint64 start = RS_FIRST_MONDAY + (gint64)cell * self->cell_seconds;
    usage->heat[weekday][column] = all > 0 ? booked / all : -1;
    usage->hottest = MAX(usage->hottest, usage->heat[weekday][column]);
    if (all > 0 && (booked > 0 || rs_open_hours_count(
                                      self->open, (RsPeriod){start, start + self->cell_seconds}))) {
      usage->weekdays |= 1U << weekday;
      first = MIN(first, column);
      end = MAX(end, column + 1);
    }
  }
  usage->first_column = MIN(first, end);
  usage->n_columns = end - usage->first_column;
}

RsUsage *rs_usage_count(RsTimetable *timetable, RsProgress *progress, GError **error) {
  RsResult *result = rs_timetable_get_result(timetable);
  const RsOccupancy *occupancy = rs_result_get_occupancy(result);
  g_autoptr(RsUsage) usage = g_new(RsUsage, 1);
  *usage = (RsUsage){.n_rooms = occupancy->n_rooms,
                     .ranked = g_array_new(FALSE, FALSE, sizeof(RsRoomUse)),
                     rs_resolve_store_new(result),
                     rs_result_ref(result)};
  g_array_set_clear_func(usage->ranked, clear_room_use);
  g_auto(Tally) self = {usage, progress, occupancy, .open = g_new0(RsOpenHours, 1),
                        g_array_new(FALSE, FALSE, sizeof(RsPeriod))};
  rs_queue_init(&self.ends, rs_result_get_scratch(result), QUEUE_MEMORY);
  if (!rs_clock_init(&self.clock, result, error) ||
      !rs_overlay_init(&self.overlay, result, timetable->decisions, error))
    return NULL;
  self.slots = rs_slots_new(occupancy, &self.overlay);
  Extent extent;
  if (!measure(&self, &extent, error))
    return NULL;
  choose_days(&self, extent);
  if (!count_seats(&self, timetable, error) ||
      !count_rooms(&self, extent.has_times && extent.has_whole_days, error))
    return NULL;
  fill_heat(&self);
  return g_steal_pointer(&usage);
}

void rs_usage_free(RsUsage *usage) {
  g_free(usage->basis);
  g_array_unref(usage->ranked);
  rs_store_discard(usage->rooms);
  rs_result_unref(usage->result);
  g_free(usage);
}

gboolean rs_usage_read_room(RsStoreReader *reader, guint64 room, RsSpan *name, RsUse *use,
                            GError **error) {
  RsSpan item;
  if (!rs_store_read(reader, room, &item, error))
    return FALSE;
  memcpy(use, item.data, sizeof *use);
  *name = (RsSpan){item.data + sizeof *use, item.length - sizeof *use};
  return TRUE;
}
