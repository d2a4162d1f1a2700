/* Each room gives the ranges in which the asked time could start there, on the wall clock. Those of
 * a room that divides, of several weeks, or of the open hours are then intersected. */
#include "timetable/free-rooms.h"

#include "base/error.h"
#include "base/line.h"
#include "base/words.h"
#include "booking/wishes.h"
#include "check/room-reader.h"
#include "check/summary.h"
#include "reading/open-hours.h"
#include "timetable/gaps.h"
#include "timetable/review/review-private.h"

#include <glib/gi18n-lib.h>

#define MAX_FEATURE_CHARACTERS 200
/* The clocks never change by more. */
#define CLOCK_SLACK (2 * RS_HOUR)
#define SEVERAL (RS_NONE - 1)

/* Both ends are included. */
typedef struct {
  gint64 first, last;
} Starts;

typedef struct {
  RsReview *review;
  const RsClock *clock;
  const RsFreeQuery *query;
  RsProgress *progress;
  RsFreeRooms *found;
  RsFit wanted;
  RsSlots *slots;
  RsGaps *gaps;
  RsRoomReader *rooms;
  const RsInventory *inventory;
  guint64 *index_of_known; /* for each room of the inventory; NULL if none divides */
  GArray *weeks;           /* of gint64: how much later each week that counts is */
  gboolean tells_apart;

  GArray *allowed;             /* of Starts, as are the next three */
  GArray *left, *own, *shared; /* in all so far; in the room at hand; in both */
  gint64 week;                 /* that is being read */
  RsPeriod margins;            /* from a start to its slot's two ends */
} Search;

