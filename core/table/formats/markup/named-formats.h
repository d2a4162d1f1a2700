/* Number formats by the names of their styles, in bounded memory. */
#pragma once

#include "table/formats/xlsx/number-format.h"
#include "table/table.h"

static inline GHashTable *rs_named_formats_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Returns FALSE if there are more, or longer names, than any spreadsheet program writes. */
static inline gboolean rs_named_formats_add(GHashTable *formats, const char *name,
                                            RsNumberFormat format) {
  enum { MAX_FORMATS = 1 << 16, MAX_NAME_BYTES = 256 };
  if (!name)
    return TRUE;
  /* General is what a name that is not there gives. */
  if (!format.shown_as && format.digits <= 1 && !format.decimals && !format.label) {
    g_hash_table_remove(formats, name);
    return TRUE;
  }
  g_hash_table_insert(formats, g_strdup(name), g_memdup2(&format, sizeof format));
  return g_hash_table_size(formats) <= MAX_FORMATS && strlen(name) <= MAX_NAME_BYTES;
}

/* `name` may be NULL. */
static inline RsNumberFormat rs_named_formats_get(GHashTable *formats, const char *name) {
  const RsNumberFormat *format = name ? g_hash_table_lookup(formats, name) : NULL;
  return format ? *format : (RsNumberFormat){0};
}

/* Gives the next `count` columns a format, in an array of RsNumberFormat. */
static inline void rs_column_formats_add(GArray *columns, RsNumberFormat format, guint64 count) {
  for (; count && columns->len < RS_MAX_CELLS; count--)
    g_array_append_val(columns, format);
}

static inline RsNumberFormat rs_column_formats_get(const GArray *columns, guint64 column) {
  return column < columns->len ? g_array_index(columns, RsNumberFormat, column)
                               : (RsNumberFormat){0};
}
