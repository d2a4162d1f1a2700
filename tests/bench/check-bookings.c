/* The whole bookings job through the shared library:
 *
 *   check-bookings IN SORTED CONFLICTS SCRATCH_FOLDER */
#include <roomsort/roomsort.h>

int main(int argc, char **argv) {
  g_assert(argc == 5);
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_scratch_folder(settings, argv[4]);
  g_autoptr(RoomsortCheck) check = roomsort_check_new(settings);
  roomsort_check_add_file(check, argv[1]);
  roomsort_check_set_output(check, ROOMSORT_OUTPUT_SORTED, argv[2]);
  roomsort_check_set_output(check, ROOMSORT_OUTPUT_CONFLICTS, argv[3]);
  g_autoptr(GError) error = NULL;
  g_autoptr(RoomsortResult) result = roomsort_check_run(check, NULL, &error);
  if (!result)
    g_error("%s", error->message);
  g_print("{\"bookings_in_conflict\": %" G_GUINT64_FORMAT "}\n",
          roomsort_result_get_counts(result)->bookings_in_conflict);
  return 0;
}
