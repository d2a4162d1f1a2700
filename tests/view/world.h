/* Random bookings, both as a checked result and as a plain array for the oracles to look through.
 */
#pragma once

#include "support/all-pairs.h"
#include "support/jobs.h"
#include "table/values/days.h"
#include "timetable/reader.h"

#define FIRST_START (19723 * RS_DAY)
#define QUARTER (15 * RS_MINUTE)

/* As written, and as a search sees them. */
static const char *const GUESTS[][2] = {
    {"Zoë Müller", "zoe muller"}, {"ZOE Berg", "zoe berg"},
    {"Straße 5", "strasse 5"},    {"Ωμέγα", "ωμεγα"},
    {"Ana & <Bo>", "ana & <bo>"}, {"Al \"Doc\" Eze", "al \"doc\" eze"},
};

typedef struct {
  guint room, guest;
  gint64 start, end;
  guint64 row;
  guint overlaps;
  guint leader; /* the position of the first booking of its group */
  gboolean duplicate;
} Booking;

typedef struct {
  guint n_bookings, n_rooms, n_days;
  guint gap_minutes, capacity;
  Booking *bookings; /* by position */
  RsResult *result;
  RsViewReader *reader;
} World;

static void clear_world(World *world) {
  rs_view_reader_free(world->reader);
  rs_result_unref(world->result);
  g_free(world->bookings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, clear_world)

static guint pick(guint count) {
  return (guint)g_test_rand_int_range(0, (gint32)count);
}

static void append_time(GString *text, gint64 time) {
  g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time);
  g_autofree char *written = g_date_time_format(date, "%F,%R,");
  g_string_append(text, written);
}

static void append_booking(GString *text, const Booking *booking) {
  g_autoptr(GString) guest = g_string_new(GUESTS[booking->guest][0]);
  g_string_replace(guest, "\"", "\"\"", 0);
  g_string_append_printf(text, "Hall %u,", booking->room);
  append_time(text, booking->start);
  append_time(text, booking->end);
  g_string_append_printf(text, "\"%s\"\n", guest->str);
}

static int compare_bookings(gconstpointer a, gconstpointer b) {
  const Booking *x = a;
  const Booking *y = b;
  if (x->room != y->room)
    return x->room < y->room ? -1 : 1;
  if (x->start != y->start)
    return x->start < y->start ? -1 : 1;
  return x->row < y->row ? -1 : 1;
}

static void judge_room(World *world, guint first, guint count) {
  Booking *bookings = world->bookings + first;
  g_autofree RsTestBooking *judged = g_new0(RsTestBooking, count);
  for (guint i = 0; i < count; i++)
    judged[i] = (RsTestBooking){bookings[i].start, bookings[i].end};
  rs_test_all_pairs(judged, count, bookings->room == 0 ? MAX(world->capacity, 1) : 1,
                    world->gap_minutes * RS_MINUTE);
  for (guint i = 0; i < count; i++) {
    bookings[i].overlaps = judged[i].overlaps;
    bookings[i].leader = first + judged[i].group;
    for (guint j = 0; j < count && judged[i].overlaps; j++)
      if (j != i && bookings[i].start == bookings[j].start && bookings[i].end == bookings[j].end &&
          bookings[i].guest == bookings[j].guest)
        bookings[i].duplicate = TRUE;
  }
}

static RsRules *make_rules(const World *world) {
  RsRules *rules = rs_rules_new();
  g_autofree char *gap = g_strdup_printf("%u", world->gap_minutes);
  g_autofree char *shared = g_strdup_printf("Hall 0=%u", world->capacity);
  g_assert_true(!world->gap_minutes || rs_rules_add(rules, "gap", gap, NULL));
  g_assert_true(world->capacity < 2 || rs_rules_add(rules, "shared", shared, NULL));
  return rules;
}

/* Fills in a world whose sizes and rules are set. Every room has a booking; a few bookings last for
 * days, and a few are entered twice. */
static void make_world(World *world) {
  Booking *bookings = world->bookings = g_new0(Booking, world->n_bookings);
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (guint i = 0; i < world->n_bookings; i++) {
    gint64 start = FIRST_START + pick(world->n_days * 96) * QUARTER;
    bookings[i] =
        (Booking){i < world->n_rooms ? i : pick(world->n_rooms), pick(G_N_ELEMENTS(GUESTS)), start,
                  start + (1 + pick(pick(40) ? 8 : 400)) * QUARTER};
    if (i > world->n_rooms && pick(20) == 0)
      bookings[i] = bookings[pick(i)];
    bookings[i].row = i + 2;
    append_booking(text, &bookings[i]);
  }
  g_free(rs_test_write("in.csv", text->str));
  g_autoptr(RsRules) rules = make_rules(world);
  RsJobOptions options = {.rules = rules, .keep = RS_KEEP_ALL};
  options.tuning = (RsTuning){.chunk_rows = world->n_bookings / 7 + 1, .memory = 32 * RS_MIB};
  g_autoptr(GError) error = NULL;
  world->result = rs_test_run_job((const char *[]){"in.csv", NULL}, options, NULL, &error);
  g_assert_no_error(error);
  world->reader = rs_view_reader_new(world->result);

  qsort(bookings, world->n_bookings, sizeof *bookings, compare_bookings);
  for (guint first = 0, end = 0; first < world->n_bookings; first = end) {
    while (end < world->n_bookings && bookings[end].room == bookings[first].room)
      end++;
    judge_room(world, first, end - first);
  }
}