static void clear_search(Search *self) {
  rs_room_reader_free(self->rooms);
  rs_gaps_free(self->gaps);
  rs_slots_free(self->slots);
  g_free(self->index_of_known);
  GArray *arrays[] = {self->weeks, self->allowed, self->left, self->own, self->shared};
  for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static GArray *new_starts(void) {
  return g_array_new(FALSE, FALSE, sizeof(Starts));
}

static void add_starts(GArray *list, gint64 first, gint64 last) {
  if (first <= last)
    g_array_append_vals(list, &(Starts){first, last}, 1);
}

static gboolean note_gap(gpointer data, RsPeriod gap, gboolean outermost, GError **error) {
  const Search *self = data;
  if (outermost)
    add_starts(self->own,
               rs_clock_to_local(self->clock, gap.from) - self->week - self->margins.from,
               rs_clock_to_local(self->clock, gap.to) - self->week - self->margins.to);
  return TRUE;
}

static void keep_shared(Search *self) {
  const Starts *a = (const Starts *)self->left->data, *b = (const Starts *)self->own->data;
  g_array_set_size(self->shared, 0);
  for (guint i = 0, j = 0; i < self->left->len && j < self->own->len;) {
    add_starts(self->shared, MAX(a[i].first, b[j].first), MIN(a[i].last, b[j].last));
    if (a[i].last < b[j].last)
      i++;
    else
      j++;
  }
  GArray *old = self->left;
  self->left = self->shared;
  self->shared = old;
}

static RsPeriod find_margins(const Search *self, guint64 room) {
  RsAskedTime time = self->found->time;
  gboolean from_noon = self->clock->from_noon && time.flags & RS_BOOKING_WHOLE_DAYS;
  gint64 shift = from_noon ? RS_DAY / 2 : 0;
  return rs_occupancy_widen(self->review->occupancy, room,
                            (RsPeriod){shift, shift + time.local.to - time.local.from},
                            from_noon ? 0 : rs_slot_flags_of(time.flags));
}

/* Leaves of `left` the starts at which this room is free. */
static gboolean narrow(Search *self, guint64 room, GError **error) {
  self->margins = find_margins(self, room);
  gint64 slack = self->clock->zone ? CLOCK_SLACK : 0;
  for (guint i = 0; i < self->weeks->len && self->left->len; i++) {
    self->week = g_array_index(self->weeks, gint64, i);
    gint64 first = g_array_index(self->left, Starts, 0).first + self->week;
    gint64 last = g_array_index(self->left, Starts, self->left->len - 1).last + self->week;
    RsPeriod period = {rs_clock_from_local(self->clock, first + self->margins.from) - slack,
                       rs_clock_from_local(self->clock, last + self->margins.to) + slack};
    g_array_set_size(self->own, 0);
    if (period.from < period.to && !rs_gaps_visit(self->gaps, room, period, note_gap, self, error))
      return FALSE;
    keep_shared(self);
  }
  return TRUE;
}

static void start_afresh(Search *self) {
  g_array_append_vals(g_array_set_size(self->left, 0), self->allowed->data, self->allowed->len);
}

static void clear_room(gpointer data) {
  g_free(((RsOfferedRoom *)data)->name);
  g_free(((RsOfferedRoom *)data)->features);
}

static void clear_other_time(gpointer data) {
  RsOtherTime *other = data;
  g_free(other->from);
  g_free(other->to);
  clear_room(&other->room);
}

static int compare_rooms(gconstpointer first, gconstpointer second) {
  const RsOfferedRoom *a = first, *b = second;
  if (a->is_unsure != b->is_unsure)
    return a->is_unsure - b->is_unsure;
  return a->seats != b->seats ? RS_COMPARE(a->seats - 1, b->seats - 1)
                              : RS_COMPARE(a->order, b->order);
}

/* A room that fits, with spans that are only borrowed. */
typedef struct {
  RsSpan name, features;
  RsFit fit;
  guint64 order;
} Candidate;

static RsOfferedRoom offer(const Search *self, const Candidate *room) {
  return (RsOfferedRoom){rs_line_of(room->name, RS_MAX_NAME_CHARACTERS),
                         rs_line_of(room->features, MAX_FEATURE_CHARACTERS), room->fit.seats,
                         (self->wanted.seats && !room->fit.seats) ||
                             (self->wanted.n_features && !room->fit.knows_features),
                         room->order};
}

static void keep_smallest(Search *self) {
  GArray *rooms = self->found->rooms;
  g_array_sort(rooms, compare_rooms);
  g_array_set_size(rooms, MIN(rooms->len, self->query->max_rooms));
}

static void take_as_free(Search *self, const Candidate *room) {
  RsOfferedRoom offered = offer(self, room);
  self->found->n_free++;
  g_array_append_val(self->found->rooms, offered);
  if (self->found->rooms->len > 2 * self->query->max_rooms)
    keep_smallest(self);
}

static gboolean is_nearer(gint64 shift, gint64 other) {
  return ABS(shift) != ABS(other) ? ABS(shift) < ABS(other) : shift > other;
}

static void take_other_time(Search *self, gint64 shift, const Candidate *room) {
  GArray *times = self->found->other_times;
  RsAskedTime asked = self->found->time;
  guint at = 0;
  while (at < times->len &&
         is_nearer(g_array_index(times, RsOtherTime, at).time.local.from - asked.local.from, shift))
    at++;
  if (at == RS_MAX_OTHER_TIMES)
    return;
  RsOtherTime other = {{{asked.local.from + shift, asked.local.to + shift}, asked.flags},
                       .room = offer(self, room)};
  if (at < times->len &&
      g_array_index(times, RsOtherTime, at).time.local.from == other.time.local.from) {
    if (compare_rooms(&g_array_index(times, RsOtherTime, at).room, &other.room) <= 0) {
      clear_other_time(&other);
      return;
    }
    g_array_remove_index(times, at);
  }
  rs_clock_format(self->clock, other.time, &other.from, &other.to);
  g_array_insert_val(times, at, other);
  g_array_set_size(times, MIN(times->len, RS_MAX_OTHER_TIMES));
}

/* The nearest start of each range that is left. */
static void take_other_times(Search *self, const Candidate *room) {
  RsAskedTime asked = self->found->time;
  gint64 unit = asked.flags & RS_BOOKING_WHOLE_DAYS ? RS_DAY
                : asked.flags & RS_BOOKING_PERIODS  ? RS_LESSON_SECONDS
                                                    : RS_MINUTE;
  for (guint i = 0; i < self->left->len; i++) {
    Starts starts = g_array_index(self->left, Starts, i);
    gint64 least = -rs_floor_to(asked.local.from - starts.first, unit);
    gint64 most = rs_floor_to(starts.last - asked.local.from, unit);
    if (least <= most)
      take_other_time(self, CLAMP(0, least, most), room);
  }
}

typedef void (*TakeFunc)(Search *self, const Candidate *room);

static void note_known(Search *self, guint64 index, RsSpan key) {
  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES];
  for (guint i = rs_inventory_match(self->inventory, key, matches); i--;) {
    guint64 *known = &self->index_of_known[matches[i]->index];
    *known = *known == RS_NONE || *known == index ? index : SEVERAL;
  }
}

