/* The exports of well-known programs open with no option. */
#include "support/understand.h"

typedef struct {
  const char *name, *expected;
} Export;

static const Export exports[] = {
    {"outlook-en", "Oak 01-15 09:00/13:00 | Elm 01-16/01-17"},
    {"outlook-de", "Großer Saal 01-15 09:00/13:00 | Labor 01-16/01-17"},
    {"outlook-fr", "Chêne 01-15 09:00/13:00 | Orme 01-16/01-17"},
    {"google-calendar", "Oak 01-15 09:00/13:00 | Elm 01-16/01-17"},
    {"mrbs", "North 101 01-15 09:00/13:00 | South 101 01-16 14:00/15:30"},
    {"librebooking", "Oak 01-15 09:00/13:00 | Elm 01-16 14:00/15:30"},
    {"timeedit-sv", "Hörsal 2 01-15 09:00/13:00 | Ek 01-16 14:00/15:30"},
    {"timeedit-en", "Oak 01-15 09:00/13:00 | ignored: “Zoom” *"},
    {"25live-list", "NH 101 01-15 09:00/13:00 | ignored: *“Cancelled”*"},
    {"25live-reservations", "NH 101 01-15 09:00-08:00/13:00-08:00 | ignored: *“Denied”*"},
    {"airbnb-reservations", "Loft by the river 01-15/01-18n | ignored: *“Canceled by guest”*"},
    {"airbnb-earnings", "problem: There is no room* | Loft by the river 01-15/01-18n"},
    {"booking-com", "Garden Studio 01-15/01-18n | ignored: *“cancelled_by_guest”* | ignored: *"},
    {"booking-com-group", "Garden Studio 01-15/01-18n | ignored: *“Cancelled”*"},
};

static void test_export(gconstpointer data) {
  const Export *export = data;
  g_autofree char *name = g_strconcat(export->name, ".csv", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "booking", "exports", name, NULL), &text, NULL, NULL));
  rs_test_assert_understood(text, NULL, export->expected);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(exports); i++) {
    g_autofree char *path = g_strconcat("/exports/", exports[i].name, NULL);
    g_test_add_data_func(path, &exports[i], test_export);
  }
  return g_test_run();
}
