/* Opens any bytes as a table and reads it all: it must give valid cells, or a message. */
#pragma once

#include "../table/table-files.h"

#include <sys/mman.h>

/* Returns the descriptor of a file that `path` then names. */
static inline int hold_in_memory(RsSpan bytes, char **path) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  int fd = memfd_create("table", 0);
  g_assert_cmpint(write(fd, bytes.data, bytes.length), ==, (gssize)bytes.length);
  *path = g_strdup_printf("/proc/self/fd/%d", fd);
  return fd;
}

static inline void read_any_file(RsSpan bytes, guint max_rows) {
  g_autofree char *path = NULL;
  int fd = hold_in_memory(bytes, &path);
  g_autoptr(GError) error = NULL;
  g_autoptr(RsTable) table = open_path(path, NULL, &error);
  g_autofree char *cells = table ? read_cells(table, max_rows, &error) : NULL;
  g_assert_true(!cells != !error);
  g_assert_true(g_utf8_validate(error ? error->message : cells, -1, NULL));
  close(fd);
}
