/* Filters, searches, counts and copies, against a look through every booking. */
#include "world.h"

#include "base/error.h"
#include "timetable/locate.h"
#include "view/clip.h"
#include "view/overview.h"
#include "view/room-search.h"

/* As typed, and folded. */
static const char *const SEARCHES[][2] = {
    {"zoe", "zoe"},   {"MÜLL", "mull"},       {"strasse", "strasse"}, {"ΩΜΕΓ", "ωμεγ"},
    {"& <b", "& <b"}, {"\"doc\"", "\"doc\""}, {"nobody", "nobody"},
};

typedef struct {
  guint index, room, size, guests; /* a bit for each guest */
  gint64 start, end;
  gboolean has_duplicates;
} Group;

static GArray *list_groups(const World *world) {
  GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
  for (guint i = 0; i < world->n_bookings; i++) {
    const Booking *booking = &world->bookings[i];
    if (!booking->overlaps)
      continue;
    if (booking->leader == i) {
      Group started = {groups->len, booking->room, .start = booking->start};
      g_array_append_val(groups, started);
    }
    Group *group = &g_array_index(groups, Group, groups->len - 1);
    group->size++;
    group->guests |= 1U << booking->guest;
    group->end = MAX(group->end, booking->end);
    group->has_duplicates |= booking->duplicate;
  }
  return groups;
}

static guint find_guests(const char *folded) {
  guint guests = 0;
  for (guint i = 0; i < G_N_ELEMENTS(GUESTS); i++)
    guests |= (guint)(strstr(GUESTS[i][1], folded) != NULL) << i;
  return guests;
}

static int compare_groups(gconstpointer a, gconstpointer b, gpointer order) {
  const Group *x = a;
  const Group *y = b;
  if (*(RsOrder *)order == RS_ORDER_DATE && x->start != y->start)
    return x->start < y->start ? -1 : 1;
  if (*(RsOrder *)order == RS_ORDER_SIZE && x->size != y->size)
    return x->size > y->size ? -1 : 1;
  return x->index < y->index ? -1 : 1;
}

static void assert_selection(World *world, const RsFilter *filter, const GArray *expected) {
  g_autoptr(RsSelection) selection = rs_selection_new(rs_test_timetable(world->result), filter);
  g_assert_true(rs_selection_fill(selection, NULL, NULL));
  g_assert_true(rs_selection_is_complete(selection));
  g_assert_cmpuint(rs_selection_count_groups(selection), ==, expected->len);
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(selection);
  guint64 n_bookings = 0;
  guint64 found = 0;
  for (guint i = 0; i < expected->len; i++) {
    const Group *group = &g_array_index(expected, Group, i);
    g_assert_true(rs_selection_read_group(shown, i, &found, NULL));
    g_assert_cmpuint(found, ==, group->index);
    for (guint j = 0; j < group->size; j++) {
      g_assert_true(rs_selection_read_booking(shown, n_bookings++, &found, NULL));
      g_assert_cmpuint(found, ==, rs_view_group(world->reader, group->index).first_conflict + j);
    }
  }
  g_assert_cmpuint(rs_selection_count_bookings(selection), ==, n_bookings);
  if (expected->len == 0)
    return;
  guint nth = pick(expected->len);
  gboolean is_shown = FALSE;
  g_assert_true(rs_selection_find_fold(shown, g_array_index(expected, Group, nth).index,
                                       &(RsGroup){0}, &found, &is_shown, NULL));
  g_assert_true(is_shown);
  g_assert_cmpuint(found, ==, nth);
}

