/* Sorts one of make-table's files through the shared library, as its users would:
 *
 *   sort-records records|short IN OUT SCRATCH_FOLDER */
#include <errno.h>
#include <fcntl.h>
#include <roomsort/roomsort.h>
#include <stdio.h>
#include <unistd.h>

#define BUFFER_BYTES (256 << 10)
#define KEY_BYTES 10

static char buffer[BUFFER_BYTES];

static void require(gboolean done, const char *what) {
  if (!done)
    g_error("%s: %s", what, g_strerror(errno));
}

/* By age, then name. */
static void push_person(RoomsortSorter *sorter, RoomsortKey *key, const char *line, gsize length) {
  const char *tab = memchr(line, '\t', length);
  gint64 age = 0;
  for (const char *digit = tab + 1; g_ascii_isdigit(*digit); digit++)
    age = age * 10 + *digit - '0';
  roomsort_key_reset(key);
  roomsort_key_add_int(key, age, ROOMSORT_ASCENDING);
  roomsort_key_add_text(key, line, tab - line, ROOMSORT_ASCENDING);
  roomsort_sorter_push(sorter, roomsort_key_get_data(key), roomsort_key_get_length(key), line,
                       length, NULL);
}

/* With no `key` to build, a line's first bytes are its key and the rest is its value. */
static void push_lines(RoomsortSorter *sorter, RoomsortKey *key, const char *path) {
  int file = open(path, O_RDONLY);
  require(file >= 0, path);
  gsize kept = 0;
  for (gssize count; (count = read(file, buffer + kept, BUFFER_BYTES - kept));) {
    require(count > 0, path);
    const char *line = buffer;
    const char *end = buffer + kept + count;
    for (const char *last; (last = memchr(line, '\n', end - line)); line = last + 1) {
      gsize length = last + 1 - line;
      if (key)
        push_person(sorter, key, line, length);
      else
        roomsort_sorter_push(sorter, line, KEY_BYTES, line + KEY_BYTES, length - KEY_BYTES, NULL);
    }
    kept = end - line;
    memmove(buffer, line, kept);
  }
  g_assert(kept == 0);
  close(file);
}

static void write_buffer(int file, gsize length) {
  require(write(file, buffer, length) == (gssize)length, "write");
}

static void write_lines(RoomsortSorter *sorter, gboolean with_keys, const char *path,
                        GError **error) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  require(file >= 0, path);
  gsize used = 0;
  guint writes = 0;
  for (const RoomsortRecord *record; (record = roomsort_sorter_next(sorter, error));) {
    if (used + record->key_length + record->value_length > BUFFER_BYTES) {
      write_buffer(file, used);
      used = 0;
      /* The disk works meanwhile, so that little is left for the sync at the end. */
      if (++writes % 16 == 0)
        sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
    if (with_keys) {
      memcpy(buffer + used, record->key, KEY_BYTES);
      used += KEY_BYTES;
    }
    memcpy(buffer + used, record->value, record->value_length);
    used += record->value_length;
  }
  write_buffer(file, used);
  require(close(file) == 0, path);
}

int main(int argc, char **argv) {
  g_assert(argc == 5);
  g_autoptr(GError) error = NULL;
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_scratch_folder(settings, argv[4]);
  g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(settings, NULL, &error);
  if (sorter) {
    g_autoptr(RoomsortKey) key = g_str_equal(argv[1], "short") ? roomsort_key_new() : NULL;
    push_lines(sorter, key, argv[2]);
    roomsort_sorter_finish(sorter, NULL);
    write_lines(sorter, !key, argv[3], &error);
  }
  if (error)
    g_error("%s", error->message);
  printf("{\"scratch_bytes\": %" G_GUINT64_FORMAT "}\n", roomsort_sorter_get_scratch_bytes(sorter));
  return 0;
}