static gboolean try_room(Search *self, guint64 index, TakeFunc take, GError **error) {
  RsRoomFacts facts = {0};
  gboolean is_read = self->tells_apart || self->index_of_known;
  if (is_read && !rs_room_reader_read(self->rooms, index, &facts, error))
    return FALSE;
  if (self->index_of_known)
    note_known(self, index, facts.key);
  if (rs_fit_test(&facts.fit, &self->wanted) != RS_FITS)
    return TRUE;
  self->found->any_fits = TRUE;
  start_afresh(self);
  if (!narrow(self, index, error))
    return FALSE;
  if (!self->left->len)
    return TRUE;
  /* Rooms that nothing tells apart are listed in order, so the later ones are only counted. */
  if (!is_read && take == take_as_free && self->found->n_free >= self->query->max_rooms) {
    self->found->n_free++;
    return TRUE;
  }
  if (!is_read && !rs_room_reader_read(self->rooms, index, &facts, error))
    return FALSE;
  take(self, &(Candidate){facts.name, facts.details[RS_ROOM_FEATURES], facts.fit, index});
  return TRUE;
}

/* Appends the index of each undivided part, once. FALSE if one is not a room of the result. */
static gboolean list_parts(const Search *self, const RsKnownRoom *whole, GArray *parts) {
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_ptr_array_extend(queue, whole->parts, NULL, NULL);
  for (guint i = 0; i < queue->len; i++) {
    RsKnownRoom *part = queue->pdata[i];
    if (!g_hash_table_add(seen, part))
      continue;
    if (part->same)
      g_ptr_array_add(queue, part->same);
    else if (part->parts)
      g_ptr_array_extend(queue, part->parts, NULL, NULL);
    else if (self->index_of_known[part->index] >= SEVERAL)
      return FALSE;
    else
      g_array_append_val(parts, self->index_of_known[part->index]);
  }
  return TRUE;
}

/* It has the features of its parts, and their seats unless the list gives it its own. */
static gboolean weigh_whole(Search *self, const RsKnownRoom *whole, const GArray *parts, RsFit *fit,
                            GError **error) {
  gboolean knows_seats = TRUE;
  *fit = (RsFit){.knows_features = TRUE};
  rs_fit_add_features(fit, rs_span_of(whole->row.cells[RS_ROOM_FEATURES]));
  for (guint i = 0; i < parts->len; i++) {
    RsRoomFacts part;
    if (!rs_room_reader_read(self->rooms, g_array_index(parts, guint64, i), &part, error))
      return FALSE;
    knows_seats &= part.fit.seats > 0;
    fit->seats += part.fit.seats;
    fit->knows_features &= part.fit.knows_features;
    rs_fit_add_features(fit, part.details[RS_ROOM_FEATURES]);
  }
  fit->seats = whole->seats ? whole->seats : knows_seats ? fit->seats : 0;
  return TRUE;
}

static gboolean try_whole(Search *self, const RsKnownRoom *whole, TakeFunc take, GError **error) {
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(guint64));
  if (!list_parts(self, whole, parts))
    return TRUE;
  g_autofree char *name = rs_inventory_name_room(self->inventory, whole);
  Candidate room = {rs_span_of(name), rs_span_of(whole->row.cells[RS_ROOM_FEATURES]),
                    .order = self->review->occupancy->n_rooms + whole->index};
  if (!weigh_whole(self, whole, parts, &room.fit, error))
    return FALSE;
  if (rs_fit_test(&room.fit, &self->wanted) != RS_FITS)
    return TRUE;
  self->found->any_fits = TRUE;
  start_afresh(self);
  for (guint i = 0; i < parts->len; i++)
    if (!narrow(self, g_array_index(parts, guint64, i), error))
      return FALSE;
  if (self->left->len)
    take(self, &room);
  return TRUE;
}

static gboolean is_whole(const RsKnownRoom *room) {
  return room->parts && !room->same;
}

static gboolean try_all(Search *self, TakeFunc take, GError **error) {
  for (guint64 i = 0; i < self->review->occupancy->n_rooms; i++)
    if (!rs_check_now_and_then(self->progress, i, error) || !try_room(self, i, take, error))
      return FALSE;
  const GPtrArray *known = rs_inventory_get_rooms(self->inventory);
  for (guint i = 0; i < known->len; i++)
    if (is_whole(known->pdata[i]) && (!rs_progress_check(self->progress, error) ||
                                      !try_whole(self, known->pdata[i], take, error)))
      return FALSE;
  return TRUE;
}

