/* Sorts half a million random records in 32 MiB of memory, and prints the first few. */
#include <roomsort/roomsort.h>

static gboolean sort(GError **error) {
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_memory(settings, 32 << 20);
  g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(settings, NULL, error);
  if (!sorter)
    return FALSE;

  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < 500000; i++) {
    char key[16];
    char value[32];
    int key_length = g_snprintf(key, sizeof key, "%08x", g_rand_int(rand));
    int value_length = g_snprintf(value, sizeof value, "record %d", i);
    if (!roomsort_sorter_push(sorter, key, key_length, value, value_length, error))
      return FALSE;
  }
  if (!roomsort_sorter_finish(sorter, error))
    return FALSE;

  int count = 0;
  const RoomsortRecord *record;
  while ((record = roomsort_sorter_next(sorter, error)))
    if (count++ < 3)
      g_print("%.*s  %.*s\n", (int)record->key_length, record->key, (int)record->value_length,
              record->value);
  g_print("%d records were read.\n", count);
  return !*error;
}

int main(void) {
  g_autoptr(GError) error = NULL;
  if (sort(&error))
    return 0;
  g_printerr("%s\n", error->message);
  return 1;
}