static void try_a_filter(World *world, const GArray *groups) {
  const char *const *search = pick(2) ? SEARCHES[pick(G_N_ELEMENTS(SEARCHES))] : NULL;
  g_autoptr(RsShownRoom) room = pick(3) ? NULL : rs_shown_room(world->reader, pick(world->n_rooms));
  gint32 first_day = rs_day_of(FIRST_START) + (gint32)pick(world->n_days);
  RsFilter filter = {.text = search ? (char *)search[0] : NULL,
                     .room_key = room ? room->key : NULL,
                     .has_first_day = !pick(3),
                     .has_last_day = !pick(3),
                     .first_day = first_day,
                     .last_day = first_day + (gint32)pick(4),
                     .duplicates_only = !pick(3),
                     .order = pick(3)};
  g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(Group));
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = &g_array_index(groups, Group, i);
    if ((!search || group->guests & find_guests(search[1])) &&
        (!room || group->room == room->index) &&
        (!filter.has_first_day || group->end > filter.first_day * RS_DAY) &&
        (!filter.has_last_day || group->start < (filter.last_day + 1) * RS_DAY) &&
        (!filter.duplicates_only || group->has_duplicates))
      g_array_append_val(expected, *group);
  }
  g_array_sort_with_data(expected, compare_groups, &filter.order);
  assert_selection(world, &filter, expected);
}

static void test_filters(gconstpointer sizes) {
  g_auto(World) world = *(const World *)sizes;
  make_world(&world);
  g_autoptr(GArray) groups = list_groups(&world);
  g_assert_cmpuint(groups->len, >, 0);
  for (guint i = 0; i < (world.n_bookings > 10000 ? 12 : 80); i++)
    try_a_filter(&world, groups);
}

static void assert_rows(World *world, const char *typed, guint guests) {
  g_autoptr(RsRowList) list =
      rs_row_list_new(rs_test_timetable(world->result), RS_ROW_CHECKED, typed);
  g_assert_true(rs_row_list_fill(list, NULL, NULL));
  g_autoptr(GPtrArray) rows =
      rs_row_list_read(list, world->reader, 0, (guint)rs_row_list_count(list), NULL);
  guint n_rows = 0;
  for (guint i = 0; i < world->n_bookings; i++) {
    const Booking *booking = &world->bookings[i];
    if (!(guests >> booking->guest & 1))
      continue;
    g_assert_cmpuint(n_rows, <, rows->len);
    const RsShownRow *row = rows->pdata[n_rows++];
    g_assert_cmpuint(row->position, ==, i);
    g_assert_cmpuint(row->booking.row.number, ==, booking->row);
    g_assert_cmpuint(row->room, ==, booking->room);
    g_assert_cmpstr(row->guest, ==, GUESTS[booking->guest][0]);
    g_assert_cmpuint(row->overlaps, ==, booking->overlaps);
    g_assert_cmpint(row->group != RS_NONE, ==, booking->overlaps > 0);
    g_assert_cmpint(row->duplicate, ==, booking->duplicate);
  }
  g_assert_cmpuint(n_rows, ==, rows->len);
}

static void test_rows(gconstpointer sizes) {
  g_auto(World) world = *(const World *)sizes;
  make_world(&world);
  assert_rows(&world, NULL, G_MAXUINT);
  for (guint i = 0; i < (world.n_bookings > 10000 ? 1 : G_N_ELEMENTS(SEARCHES)); i++)
    assert_rows(&world, SEARCHES[i][0], find_guests(SEARCHES[i][1]));
}

static void test_overview(void) {
  g_auto(World) world = {900, 14, 400};
  make_world(&world);
  g_autoptr(GArray) groups = list_groups(&world);
  guint by_room[14] = {0};
  guint by_day[410] = {0};
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = &g_array_index(groups, Group, i);
    by_room[group->room]++;
    for (guint day = 0; day < G_N_ELEMENTS(by_day); day++)
      by_day[day] += group->end > FIRST_START + day * RS_DAY &&
                     group->start < FIRST_START + (day + 1) * RS_DAY;
  }

  g_autoptr(RsOverview) overview = rs_overview_count(world.reader, NULL, NULL);
  guint n_days = 0;
  guint most = 0;
  for (guint day = 0; day < G_N_ELEMENTS(by_day); day++) {
    g_assert_cmpuint(rs_overview_get_day(overview, rs_day_of(FIRST_START) + (gint32)day), ==,
                     by_day[day]);
    n_days += by_day[day] > 0;
    most = MAX(most, by_day[day]);
  }
  g_assert_cmpuint(rs_overview_count_days(overview), ==, n_days);
  g_assert_cmpuint(g_array_index(rs_overview_get_top_days(overview), RsDayCount, 0).n_groups, ==,
                   most);
  const GPtrArray *top = rs_overview_get_top_rooms(overview);
  g_assert_cmpuint(top->len, >, 0);
  for (guint i = 0; i < top->len; i++) {
    guint worst = 0;
    for (guint room = 0; room < G_N_ELEMENTS(by_room); room++)
      worst = by_room[room] > by_room[worst] ? room : worst;
    g_assert_cmpuint(((RsShownRoom *)top->pdata[i])->index, ==, worst);
    g_assert_cmpuint(((RsShownRoom *)top->pdata[i])->n_groups, ==, by_room[worst]);
    by_room[worst] = 0;
  }
}