static gboolean is_open(const Search *self, const RsOpenHours *open, gint64 local) {
  const RsSeriesRules *rules = rs_rules_get_series(rs_result_get_rules(self->review->result));
  return rs_open_hours_count(open, (RsPeriod){local, local + RS_MINUTE}) > 0 &&
         !rs_series_rules_is_closed(rules, rs_day_of(local));
}

/* `open` is NULL if any hour will do. */
static void allow_within(Search *self, const RsOpenHours *open, gint64 reach) {
  RsPeriod asked = self->found->time.local;
  gint64 length = asked.to - asked.from;
  RsPeriod bounds = {MAX(asked.from - reach, RS_FIRST_MONDAY),
                     MIN(asked.to + reach, RS_LAST_DAY * RS_DAY)};
  if (self->clock->shape->is_undated)
    bounds = rs_clock_is_one_day(self->clock)
                 ? (RsPeriod){RS_UNDATED_ONE_DAY * RS_DAY, RS_UNDATED_MONDAY * RS_DAY}
                 : (RsPeriod){RS_UNDATED_MONDAY * RS_DAY, RS_UNDATED_MONDAY * RS_DAY + RS_WEEK};
  else if (self->query->now && self->query->now <= asked.to)
    bounds.from = MAX(bounds.from, MIN(self->query->now, asked.from));
  g_array_set_size(self->allowed, 0);
  if (!open) {
    add_starts(self->allowed, bounds.from, bounds.to - length);
    return;
  }
  gint64 opened = -rs_floor_to(-bounds.from, RS_MINUTE);
  for (gint64 at = opened; at <= bounds.to; at += RS_MINUTE)
    if (at + RS_MINUTE > bounds.to || !is_open(self, open, at)) {
      add_starts(self->allowed, opened, at - length);
      opened = at + RS_MINUTE;
    }
}

/* It looks further only while it has too few, since a year may hold every booking. */
static gboolean find_other_times(Search *self, GError **error) {
  static const gint64 reaches[] = {3 * RS_HOUR, RS_DAY, 7 * RS_DAY, 49 * RS_DAY, 366 * RS_DAY};
  RsAskedTime asked = self->found->time;
  g_autofree RsOpenHours *open = g_new(RsOpenHours, 1);
  rs_clock_get_open_hours(self->clock, rs_result_get_rules(self->review->result), open);
  gboolean keeps_hours =
      rs_open_hours_count(open, asked.local) == asked.local.to - asked.local.from;
  GArray *times = self->found->other_times;
  for (gsize i = 0; i < G_N_ELEMENTS(reaches) && times->len < RS_MAX_OTHER_TIMES; i++) {
    g_array_set_size(times, 0);
    allow_within(self, keeps_hours ? open : NULL, reaches[i]);
    if (!try_all(self, take_other_times, error))
      return FALSE;
    if (self->clock->shape->is_undated)
      break;
  }
  return TRUE;
}

static GArray *list_weeks(const RsClock *clock) {
  GArray *weeks = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (gint64 week = 0; week < (gint64)G_N_ELEMENTS(clock->shape->weekdays); week++)
    if (clock->shape->is_undated && clock->shape->weekdays[week])
      g_array_append_vals(weeks, &(gint64){week * RS_WEEK}, 1);
  return weeks->len ? weeks : g_array_append_vals(weeks, &(gint64){0}, 1);
}

static guint64 *new_index_of_known(const RsInventory *inventory) {
  const GPtrArray *known = rs_inventory_get_rooms(inventory);
  for (guint i = 0; i < known->len; i++)
    if (is_whole(known->pdata[i]))
      return memset(g_new(guint64, known->len), 0xff, known->len * sizeof(guint64));
  return NULL;
}

/* A series with no end goes on beyond the meetings that were checked. */
static gboolean check_horizon(RsResult *result, RsAskedTime time, GError **error) {
  GPtrArray *sources = rs_result_get_sources(result);
  for (guint i = 0; i < sources->len; i++) {
    const RsSeriesReading *series = &rs_source_get_reading(sources->pdata[i])->series;
    if (!series->has_endless || rs_day_of(time.local.to - 1) <= series->horizon)
      continue;
    g_autofree char *day = rs_day_format(series->horizon);
    return rs_fail(error, RS_ERROR_OPTION,
                   _("Repeating bookings with no end were checked only up to %s. To look later, "
                     "move that day in the house rules, or with --until."),
                   day);
  }
  return TRUE;
}

