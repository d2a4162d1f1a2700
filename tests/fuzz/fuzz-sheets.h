/* Opens any bytes as files with sheets, and reads the start of each: valid cells, or a message. */
#pragma once

#include "../table/sheet-files.h"
#include "fuzz-table.h"
#include "table/bundle.h"

static inline gboolean check_merge(gpointer data, const RsMerge *merge, GError **error) {
  g_assert_true(merge->first_row <= merge->last_row && merge->first_column <= merge->last_column);
  return TRUE;
}

static inline void read_sheet(RsTable *table) {
  g_autoptr(GError) error = NULL;
  /* A few bytes may stand for more text than the fuzzer has time to read. */
  g_autofree char *cells =
      rs_table_estimate_bytes(table) < 64 * RS_KIB ? read_cells(table, 1000, &error) : g_strdup("");
  g_assert_true(g_utf8_validate(error ? error->message : cells, -1, NULL));
  if (rs_table_has_values_only(table))
    rs_table_list_merges(table, check_merge, NULL, NULL, NULL);
}

static inline void read_any_bundle(RsSpan bytes) {
  g_autofree char *path = NULL;
  int fd = hold_in_memory(bytes, &path);
  g_autoptr(GError) error = NULL;
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 2);
  g_autoptr(GPtrArray) tables = rs_bundle_open(path, NULL, scratch, progress, &error);
  g_assert_true(tables ? !error : error && g_utf8_validate(error->message, -1, NULL));
  for (guint i = 0; tables && i < tables->len; i++) {
    read_sheet(tables->pdata[i]);
    for (const char *const *name = rs_table_get_sheets(tables->pdata[i]); name && *name; name++) {
      g_autoptr(RsTable) sheet = rs_table_open_sheet(tables->pdata[i], *name, progress, NULL);
      if (sheet)
        read_sheet(sheet);
    }
  }
  close(fd);
}
