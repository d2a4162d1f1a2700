/* Small random files with random house rules, and a naive view of what they hold. */
#pragma once

#include "support/all-pairs.h"
#include "support/reviews.h"
#include "table/values/natural.h"

typedef struct {
  guint n_rooms, n_rows;
  guint n_spare_rooms; /* each free for all of the time */
  gboolean plain;      /* no rows of several rooms, no duplicates and no problem rows */
} Recipe;

static inline void append_moment(GString *text, gint64 time, gboolean with_time) {
  g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(time);
  g_autofree char *cell = g_date_time_format(moment, with_time ? ",%F %R" : ",%F");
  g_string_append(text, cell);
}

static inline void append_random_row(GString *text, GRand *rand, Recipe recipe, guint number) {
  guint room = (guint)g_rand_int_range(rand, 1, (int)recipe.n_rooms + 1);
  int kind = recipe.plain ? -1 : g_rand_int_range(rand, 0, 16);
  if (kind == 0)
    g_string_append(text, "Hall");
  else if (kind == 1)
    g_string_append_printf(text, "R%u; R%u", room, room + 1);
  else
    g_string_append_printf(text, kind == 2 ? "\"r%u\"" : "R%u", room);
  gboolean nights = g_rand_int_range(rand, 0, 10) == 0;
  gint64 unit = nights ? RS_DAY : 2 * RS_HOUR;
  gint64 start = AT(0, 0) + unit * g_rand_int_range(rand, 0, nights ? 2 : 24);
  append_moment(text, start, !nights);
  append_moment(text, start + unit * g_rand_int_range(rand, 1, nights ? 3 : 6), !nights);
  g_string_append(text, nights ? ",yes" : ",");
  if (kind == 3)
    g_string_append(text, ",");
  else
    g_string_append_printf(text, ",G%u", number);
  g_string_append(text, kind == 4 ? "\r\n" : kind == 5 ? "\n\n" : "\n");
}

/* Its problem row, if it has one, might hold R2 on the first day. */
static inline char *make_scene(GRand *rand, Recipe recipe) {
  GString *text = g_string_new("Room,Check in,Check out,All day,Guest\n");
  for (guint i = 0; i < recipe.n_rows; i++) {
    gsize start = text->len;
    append_random_row(text, rand, recipe, i);
    g_autofree char *row = g_strdup(text->str + start);
    while (!recipe.plain && g_rand_int_range(rand, 0, 8) == 0)
      g_string_append(text, row);
  }
  for (guint i = 0; i < recipe.n_spare_rooms; i++)
    g_string_append_printf(text, "Spare %u,2025-01-01 09:00,2025-01-01 10:00,,S\n", i);
  if (!recipe.plain && g_rand_boolean(rand))
    g_string_append(text, "R2,2024-01-15 00:00,2024-01-15 00:00,,Problem\n");
  if (g_rand_boolean(rand))
    g_string_truncate(text, text->len - 1);
  return g_string_free(text, FALSE);
}

static inline RsRules *make_random_rules(GRand *rand) {
  static const char *const choices[] = {"gap=0", "gap=30", "gap=0|shared=R1=2",
                                        "gap=150|shared=R1=3|shared=R2=2", "gap=0|shared=R3"};
  RsRules *rules = make_rules(choices[g_rand_int_range(rand, 0, G_N_ELEMENTS(choices))]);
  MUST(rs_rules_add(rules, "contains", "Hall=R1,R2", error));
  return rules;
}

typedef struct {
  RsTestBooking times;
  guint64 row;
  gboolean is_part, is_absent;
  char key[16];
} Booking;

/* Of Booking, by position. */
static inline GArray *list_bookings(RsResult *result) {
  GArray *list = g_array_new(FALSE, FALSE, sizeof(Booking));
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  for (guint64 i = 0; i < rs_result_get_counts(result).bookings; i++) {
    RsBooking read = rs_view_booking(reader, i);
    Booking booking = {{read.start, read.end, (read.flags & RS_BOOKING_WHOLE_DAYS) != 0},
                       read.row.number,
                       (read.flags & RS_BOOKING_PART) != 0};
    g_assert_cmpuint(read.room_key.length, <, sizeof booking.key);
    rs_put_span(booking.key, read.room_key);
    g_array_append_val(list, booking);
  }
  return list;
}

/* Sweeps the room with `guest` in it, which may be NULL. Returns how many others that overlaps, or
 * else the room's pairs. */
static inline guint64 count_overlaps(const GArray *bookings, const RsRules *rules, const char *key,
                                     const Booking *guest) {
  g_autofree RsTestBooking *room = g_new(RsTestBooking, bookings->len + 1);
  guint count = 0;
  for (guint i = 0; i < bookings->len; i++) {
    const Booking *booking = &g_array_index(bookings, Booking, i);
    if (booking != guest && !booking->is_absent && g_str_equal(booking->key, key))
      room[count++] = booking->times;
  }
  if (guest)
    room[count++] = guest->times;
  guint64 pairs = rs_test_all_pairs(room, count, rs_rules_get_capacity(rules, rs_span_of(key)),
                                    rs_rules_get_gap_seconds(rules));
  return guest ? room[count - 1].overlaps : pairs;
}

static inline gboolean is_in_doubt(RsResult *result, const char *key, const Booking *guest) {
  g_autofree char *doubtful = rs_natural_key("R2");
  gint64 gap = guest->times.whole_days ? 0 : rs_rules_get_gap_seconds(rs_result_get_rules(result));
  return rs_result_get_counts(result).problems && g_str_equal(key, doubtful) &&
         guest->times.start < AT(24, 0) + gap && guest->times.end + gap > AT(0, 0);
}