#define TIMES ",2024-01-15,09:00,2024-01-15,11:00,"

static void test_room_search(void) {
  g_autoptr(RsResult) result = rs_test_check(RS_TEST_HEADER "Big Café" TIMES "a\nBig Café" TIMES
                                                            "b\ncafé" TIMES "c\nZoo" TIMES "d\n",
                                             NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  g_autoptr(GPtrArray) named = rs_room_search(reader, RS_KIND_ROOMS, "CAFÉ", FALSE, 9, NULL, NULL);
  g_assert_cmpuint(named->len, ==, 2);
  g_assert_cmpstr(((RsShownRoom *)named->pdata[0])->name, ==, "café");
  g_autoptr(GPtrArray) in_conflict =
      rs_room_search(reader, RS_KIND_ROOMS, "cafe", TRUE, 9, NULL, NULL);
  g_assert_cmpuint(in_conflict->len, ==, 1);
  g_assert_cmpstr(((RsShownRoom *)in_conflict->pdata[0])->name, ==, "Big Café");
}

static void test_copied_cells_stay_text(void) {
  g_autoptr(RsResult) result =
      rs_test_check(RS_TEST_HEADER "A" TIMES "=1+1\nA" TIMES "\"two\nlines\"\n", NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  g_autoptr(RsSelection) all = rs_selection_new(rs_test_timetable(result), NULL);
  RsClip clip = {0};
  g_assert_true(rs_clip_groups(reader, all, 0, 1, &clip, NULL));
  g_autofree char *text = clip.text;
  g_assert_cmpstr(text, ==,
                  "Row\tRoom\tStartDate\tStartTime\tEndDate\tEndTime\tGuestName\n"
                  "2\tA\t2024-01-15\t09:00\t2024-01-15\t11:00\t'=1+1\n"
                  "3\tA\t2024-01-15\t09:00\t2024-01-15\t11:00\t\"two\nlines\"\n");

  g_autoptr(RsRowList) rows = rs_row_list_new(rs_test_timetable(result), RS_ROW_CHECKED, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_clip_rows(reader, rows, 0, RS_CLIP_MAX_ROWS + 1, &clip, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_LIMIT);
}

/* So many start at once that their rows are compared on disk. */
static void test_duplicates_in_a_crowd(void) {
  const guint count = 40000;
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "A" TIMES "guest %u\n", i % (count - 3));
  g_autoptr(RsResult) result = rs_test_check(text->str, NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  for (guint i = 0; i < count; i++)
    g_assert_cmpint(rs_view_is_duplicate(reader, i), ==, i < 3 || i >= count - 3);
  g_assert_true(rs_view_reader_check(reader, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  static const World small = {600, 12, 20};
  static const World with_gap = {600, 5, 40, .gap_minutes = 20};
  static const World large = {24000, 60, 30};
  g_test_add_data_func("/finding/filters/small", &small, test_filters);
  g_test_add_data_func("/finding/filters/gap", &with_gap, test_filters);
  g_test_add_data_func("/finding/filters/large", &large, test_filters);
  g_test_add_data_func("/finding/rows/small", &small, test_rows);
  g_test_add_data_func("/finding/rows/large", &large, test_rows);
  g_test_add_func("/finding/overview", test_overview);
  g_test_add_func("/finding/rooms", test_room_search);
  g_test_add_func("/finding/copied-cells-stay-text", test_copied_cells_stay_text);
  g_test_add_func("/finding/duplicates-in-a-crowd", test_duplicates_in_a_crowd);
  return g_test_run();
}
