/* Sorts rooms by their seats, most first, and then by name. */
#include <roomsort/roomsort.h>

static const struct {
  const char *name;
  int seats;
} rooms[] = {{"Room 10", 8}, {"Hall", 120}, {"room 2", 8}, {"Studio", 12}};

static gboolean sort(GError **error) {
  g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(NULL, NULL, error);
  if (!sorter)
    return FALSE;

  g_autoptr(RoomsortKey) key = roomsort_key_new();
  for (gsize i = 0; i < G_N_ELEMENTS(rooms); i++) {
    roomsort_key_reset(key);
    roomsort_key_add_int(key, rooms[i].seats, ROOMSORT_DESCENDING);
    roomsort_key_add_name(key, rooms[i].name, -1, ROOMSORT_ASCENDING);
    /* Errors are sticky, so it is enough to look for one at the end. */
    roomsort_sorter_push(sorter, roomsort_key_get_data(key), roomsort_key_get_length(key),
                         rooms[i].name, strlen(rooms[i].name) + 1, NULL);
  }
  roomsort_sorter_finish(sorter, NULL);

  const RoomsortRecord *record;
  while ((record = roomsort_sorter_next(sorter, error)))
    g_print("%s\n", record->value);
  return !*error;
}

int main(void) {
  g_autoptr(GError) error = NULL;
  if (sort(&error))
    return 0;
  g_printerr("%s\n", error->message);
  return 1;
}