static void add_notes(const Search *self) {
  RsFreeRooms *found = self->found;
  RsPeriod span = self->review->occupancy->span;
  gint32 first = rs_day_of(rs_clock_to_local(self->clock, span.from));
  gint32 last = rs_day_of(rs_clock_to_local(self->clock, span.to - 1));
  if (!self->clock->shape->is_undated && span.from < span.to &&
      (rs_day_of(found->time.local.from) > last || rs_day_of(found->time.local.to - 1) < first))
    g_ptr_array_add(found->notes, g_strdup(_("That is outside the days that the bookings cover, so "
                                             "the files may not tell.")));
  guint64 problems = rs_result_get_counts(self->review->result).problems;
  if (problems)
    g_ptr_array_add(
        found->notes,
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE,
                                     "%s row could not be checked. What it names is not offered "
                                     "while the row might hold it.",
                                     "%s rows could not be checked. What they name is not offered "
                                     "while those rows might hold it.",
                                     problems),
                         problems));
}

RsFreeRooms *rs_free_rooms_find(RsReview *review, const RsClock *clock, const RsFreeQuery *query,
                                RsProgress *progress, GError **error) {
  g_autoptr(RsFreeRooms) found = g_new(RsFreeRooms, 1);
  *found = (RsFreeRooms){.rooms = g_array_new(FALSE, FALSE, sizeof(RsOfferedRoom)),
                         .other_times = g_array_new(FALSE, FALSE, sizeof(RsOtherTime)),
                         g_ptr_array_new_null_terminated(1, g_free, TRUE)};
  g_array_set_clear_func(found->rooms, clear_room);
  g_array_set_clear_func(found->other_times, clear_other_time);
  if (!rs_clock_parse(clock, query->from, query->to, &found->time, error) ||
      !check_horizon(review->result, found->time, error))
    return NULL;

  RS_LOCKED(&review->lock);
  RsSlots *slots = rs_slots_new(review->occupancy, &review->decided->overlay);
  const RsInventory *inventory = rs_rules_get_inventory(rs_result_get_rules(review->result));
  g_auto(Search) self = {review,
                         clock,
                         query,
                         progress,
                         found,
                         {.seats = query->seats},
                         slots,
                         rs_gaps_new(slots, rs_result_get_scratch(review->result)),
                         rs_room_reader_new(review->result),
                         inventory,
                         new_index_of_known(inventory),
                         list_weeks(clock),
                         rs_result_tells_rooms_apart(review->result),
                         new_starts(),
                         new_starts(),
                         new_starts(),
                         new_starts()};
  g_autofree char *features = g_utf8_make_valid(query->features ? query->features : "", -1);
  rs_fit_add_features(&self.wanted, rs_span_of(features));
  add_starts(self.allowed, found->time.local.from, found->time.local.from);
  if (!try_all(&self, take_as_free, error) ||
      (!found->n_free && found->any_fits && !find_other_times(&self, error)))
    return NULL;
  keep_smallest(&self);
  add_notes(&self);
  return g_steal_pointer(&found);
}

void rs_free_rooms_free(RsFreeRooms *found) {
  g_array_unref(found->rooms);
  g_array_unref(found->other_times);
  g_ptr_array_unref(found->notes);
  g_free(found);
}

char *rs_free_rooms_headline(const RsResult *result, const RsFreeRooms *found) {
  if (rs_summary_has_things(result))
    return found->n_free ? rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s is free",
                                                        "%s are free", found->n_free),
                                            found->n_free)
                         : g_strdup(found->any_fits ? _("None is free then")
                                                    : _("None has those seats and features"));
  if (!found->n_free)
    return g_strdup(found->any_fits ? _("No room is free then")
                                    : _("No room has those seats and features"));
  return rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s room is free", "%s rooms are free", found->n_free),
      found->n_free);
}

char *rs_offered_room_describe(const RsOfferedRoom *room) {
  g_autoptr(GPtrArray) facts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  if (room->seats)
    g_ptr_array_add(
        facts, rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s seat", "%s seats", room->seats),
                                room->seats));
  if (*room->features)
    g_ptr_array_add(facts, g_strdup(room->features));
  if (room->is_unsure)
    g_ptr_array_add(facts, g_strdup(_("not known to have what you need")));
  return g_strjoinv(" · ", (char **)facts->pdata);
}
